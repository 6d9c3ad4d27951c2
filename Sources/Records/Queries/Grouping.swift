/// A document's rows, gathered by the value of one column. Groups are sorted by value, and keep
/// their rows in the file's order. Dates are gathered by day.
package struct Grouping: Sendable {
    /// Values that are the same for this many bytes share a group.
    private static let valueLimit = 4096

    private let values: ValueTable
    /// For each group, its number in `values`.
    private let valueNumbers: [UInt32]
    private let groupOfRow: [UInt32]
    /// Every row, group after group.
    private var rows: [UInt32]
    private var bounds: [Int]
    /// The table that was grouped, whose rows these are.
    package let table: EditedTable

    package init(of table: EditedTable, by index: Int, progress: WorkProgress) throws {
        guard table.rowCount < UInt32.max else { throw RecordsError.tooManyRowsToGroup }
        self.table = table
        let column = table.columns[index]
        var (values, numbers) = try Self.readValues(
            of: table, column: index,
            dayOrder: column.type == .datetime ? column.spelling.dateOrder : nil,
            progress: progress)

        valueNumbers = try Self.sort(values, in: column, progress: progress)

        var groupOfValue = [UInt32](repeating: 0, count: values.count)
        for (group, value) in valueNumbers.enumerated() { groupOfValue[Int(value)] = UInt32(group) }
        var starts = [Int](repeating: 0, count: values.count + 1)
        for row in numbers.indices {
            numbers[row] = groupOfValue[Int(numbers[row])]
            starts[Int(numbers[row]) + 1] += 1
        }
        for group in 0..<values.count { starts[group + 1] += starts[group] }
        bounds = starts
        rows = Array(repeating: 0, count: numbers.count)
        for (row, group) in numbers.enumerated() {
            rows[starts[Int(group)]] = UInt32(row)
            starts[Int(group)] += 1
        }
        (self.values, groupOfRow) = (values, numbers)
    }

    package var groupCount: Int { valueNumbers.count }
    package var rowCount: Int { rows.count }

    package func value(ofGroup group: Int) -> String {
        values.withValue(Int(valueNumbers[group])) { String(decoding: $0, as: UTF8.self) }
    }

    /// A group's places in the order of all rows.
    package func positions(ofGroup group: Int) -> Range<Int> { bounds[group]..<bounds[group + 1] }

    package func row(at position: Int) -> Int { Int(rows[position]) }

    package func place(ofRow row: Int) -> (group: Int, position: Int)? {
        guard groupOfRow.indices.contains(row) else { return nil }
        let group = Int(groupOfRow[row])
        return (group, positions(ofGroup: group).lastValue { rows[$0] <= row })
    }

    package func rows(at positions: RangeSet<Int>) -> RangeSet<Int> {
        guard positions != RangeSet(rows.indices) else { return positions }
        var isChosen = [Bool](repeating: false, count: rows.count)
        for range in positions.ranges {
            for position in range { isChosen[Int(rows[position])] = true }
        }
        return RangeSet(in: rows.indices) { isChosen[$0] }
    }

    package func positions(ofRows chosen: RangeSet<Int>) -> RangeSet<Int> {
        guard chosen != RangeSet(rows.indices) else { return chosen }
        var isChosen = [Bool](repeating: false, count: rows.count)
        for range in chosen.ranges {
            for row in range.clamped(to: rows.indices) { isChosen[row] = true }
        }
        return RangeSet(in: rows.indices) { isChosen[Int(rows[$0])] }
    }

    /// The distinct values, and the number of each row's. Each core reads a share of the rows.
    private static func readValues(
        of table: EditedTable, column: Int, dayOrder: Spelling.DateOrder?,
        progress: WorkProgress
    ) throws -> (ValueTable, [UInt32]) {
        let parts = try BackgroundWork.share(0..<table.rowCount) { rows in
            var (values, numbers) = (ValueTable(), [UInt32]())
            numbers.reserveCapacity(rows.count)
            try table.forEach(of: rows, cellLimit: valueLimit) { row, batch in
                batch.withBytes(row: row, column: column) { cell in
                    let day = dayOrder.flatMap { DateParser.parse(cell, order: $0)?.isoDay }
                    numbers.append(
                        day?.withBytes { values.number(of: $0) } ?? values.number(of: cell))
                }
                guard values.count <= Limits.groups else { throw RecordsError.tooManyGroups }
                if row.isMultiple(of: 1024) {
                    try progress.report(numbers.count * 9, of: rows.count * 10)
                }
            }
            return (values, numbers)
        }
        var (values, numbers) = (ValueTable(), [UInt32]())
        numbers.reserveCapacity(table.rowCount)
        for (partValues, partNumbers) in parts {
            let shared = (0..<partValues.count).map {
                partValues.withValue($0) { values.number(of: $0) }
            }
            numbers.append(contentsOf: partNumbers.lazy.map { shared[Int($0)] })
        }
        guard values.count <= Limits.groups else { throw RecordsError.tooManyGroups }
        return (values, numbers)
    }

    private static func sort(_ values: ValueTable, in column: Column, progress: WorkProgress) throws
        -> [UInt32]
    {
        let collator = Collator()
        let keys = try (0..<values.count).map { number in
            try progress.report(9 * values.count + number, of: 10 * values.count)
            return values.withValue(number) { SortKey($0, in: column, collator: collator) }
        }
        return try (0..<UInt32(values.count)).sorted { left, right in
            try progress.report(1, of: 1)
            return keys[Int(left)] < keys[Int(right)]
        }
    }
}
