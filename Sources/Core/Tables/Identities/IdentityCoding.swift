import RowanSupport

// Identities last only as long as a table is open. Where a coder has a table in its context, they are written as the names
// and the rows that they have there, and reading them binds them to that table.

extension Dictionary where Key == CodingUserInfoKey {
    /// The `userInfo` of a coder, whose values are found by their types.
    package init(context: [Value]) {
        self.init()
        for (index, value) in context.enumerated() {
            CodingUserInfoKey(rawValue: String(index)).map { self[$0] = value }
        }
    }

    package subscript<Wanted>(of type: Wanted.Type) -> Wanted? {
        values.lazy.compactMap { $0 as? Wanted }.first
    }
}

/// Without a table, a column is written as its number. A set in the context is told of each column that is written.
extension ColumnID: Codable {
    package init(from decoder: any Decoder) throws {
        guard let table = decoder.userInfo[of: (any Table).self] else {
            self.init(number: try Int(from: decoder))
            return
        }
        self = try table.column(named: String(from: decoder))
    }

    package func encode(to encoder: any Encoder) throws {
        guard let table = encoder.userInfo[of: (any Table).self] else {
            return try number.encode(to: encoder)
        }
        encoder.userInfo[of: Locked<Set<ColumnID>>.self]?.withLock { _ = $0.insert(self) }
        try table.columns.reference(at: table.requirePlace(of: self)).encode(to: encoder)
    }
}

/// Some records, by their numbers. They are written as the first and the last of each run of rows, counting from 1.
package struct RecordSet: Codable, Equatable, Sendable {
    package let numbers: RangeSet<Int>

    package init(_ numbers: RangeSet<Int>) { self.numbers = numbers }

    package init(from decoder: any Decoder) throws {
        let table = decoder.userInfo[of: (any Table).self]
        let rows = try [ClosedRange<Int>](from: decoder).map { run in
            guard run.lowerBound > 0, run.upperBound <= table?.rowCount ?? 0 else {
                throw DataError.noSuchRow(run.upperBound, of: table?.rowCount ?? 0)
            }
            return run.lowerBound - 1..<run.upperBound
        }
        numbers = table?.order.numbers(at: RangeSet(rows)) ?? RangeSet()
    }

    package func encode(to encoder: any Encoder) throws {
        let rows = encoder.userInfo[of: (any Table).self]?.rows(of: numbers) ?? numbers
        try rows.ranges.map { $0.lowerBound + 1...$0.upperBound }.encode(to: encoder)
    }
}
