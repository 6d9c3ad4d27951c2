/// The records that a query shows, in its order, at one moment. Positions count them from 0.
package struct Arrangement: Sendable {
    package let query: Query
    /// How many records the search and the filters have let through.
    package let matchCount: Int
    /// What the filters and the order could not take into account.
    package let caveats: [Caveat]
    /// The table that was read. Its rows are what the rest counts in.
    let source: EditedTable
    private let ordering: Ordering?
    /// The places in the ordering, or without one the rows, that are shown. They ascend.
    private let picked: RowList
    /// The groups that have any of them.
    private var groups: [Int] = []
    /// Each section's first position, and then the count.
    package private(set) var sectionBounds: [Int] = [0]

    /// All the rows, in the table's order.
    package init(_ table: EditedTable, query: Query = Query()) {
        self.init(
            query, source: table, ordering: nil, picked: .range(0..<table.rowCount),
            matchCount: table.rowCount)
    }

    init(
        _ query: Query, source: EditedTable, ordering: Ordering?, picked all: RowList,
        matchCount: Int, filterCaveats: [Caveat] = []
    ) {
        caveats = filterCaveats + (ordering?.caveats ?? [])
        (self.query, self.source, self.ordering, self.matchCount) = (
            query, source, ordering, matchCount
        )
        let slice = query.slice(of: all.count)
        switch all {
        case .range(let range): picked = .range(slice.shifted(by: range.lowerBound))
        case .list(let list): picked = slice == list.indices ? all : .list(Array(list[slice]))
        }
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

    /// Whether a stretch of positions is a stretch of the table, which makes converting it instant.
    package var isContiguous: Bool { if case .range = picked { ordering == nil } else { false } }

    package func record(at position: Int) -> RecordID {
        source.record(at: row(at: position))
    }

    package func position(of record: RecordID) -> Int? {
        source.row(of: record).flatMap(position(ofRow:))
    }

    package func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> {
        if isContiguous, let first = picked.first {
            return source.edits.rows.numbers(
                at: first == 0
                    ? positions : RangeSet(positions.ranges.map { $0.shifted(by: first) }))
        }
        var rows = RowBits(count: source.rowCount)
        for position in positions.ranges.joined() { rows.insert(row(at: position)) }
        return source.edits.rows.numbers(at: rows.ranges)
    }

    package func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> {
        let rows = source.rows(of: numbers)
        if isContiguous, case .range(let range) = picked {
            return RangeSet(
                rows.ranges.map { $0.clamped(to: range).shifted(by: -range.lowerBound) })
        }
        var positions = RowBits(count: count)
        for row in rows.ranges.joined() { position(ofRow: row).map { positions.insert($0) } }
        return positions.ranges
    }

    /// Whether this has all of `other`'s records at their positions, and perhaps more after them.
    package func extends(_ other: Arrangement) -> Bool {
        query == other.query && ordering == nil && other.ordering == nil && count >= other.count
            && source.edits.rows == other.source.edits.rows
            && other.picked.isStart(of: picked)
    }

    package var sectionCount: Int { sectionBounds.count - 1 }

    /// The value that a section's records share.
    package func title(ofSection section: Int) -> String? {
        ordering?.groups.map { $0.counts.text(at: $0.rank(ofGroup: groups[section])) }
    }

    package func section(ofPosition position: Int) -> Int {
        (0..<sectionCount).lastValue { sectionBounds[$0] <= position }
    }

    /// The source's rows at these positions, in their order here.
    func rows(at positions: RangeSet<Int>) -> RowList {
        if ordering == nil, positions == RangeSet(0..<count) { return picked }
        var rows: [UInt32] = []
        rows.reserveCapacity(positions.numberCount)
        for position in positions.ranges.joined() { rows.append(UInt32(row(at: position))) }
        return .list(rows)
    }

    /// The table that these rows count in, with the cells and columns that `table` has now.
    func source(updatedTo table: EditedTable) -> EditedTable {
        table.reordered(source.edits.rows)
    }

    private func row(at position: Int) -> Int {
        ordering?.row(at: picked[position]) ?? picked[position]
    }

    private func position(ofRow row: Int) -> Int? {
        picked.place(of: ordering?.position(ofRow: row) ?? row)
    }
}

extension Arrangement {
    /// For reading once from start to end: it orders only the matches, and cannot find a record's position.
    package init(
        exporting table: EditedTable, query: Query, progress: WorkProgress = WorkProgress()
    ) throws {
        guard query.isNarrowing || query.isOrdering else {
            self.init(table, query: query)
            return
        }
        try table.requireQueryable()
        guard !table.edits.rows.isScattered else {
            var runner = QueryRunner()
            self = try runner.run(query, on: table, progress: progress)
            return
        }
        let matches =
            query.isNarrowing ? try Matches(for: query, in: table, progress: progress) : nil
        let rows: RowList = matches.map { .list($0.rows) } ?? .range(0..<table.rowCount)
        let ordering =
            query.isOrdering
            ? try Ordering(for: query, in: table, ascending: rows, progress: progress) : nil
        self.init(
            query, source: table, ordering: ordering,
            picked: ordering == nil ? rows : .range(0..<rows.count), matchCount: rows.count,
            filterCaveats: matches?.caveats ?? [])
    }
}
