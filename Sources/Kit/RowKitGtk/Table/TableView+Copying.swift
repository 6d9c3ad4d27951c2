import RowKit
import Translation

extension TableView {
    /// More cells than this would hold up the window.
    private static var copyLimit: Int { 200_000 }

    /// Puts the selected rows or cells on the clipboard, as Ctrl+C does, with tabs between the columns as they are shown. Each cell gives its
    /// renderer's `copiedText`. A table with no selection mode copies the cursor's row.
    /// - Returns: False if there is nothing to copy. Over 200,000 cells, or rows that are not loaded, are refused with an alert.
    @discardableResult
    public func copySelection() -> Bool {
        let selection = state.selection
        let positions =
            selectionMode == .none
            ? RangeSet(values: [state.cursorPosition].compactMap(\.self)) : selection.positions
        let isOfCells = state.selectsCells && !selection.cells.isEmpty
        let all =
            tileSize == nil
            ? shownColumns.indices.dropFirst(firstCursorColumn ?? 0)
            : shownColumns.indices.prefix(1)
        let places = isOfCells ? Array(selection.cells.columns.ranges.joined()) : Array(all)
        guard !positions.isEmpty, !places.isEmpty else { return false }
        guard positions.valueCount <= Self.copyLimit / places.count else {
            return refuseCopy(tr("At most 200,000 cells can be copied at once."))
        }
        let items = positions.ranges.joined().map { (position: $0, item: model.item(at: $0)) }
        guard items.allSatisfy({ ($0.item as? any PagedRow)?.isLoaded != false }) else {
            return refuseCopy(tr("Some of the selected rows have not been loaded."))
        }
        let rows = items.map { position, item in
            places.map { place in
                !isOfCells || selection.cells.contains(position: position, column: place)
                    ? shownColumns[place].renderer(item).copiedText : ""
            }
        }
        let isOneCell = rows.count == 1 && places.count == 1
        putOnClipboard(
            isOneCell
                ? rows[0][0]
                : rows.map { $0.map(Self.quoted).joined(separator: "\t") }.joined(separator: "\n"))
        return true
    }

    private func refuseCopy(_ reason: String) -> Bool {
        Alert.show(tr("Nothing Was Copied"), detail: reason, over: self)
        return true
    }

    /// As spreadsheets expect a cell that would otherwise be taken for several.
    private static func quoted(_ text: String) -> String {
        let isAmbiguous =
            text.utf8.first == UInt8(ascii: "\"")
            || text.utf8.contains { "\t\n\r".utf8.contains($0) }
        return isAmbiguous
            ? "\"" + text.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
            : text
    }
}
