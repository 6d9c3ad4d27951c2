import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Each different text in some rows of a column, in sorted order, and how many rows have it.
package struct ValueCounts: Sendable {
    package let values: SortedValues
    private let counts: [UInt32]

    /// `counts` are by the values' numbers. Values that no row has are left out.
    init(_ sorted: SortedValues, counts byNumber: [UInt32]) {
        var counts = [UInt32](repeating: 0, count: sorted.count)
        for (rank, count) in zip(sorted.ranks, byNumber) { counts[Int(rank)] &+= count }
        let hasUnused = counts.contains(0)
        values = hasUnused ? sorted.keeping { counts[$0] > 0 } : sorted
        self.counts = hasUnused ? counts.filter { $0 > 0 } : counts
    }

    private init(values: SortedValues, countsByRank: [UInt32]) {
        self.values = values
        counts = countsByRank
    }

    /// `period` is the one that the dictionary's dates were gathered by.
    init(
        _ dictionary: ColumnDictionary, of column: Column, by period: DatePeriod?,
        progress: WorkProgress
    ) throws {
        self.init(
            try SortedValues(
                dictionary.values, in: period == nil ? column : Column(name: ""), progress: progress
            ),
            counts: dictionary.counts)
    }

    /// From rows with a value and its count.
    init(
        of column: Column, by period: DatePeriod?, progress: WorkProgress,
        fromPartialTotals next: Executor.Batches
    ) throws {
        var values = ValueTable()
        var counts: [UInt32] = []
        while let batch = try next() {
            for row in batch.rows {
                let number =
                    period?.title(ofDay: batch.text(row: row, column: 0)).withBytes {
                        values.number(of: $0)
                    }
                    ?? batch.withBytes(row: row, column: 0) { values.number(of: $0) }
                if number == counts.count { counts.append(0) }
                guard
                    let count = UInt32(
                        exactly: Int(counts[number]) + (Int(batch.text(row: row, column: 1)) ?? 0))
                else {
                    throw DataError.refused(
                        tr(
                            "One value is in more than %s. Count them with a pivot",
                            Int(UInt32.max).counting(.rows)))
                }
                counts[number] = count
            }
        }
        self.init(
            try SortedValues(
                values.values, in: period == nil ? column : Column(name: ""), progress: progress),
            counts: counts)
    }

    /// `rows` are ascending. For grouping, it also returns each one's number in `values`.
    package static func count(
        _ id: ColumnID, by period: DatePeriod?, in table: any Table, rows: RowList,
        isGrouping: Bool = false, progress: WorkProgress
    ) throws -> (counts: ValueCounts, codes: SharedBuffer<UInt32>?) {
        let reading = progress.part(0, 0.8)
        let ranking = progress.part(0.8, 1)
        if let cached = try table.cachedColumn(id, toRead: rows, progress: reading),
            let found = try cached.counts(
                by: period, at: rows, keepsCodes: isGrouping, progress: ranking)
        {
            return found
        }
        let dictionary = try ColumnDictionary(
            of: id, by: period, in: table, rows: rows, for: isGrouping ? .grouping : .counting,
            progress: reading)
        let column = table.columns[try table.requirePlace(of: id)]
        return (
            try ValueCounts(dictionary, of: column, by: period, progress: ranking), dictionary.codes
        )
    }

    /// The counts of keys, in place of texts. See `SortedValues.gathered`.
    var gathered: ValueCounts {
        guard let (keys, newRanks) = values.gathered else { return self }
        var sums = [UInt32](repeating: 0, count: keys.count)
        for (rank, count) in zip(newRanks, counts) { sums[Int(rank)] &+= count }
        return ValueCounts(values: keys, countsByRank: sums)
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
                    ? value.hasContent && counts[index] > 1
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

}

extension GroupColumn {
    /// What its dates are gathered by, if it has any.
    func period(in table: any Table) -> DatePeriod? {
        guard let type = table.column(column)?.type, type.isDate else { return nil }
        return period ?? (type == .datetime ? .day : nil)
    }
}
