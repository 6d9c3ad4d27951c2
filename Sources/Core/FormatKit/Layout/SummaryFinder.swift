import RowanTables

/// Finds the rows at either end of a table that are about its records: descriptions above them, and a summary below.
struct SummaryFinder {
    /// What the records have in common.
    private struct Habits {
        /// The columns that nearly all of them fill.
        let required: [Int]
        /// Whether they start with a date or a number.
        let startWithValues: Bool

        /// Nil if they are too few to tell.
        init?(of records: [SampleRow]) {
            guard records.count > 1 else { return nil }
            required = records[0].cells.indices.filter { column in
                records.count { !$0[column].isBlank } * 10 >= records.count * 9
            }
            startWithValues = required.first == 0 && records.allSatisfy { !$0[0].isWord }
        }

        func missingCount(in row: SampleRow) -> Int { required.count { row[$0].isBlank } }
        func startsOddly(_ row: SampleRow) -> Bool { startWithValues && row[0].isWord }
    }

    private static let longestSummary = 20
    private static let sampleSize = 20

    private let rows: [SampleRow]

    init(endOf table: any Table, rowsAfterGaps: Set<Int>) throws {
        rows = try table.sampleRows(
            (0..<table.rowCount).suffix(Self.longestSummary + Self.sampleSize),
            afterGaps: rowsAfterGaps)
    }

    /// Marks the rows at the top that have words where the records have their dates or numbers, such as "Unit" and
    /// "Frequency" above a series, or an opening balance.
    static func markDescriptions(in table: any Table, among found: inout NonRecords) throws {
        guard try table.sampleRows(0..<1)[0][0].isWord else { return }
        let rows = try table.sampleRows((0..<table.rowCount).prefix(longestSummary + sampleSize))
        let top = rows.prefix(longestSummary + 1).prefix { !$0[0].isData }.filter {
            !found.numbers.contains($0.start)
        }
        let records = rows.drop { !$0[0].isData }.prefix(sampleSize).filter { $0[0].isData }
        guard let end = records.first?.start, end <= longestSummary,
            let habits = Habits(of: records),
            rows[end...].count(where: { $0[0].isWord && RowLabel(of: $0).role < .summary }) * 4
                <= records.count
        else { return }
        let valueColumns = habits.required.dropFirst().filter { column in
            records.allSatisfy { !$0[column].isWord }
        }
        let describes = top.contains { row in
            !valueColumns.isEmpty && valueColumns.allSatisfy { !row[$0].isData }
                && valueColumns.contains { row[$0].isWord }
        }
        if describes,
            top.count > 1 || valueColumns.allSatisfy({ !top[0][$0].isWord || top[0][$0].isUnit })
        {
            found.insert(
                RangeSet(
                    top.filter { !RowLabel(of: $0).claimsTotal }.map { $0.start..<$0.start + 1 }),
                as: .note)
        } else if top.count == 1, (.summary ... .carried).contains(RowLabel(of: top[0]).role) {
            found.insert(RangeSet(RecordID(row: top[0].start)), as: .total)
        }
    }

    /// Marks the longest run of rows at the end that are all unlike the records. `groupStarts` are the first rows that
    /// each known total covers. Without them, rows that claim to be totals are left to the arithmetic.
    func mark(among found: inout NonRecords, groupStarts: Set<Int>? = nil) {
        let labels = rows.map(RowLabel.init)
        func isKnown(_ index: Int) -> Bool { found.numbers.contains(rows[index].start) }
        for start in rows.indices.dropFirst().suffix(Self.longestSummary) {
            let followsTotal = found[.total].contains(rows[start - 1].start)
            let isSetApart = followsTotal || rows.isAfterGap(start)
            let block = rows.indices[start...].filter { !isKnown($0) }
            guard isSetApart || (.summary ... .carried).contains(labels[start].role),
                (1...max(2 * start, 6)).contains(block.count),
                groupStarts?.contains(where: { $0 >= rows[start].start }) != true,
                let habits = Habits(
                    of: rows.indices[..<start].filter { !isKnown($0) && !labels[$0].claimsTotal }
                        .suffix(Self.sampleSize).map { rows[$0] })
            else { continue }
            // Under a heading such as "Summary", anything may follow.
            let isHeaded =
                rows.isAfterGap(start) && rows[start].filledCount == 1
                && labels[start].role == .summary
            func isUnlikeRecords(_ index: Int) -> Bool {
                guard !isHeaded else { return true }
                let row = rows[index]
                let missing = habits.missingCount(in: row)
                let isOdd = missing > 0 || habits.startsOddly(row)
                let isLabelled =
                    labels[index].role >= .summary || row.texts.contains { $0.hasSuffix(":") }
                guard isSetApart else { return isLabelled && habits.startsOddly(row) }
                return isLabelled && isOdd || missing > 0 && habits.startsOddly(row)
                    || missing * 2 > habits.required.count || row.filledCount == 1 && row[0].isWord
                    || followsTotal && labels[index].role > .filler
            }
            guard
                block.allSatisfy({
                    isUnlikeRecords($0)
                        || labels[$0].claimsTotal && (groupStarts == nil || followsTotal)
                })
            else { continue }
            for index in block where groupStarts != nil || !labels[index].claimsTotal {
                let row = rows[index]
                // Figures with no label may be totals too, which only the arithmetic can tell.
                guard groupStarts != nil || row.cells.contains(where: \.isWord) else { continue }
                found.insert(
                    RangeSet(RecordID(row: row.start)),
                    as: row.cells.dropFirst().contains(where: \.isNumber) ? .total : .note)
            }
            return
        }
    }
}
