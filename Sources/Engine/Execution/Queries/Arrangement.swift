import RowanPlans
import RowanTables

/// The result of a query that the engine has answered by scanning a table.
package struct Arrangement: QueryResult {
    package let query: Query
    package let matchCount: Int
    package let findings: [Finding]

    /// The order and the length of the table that was read. Rows below count in that table.
    private let sourceOrder: IdentityOrder
    private let sourceRowCount: Int
    private let ordering: Ordering?
    /// The places in the ordering, or without one the rows, that are shown. They ascend.
    private let picked: RowList
    /// The groups that have any of them.
    private var groups: [Int] = []
    package private(set) var sectionBounds: [Int] = [0]

    /// All the rows, in the table's order.
    package init(_ table: any Table, query: Query = Query()) {
        self.init(
            query, source: table, ordering: nil, picked: .range(0..<table.rowCount),
            matchCount: table.rowCount)
    }

    package init(
        _ query: Query, source: any Table, ordering: Ordering?, picked all: RowList,
        matchCount: Int, findings: [Finding] = []
    ) {
        self.findings = findings
        self.query = query
        self.ordering = ordering
        self.matchCount = matchCount
        sourceOrder = source.order
        sourceRowCount = source.rowCount
        picked = all.part(query.slice(of: all.count))
        guard let bounds = ordering?.groups?.bounds else {
            sectionBounds.append(count)
            return
        }
        var start = 0
        for group in 0..<bounds.count - 1
        where start < picked.count && picked[start] < bounds[group + 1] {
            start = picked.count(before: bounds[group + 1])
            groups.append(group)
            sectionBounds.append(start)
        }
    }

    package var count: Int { picked.count }

    package var isContiguous: Bool { if case .range = picked { ordering == nil } else { false } }

    package func record(at position: Int) -> RecordID {
        RecordID(number: sourceOrder.number(at: row(at: position)))
    }

    package func position(of record: RecordID) -> Int? {
        sourceOrder.position(of: record.number).flatMap {
            $0 < sourceRowCount ? position(ofRow: $0) : nil
        }
    }

    package func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> {
        if isContiguous, let first = picked.first {
            return sourceOrder.numbers(
                at: first == 0
                    ? positions : RangeSet(positions.ranges.map { $0.shifted(by: first) }))
        }
        var rows = RowBits(count: sourceRowCount)
        for position in positions.ranges.joined() { rows.insert(row(at: position)) }
        return sourceOrder.numbers(at: rows.ranges)
    }

    package func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> {
        let rows = sourceOrder.positions(of: numbers).intersection(RangeSet(0..<sourceRowCount))
        if isContiguous, case .range(let range) = picked {
            return RangeSet(
                rows.ranges.map { $0.clamped(to: range).shifted(by: -range.lowerBound) })
        }
        var positions = RowBits(count: count)
        var wanted = RowBits(count: sourceRowCount)
        for row in rows.ranges.joined() { wanted.insert(row) }
        (ordering?.positions(ofRows: wanted) ?? wanted).forEachRow {
            picked.place(of: $0).map { positions.insert($0) }
        }
        return positions.ranges
    }

    package func extends(_ other: any QueryResult) -> Bool {
        guard let other = other as? Arrangement else { return false }
        return query == other.query && ordering == nil && other.ordering == nil
            && count >= other.count && sourceOrder == other.sourceOrder
            && other.picked.isStart(of: picked)
    }

    package func title(ofSection section: Int) -> String? {
        ordering?.groups.map { $0.counts.text(at: $0.rank(ofGroup: groups[section])) }
    }

    package func rows(at positions: RangeSet<Int>?, from current: any Table) -> RowSubset {
        RowSubset(
            current.reordered(sourceOrder), rows: sourceRows(at: positions ?? RangeSet(0..<count)))
    }

    private func sourceRows(at positions: RangeSet<Int>) -> RowList {
        if ordering == nil, positions == RangeSet(0..<count) { return picked }
        var rows: [UInt32] = []
        rows.reserveCapacity(positions.numberCount)
        for position in positions.ranges.joined() { rows.append(UInt32(row(at: position))) }
        return .list(rows)
    }

    private func row(at position: Int) -> Int {
        ordering?.row(at: picked[position]) ?? picked[position]
    }

    private func position(ofRow row: Int) -> Int? {
        picked.place(of: ordering?.position(ofRow: row) ?? row)
    }
}
