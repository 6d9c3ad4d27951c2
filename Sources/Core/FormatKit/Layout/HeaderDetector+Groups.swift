/// Headers whose upper rows name groups of columns.
extension HeaderDetector {
    private static let mostStackedRows = 4

    /// The rows of a header of several, found upwards from the first record. Looking down from the top cannot tell a
    /// group's name from a title, but looking up can: a group's name is needed, or has members.
    func stackedHeader(from start: Int) -> Range<Int>? {
        guard width > 2,
            let record = rows.indices.dropFirst(start).prefix(12).first(where: hasValues),
            record > 1,
            let bottom = (0..<record).suffix(2).last(where: { rows[$0].filledCount > 0 }),
            !rows[bottom].isRule
        else { return nil }
        let values = valueColumns(below: record - 1, upTo: rows.count).filter { $0 > 0 }
        guard !values.isEmpty,
            values.count(where: { rows[bottom][$0].isWord || rows[bottom][$0].isYear }) * 2 > values
                .count - 1
        else { return nil }
        var header = bottom..<bottom + 1
        while header.count < Self.mostStackedRows, header.lowerBound > 0,
            !followsGap(header.lowerBound),
            namesGroups(header.lowerBound - 1, over: header, values: values, record: record)
        {
            header = header.lowerBound - 1..<header.upperBound
        }
        let leavesOnlyTitles = rows[min(start, header.lowerBound)..<header.lowerBound].allSatisfy {
            $0.filledCount * 2 <= width
        }
        return header.count > 1 && header.upperBound > start && leavesOnlyTitles ? header : nil
    }

    /// Whether a row over columns of text names groups of them, and the next row has only the names in those groups.
    func isAboveTextNames(_ index: Int) -> Bool {
        guard width > 2, index + 2 < rows.count, !followsGap(index + 1), !rows[index].isComment
        else { return false }
        let groups = rows[index]
        let names = rows[index + 1]
        let members = names.filledColumns
        guard members.count > 1, members.allSatisfy({ names[$0].isWord }),
            members.contains(where: { groups[$0].isBlank }),
            !groups[members[0]].isBlank || members[0] == 0
        else { return false }
        guard groups.merges.isEmpty else {
            return groups.merges.allSatisfy { $0.count < width && $0.allSatisfy(members.contains) }
        }
        // Each filled cell of the upper row has no name under it, or starts a group of at least two.
        return names[0].isBlank && !groups[0].isBlank
            && rows[(index + 2)...].prefix(20).allSatisfy { !$0[0].isBlank || $0.filledCount == 0 }
            && members.allSatisfy {
                groups[$0].isBlank || groups[$0 + 1].isBlank && !names[$0 + 1].isBlank
            }
    }

    /// Whether a row is a title in several cells, such as a firm and a date. The next has a name of its own for each
    /// column, and the row's cells do not each stand over several of those.
    func isTitleInCells(_ index: Int) -> Bool {
        guard index + 2 < rows.count, rows[index].merges.isEmpty,
            case let names = rows[index + 1].cells, names.count == width,
            names.allSatisfy({ $0.isWord && !$0.isUnit }), Set(names.map(\.text)).count == width
        else { return false }
        let row = rows[index]
        let filled = row.filledColumns
        guard !row.cells.contains(where: { $0.text.last == UInt8(ascii: ":") }) else {
            return namesValues(index + 1)
        }
        let hasLoneMember = zip(filled, filled.dropFirst() + [width]).contains {
            $0 > 0 && $1 - $0 == 1
        }
        return filled.first == 0 && filled.count < width && hasLoneMember && namesValues(index + 1)
            && !names.contains(where: \.isStatus)
    }

    func names(in header: Range<Int>, hasSpans: Bool) -> [String] {
        var joiner = Header(rowCount: header.count)
        joiner.hasSpans = hasSpans
        joiner.merges = rows[header].map(\.merges)
        return joiner.columns(from: rows[header].map { $0.cells.map(\.string) }).map(\.name)
    }

    /// Years may be names.
    private func hasValues(_ index: Int) -> Bool {
        rows[index].filledCount > 1
            && rows[index].cells.dropFirst().contains { $0.isData && !$0.isYear }
            && rows[index].filledCount * 2 > rows[index...].prefix(5).map(\.filledCount).max() ?? 0
    }

    /// `values` are the columns of values, and `record` is the first row that has any.
    private func namesGroups(_ index: Int, over header: Range<Int>, values: [Int], record: Int)
        -> Bool
    {
        let row = rows[index]
        let groups = row.filledColumns.filter { $0 > 0 }
        guard let first = groups.first, !row.isComment, !row.isRule, !isTitleInCells(index),
            row[0].text.last != UInt8(ascii: ":"),
            groups.allSatisfy({ row[$0].isWord || row[$0].isYear })
        else { return false }
        if row.merges.contains(where: { $0.lowerBound > 0 && $0.upperBound > values[0] }) {
            return true
        }

        let used = Set(rows[record...].prefix(20).flatMap(\.filledColumns))
        func distinctNameCount(in header: Range<Int>) -> Int {
            let all = names(in: header, hasSpans: true)
            return Set(used.filter { $0 < all.count }.map { all[$0] }).subtracting([""]).count
        }
        let lower = rows[header.lowerBound]
        let hasGaps = values.contains {
            $0 > first && (row[$0].isBlank || row[$0].text == row[$0 - 1].text)
        }
        // A full row of names over a record that has words for its values adds names too, but groups nothing.
        guard hasGaps || row.filledCount * 2 <= used.count || lower[0].isBlank else {
            return row[0].isBlank && groups.count > 1 && distinctNameCount(in: header) == used.count
        }
        return distinctNameCount(in: index..<header.upperBound) > distinctNameCount(in: header)
            || hasGaps && groups.count > 1
                && groups.allSatisfy { column in rows[header].contains { !$0[column].isBlank } }
            || header.count > 1 && groups == [values[0]]
    }
}
