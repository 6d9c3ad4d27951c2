/// The rows inside a table that are not records, by their numbers.
///
/// They stay rows, so the window shows them, and edits, saves and a plain export need not know of them. Whatever counts,
/// compares or cleans records leaves them out.
package struct NonRecords: Equatable, Sendable {
    package enum Kind: CaseIterable, Sendable {
        /// A total or a subtotal, or a row of a summary such as a closing balance.
        case total
        case repeatedHeader
        /// It has nothing, or only a ruled line.
        case empty
        /// It says something about the records, as a row of their units does.
        case note
    }

    package private(set) var numbers: RangeSet<Int> = RangeSet()
    /// The totals that are no formulas, and so can be made untrue by an edit.
    package var typedTotals: [TypedTotal] = []
    /// What has to be said beside an answer: which rows are left out, and which are in doubt.
    package var findings: [Finding] = []
    private var numbersByKind: [Kind: RangeSet<Int>] = [:]

    package init() {}

    package var isEmpty: Bool { numbers.isEmpty }

    package subscript(kind: Kind) -> RangeSet<Int> { numbersByKind[kind] ?? RangeSet() }

    package func kind(of record: RecordID) -> Kind? {
        guard numbers.contains(record.number) else { return nil }
        return Kind.allCases.first { self[$0].contains(record.number) }
    }

    /// A row that has a kind keeps it.
    package mutating func insert(_ rows: RangeSet<Int>, as kind: Kind) {
        let new = Array(rows.subtracting(numbers).ranges)
        guard !new.isEmpty else { return }
        // A union would shift the one set for each range of the other.
        numbersByKind[kind] = RangeSet(self[kind].ranges + new)
        numbers = RangeSet(numbers.ranges + new)
    }

    /// Makes some of them records.
    package mutating func remove(_ rows: RangeSet<Int>) {
        guard !rows.isEmpty else { return }
        numbers = numbers.subtracting(rows)
        numbersByKind = numbersByKind.mapValues { $0.subtracting(rows) }
        typedTotals.removeAll { rows.contains($0.row) }
    }
}

/// A row whose figures were typed, and are the sums of other rows as the file has them.
package struct TypedTotal: Equatable, Sendable {
    package let row: Int
    /// The rows that it covers, of which only the records count.
    package let parts: Range<Int>
    /// The places of the columns in which it is their sum.
    package let columns: [Int]

    package init(row: Int, parts: Range<Int>, columns: [Int]) {
        self.row = row
        self.parts = parts
        self.columns = columns
    }
}

extension Table {
    /// The rows that hold records, from first to last.
    package var recordRows: RowList {
        let others = rows(of: nonRecords.numbers)
        return others.isEmpty
            ? .range(0..<rowCount) : RowList(RangeSet(0..<rowCount).subtracting(others))
    }

    package var allRecords: RowSubset { RowSubset(self, rows: recordRows) }

    package var recordCount: Int { rowCount - rows(of: nonRecords.numbers).numberCount }

    /// The same table with only its records. They keep their identities if it has versions.
    package var onlyRecords: any Table {
        guard !nonRecords.isEmpty else { return self }
        guard let versioned = self as? any VersionedTable else {
            return RowSubset(self, rows: recordRows)
        }
        var kept = order
        _ = kept.remove(nonRecords.numbers)
        return versioned.withOrder(kept)
    }
}

extension RowSubset {
    /// Those of its rows that hold records, in the same order.
    package var withoutNonRecords: RowSubset {
        let others = table.rows(of: table.nonRecords.numbers)
        guard !others.isEmpty else { return self }
        if case .range(let range) = rows {
            return RowSubset(table, rows: RowList(RangeSet(range).subtracting(others)))
        }
        var isOther = RowBits(count: table.rowCount)
        for row in others.ranges.joined() { isOther.insert(row) }
        return RowSubset(
            table, rows: .list(rows.compactMap { isOther.contains($0) ? nil : UInt32($0) }))
    }
}
