import FileSupport
import TableCore

/// Each different text in some rows of a column, in sorted order, and how many rows have it.
package struct ValueCounts: Sendable {
    private struct Worker: ScanWorker {
        let column: Int
        let period: GroupColumn.Period?
        let reader: TypedKey.Reader
        let limit: Int
        /// By row, the worker's number above its value's.
        let codes: SharedBuffer<UInt64>?
        let number: Int
        var table = ValueTable()
        var counts: [UInt32] = []

        var outcome: (ByteStrings, [UInt32]) { (table.values, counts) }

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            let codes = codes?.values
            table.prefetch(rows: rows, column: column, of: cells)
            for row in rows {
                let cell = cells[row, column]
                let value: Int
                if let period, let date = reader.date(in: cell) {
                    value = date.withISOText(of: period) { table.number(of: $0) }
                } else {
                    value = table.number(of: cell)
                }
                if value == counts.count { counts.append(1) } else { counts[value] &+= 1 }
                codes?[row] = UInt64(truncatingIfNeeded: number &<< 32 | value)
            }
            guard counts.count <= limit else { throw DataError.tooManyGroups }
        }
    }

    package let values: SortedValues
    private var counts: [UInt32]

    /// `rows` are ascending. For each of them, `codes` gets what `rank(ofCode:)` takes.
    init(
        of group: GroupColumn, in table: any Table, rows: RowList, gathersTimes: Bool = true,
        limit: Int = .max, codes: SharedBuffer<UInt64>? = nil, progress: WorkProgress
    ) throws {
        try table.requireQueryable()
        let index = try table.requirePlace(of: group.column)
        let column = table.columns[index]
        let period =
            column.type.isDate
            ? group.period ?? (gathersTimes && column.type == .datetime ? .day : nil) : nil
        let parts = try Scan(
            table: table, rows: rows, columns: ColumnSet([group.column]),
            progress: progress.part(0, 0.8)
        ).run {
            Worker(
                column: index, period: period, reader: TypedKey.Reader(column), limit: limit,
                codes: codes, number: $0)
        }
        values = try SortedValues(
            parts.map(\.0), in: period == nil ? column : Column(name: ""), tellsTextsApart: true,
            progress: progress.part(0.8, 1))
        guard values.count <= limit else { throw DataError.tooManyGroups }
        counts = Array(repeating: 0, count: values.count)
        for (ranks, part) in zip(values.ranks, parts) {
            for (rank, count) in zip(ranks, part.1) { counts[Int(rank)] += count }
        }
    }

    package var count: Int { values.count }

    package func text(at index: Int) -> String { values.text(index) }
    package func bytes(at index: Int) -> [UInt8] { values.withValue(index, Array.init) }
    package func rowCount(at index: Int) -> Int { Int(counts[index]) }

    /// The indices of the values that hold `text`, in any letter case.
    package func indices(containing text: String, progress: WorkProgress) throws -> RowList {
        guard !text.isEmpty else { return .range(0..<count) }
        let finder = PlainFinder(TextPattern(text))
        return .list(
            try (0..<UInt32(count)).filter {
                try progress.checkCancellation()
                return !values.withValue(Int($0), finder.ranges).isEmpty
            })
    }

    /// The commonest values that start with `prefix` in any letter case, and are longer. For an empty
    /// prefix they are those that occur more than once.
    package func completions(of prefix: String, limit: Int, progress: WorkProgress) throws
        -> [String]
    {
        let finder = PlainFinder(TextPattern(prefix))
        let found = try (0..<count).filter { index in
            try progress.checkCancellation()
            return values.withValue(index) { value in
                prefix.isEmpty
                    ? !value.isEmpty && counts[index] > 1
                    : finder.ranges(in: value).first.map {
                        $0.lowerBound == 0 && $0.upperBound < value.count
                    } == true
            }
        }
        return found.sorted { counts[$0] > counts[$1] }.prefix(limit).map(text)
    }

    /// A table of each value and its count. `column` is the one that was counted.
    package func table(for column: Column) -> any Table {
        GroupCountTable(column, groups: .init(counts: self, isDescending: false))
    }

    func rank(ofCode code: UInt64) -> Int {
        Int(values.ranks[Int(code >> 32)][Int(code & 0xFFFF_FFFF)])
    }
}
