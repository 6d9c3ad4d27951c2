import RowKit
import RowanSupport
import RowanTables
import Translation

/// One row of the record pane's outline.
@MainActor
package struct RecordItem: Identifiable {
    /// Where an editor for the row writes.
    package struct Target: Equatable {
        package let record: RecordID
        package let column: ColumnID
        /// Leads to a value inside a nested cell.
        package var path: [Int] = []
    }

    /// Rows in the same place of different records have the same, so that what was expanded stays so.
    package nonisolated let id: String
    package let cell: Cell
    /// Nil if it cannot be edited.
    package var target: Target?
    /// Nil for a leaf.
    package var children: (@MainActor () -> [RecordItem])?
}

extension RecordItem {
    /// So many members are listed together. More are put in groups of as many.
    private static let groupSize = 100
    private static let longestLeaf = 600

    /// A value of a nested cell. `openTable` shows an array of objects as a table.
    init(
        _ value: NestedValue, title: String, id: String, cell: Target?,
        openTable: @escaping @MainActor (NestedValue, _ title: String) -> Void
    ) {
        let members = value.members
        var target = cell
        target?.path = value.path
        guard !members.isEmpty else {
            let text = value.text
            let shown: any CellValue =
                text.isEmpty
                ? PlaceholderValue(text: tr("Empty"))
                : LeafValue(
                    text: text.count > Self.longestLeaf
                        ? text.shortened(to: Self.longestLeaf) : text, whole: text)
            self.init(id: id, cell: Cell(title: title, value: shown), target: target)
            return
        }
        let count = members.count
        let size =
            value.kind == .array
            ? trn("%s item", "%s items", count: count, count.grouped)
            : trn("%s field", "%s fields", count: count, count.grouped)
        @MainActor func items(in range: Range<Int>) -> [RecordItem] {
            guard range.count > Self.groupSize else {
                return range.map { index in
                    let key = members[index].key
                    return RecordItem(
                        members[index], title: key?.shortened(to: 300) ?? (index + 1).grouped,
                        id: "\(id)/\(index)", cell: cell, openTable: openTable)
                }
            }
            let length =
                sequence(first: Self.groupSize) { $0 * Self.groupSize }.first {
                    range.count <= $0 * Self.groupSize
                } ?? range.count
            return stride(from: range.lowerBound, to: range.upperBound, by: length).map { start in
                let part = (start..<range.upperBound).prefix(length)
                let title = tr("%s to %s", (start + 1).grouped, part.upperBound.grouped)
                return RecordItem(
                    id: "\(id)/\(part)",
                    cell: Cell(title: title, value: BranchValue(text: "", whole: nil))
                ) { items(in: part) }
            }
        }
        self.init(
            id: id, cell: Cell(title: title, value: BranchValue(text: size, whole: value)),
            target: target
        ) {
            let isTable = value.kind == .array && members.allSatisfy { $0.kind == .object }
            let link = Cell(
                title: "",
                value: CommandValue(text: tr("Open as Table")) { openTable(value, title) })
            return (isTable ? [RecordItem(id: "\(id)/table", cell: link)] : [])
                + items(in: members.indices)
        }
    }

    /// Gathers rows under the objects that their key paths lead through, each where its first row was.
    static func nesting(_ rows: [(path: ArraySlice<String>, item: RecordItem)], id: String = "")
        -> [RecordItem]
    {
        var groups = Dictionary(grouping: rows.filter { !$0.path.isEmpty }) { $0.path.first ?? "" }
        return rows.compactMap { path, item in
            guard let key = path.first else { return item }
            guard let members = groups.removeValue(forKey: key) else { return nil }
            let groupID = "\(id).\(key.debugDescription)"
            return RecordItem(
                id: groupID,
                cell: Cell(title: key.shortened(to: 300), value: BranchValue(text: "", whole: nil))
            ) {
                nesting(members.map { ($0.path.dropFirst(), $0.item) }, id: groupID)
            }
        }
    }
}
