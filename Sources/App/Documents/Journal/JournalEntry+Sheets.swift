import RowanExecution
import RowanFormatKit
import RowanSupport
import Translation

/// Version 3 does not say where a sheet's table started, and headers are found otherwise now. It has the columns' names,
/// so the header is the first place that gives those.
extension JournalEntry {
    /// Version 3 looked for a header in so many rows.
    private static let rowsSearched = 400

    /// Adds where the table started and ended. `opened` is any table of the workbook, with the user's own choices.
    func pinningHeader(in options: ReadOptions, ofSheetIn opened: TableSource) throws -> ReadOptions
    {
        let chosen = opened.options
        var whole = options
        whole.skippedLines = 0
        whole.hasHeader = false
        whole.footerLines = 0
        let sheet = try opened.reopened(with: whole).stored.whenCounted(progress: WorkProgress())
        let top =
            chosen.skippedLines ?? sheet.nonRecords[.empty].ranges.first.flatMap {
                $0.lowerBound == 0 ? $0.upperBound : nil
            } ?? 0
        var rows: [[String]] = []
        try sheet.forEach(of: (0..<sheet.rowCount).dropFirst(top).prefix(Self.rowsSearched)) {
            row, batch in
            rows.append(batch.cells(inRow: row))
        }

        var pinned = options
        pinned.footerLines = chosen.footerLines ?? 0
        let names = header.columns.compactMap { column in
            column.index.map { (place: $0, name: column.storedName) }
        }
        guard names.contains(where: { !$0.name.isEmpty }) || chosen.hasHeader == true else {
            let titleCount = rows.prefix {
                $0.isEmpty || $0[0].hasPrefix("#") && sheet.columns.count > 1
            }.count
            pinned.hasHeader = false
            pinned.skippedLines =
                chosen.skippedLines
                ?? (chosen.hasHeader == false ? opened.summary.skippedLines : top + titleCount)
            return pinned
        }
        for start in rows.indices {
            for count in chosen.headerRows.map({ $0...$0 }) ?? 1...3
            where Self.spell(names, rows[start...].prefix(count)) {
                // A comment under the names was part of the header, and added nothing to them.
                let hasComment =
                    rows.dropFirst(start + 1).first?.first?.hasPrefix("#") == true
                    && opened.summary.skippedLines == top + start
                pinned.hasHeader = true
                pinned.skippedLines = top + start
                pinned.headerRows =
                    count == 1 && hasComment ? max(opened.summary.headerRows, 1) : count
                return pinned
            }
        }
        throw DataError.refused(tr("The journal does not fit the file"))
    }

    /// Whether some rows give these names. A column may have taken the name of its group from a cell to its left.
    private static func spell(_ names: [(place: Int, name: String)], _ rows: ArraySlice<[String]>)
        -> Bool
    {
        names.allSatisfy { place, name in
            let cells = rows.map { $0.dropFirst(place).first ?? "" }
            guard cells.count > 1 else { return cells == [name] }
            let joined = cells.map {
                $0.split(whereSeparator: \.isWhitespace).joined(separator: " ")
            }.filter { !$0.isEmpty }.joined(separator: " ")
            let stored = name.split(whereSeparator: \.isWhitespace).joined(separator: " ")
            return stored == joined
                || cells[0].isEmpty && !joined.isEmpty && stored.hasSuffix(" " + joined)
        }
    }
}
