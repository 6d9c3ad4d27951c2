import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// The values that a command would put in some columns. Working them out changes nothing.
package struct NewCells: Sendable {

    /// Is given rising rows of one batch. Each thread has a rule of its own.
    package typealias Rule = (_ rows: [Int], _ cells: BatchCells, _ writer: inout CellWriter) throws
        -> Void

    /// By the numbers that the writer was given for the columns.
    package private(set) var values: [ValueRuns] = []
    package private(set) var cellCount: Int = 0
    /// What the user has to be told.
    package internal(set) var findings: [Finding] = []
    private var tallies = Finding.Kind.allCases.map { _ in CellTally() }

    /// The values go to the records that were read, or with `order` to the records that this has in those rows.
    package init(
        reading columns: [ColumnID], of rows: RowSubset, for order: IdentityOrder? = nil,
        progress: WorkProgress,
        makeRule: @escaping @Sendable () throws -> Rule
    ) throws {
        try rows.table.requireQueryable()
        let order = order ?? rows.table.order
        let used = Locked((cells: 0, bytes: 0))
        try self.init(
            Scan(
                table: rows.table, rows: rows.ascendingRows, columns: ColumnSet(columns),
                progress: progress
            ).run { _ in
                Worker(rule: try makeRule(), used: used, outcome: CellWriter(order: order))
            })
    }

    package init(_ writers: [CellWriter]) {
        for writer in writers {
            values += repeatElement(
                ValueRuns(), count: max(writer.builders.count - values.count, 0))
            for (index, var builder) in writer.builders.enumerated() {
                values[index].add(builder.finish())
            }
            tallies = zip(tallies, writer.tallies).map { $0.adding($1) }
        }
        cellCount = values.reduce(0) { $0 + $1.cellCount }
        report(.invalidText) {
            trn(
                "%s value was left out, since it is not valid text: “%s”",
                "%s values were left out, since they are not valid text, such as “%s”", count: $0,
                $0.grouped, $1)
        }
    }

    subscript(kind: Finding.Kind) -> CellTally { tallies[kind.rawValue] }

    /// Adds a finding if any cell has been counted for that kind.
    mutating func report(
        _ kind: Finding.Kind, column: ColumnID? = nil,
        wording: (_ count: Int, _ example: String) -> String
    ) {
        if let finding = self[kind].finding(kind, column: column, wording: wording) {
            findings.append(finding)
        }
    }

    private struct Worker: ScanWorker {
        let rule: Rule
        let used: Locked<(cells: Int, bytes: Int)>
        var outcome: CellWriter

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            try rule(rows, cells, &outcome)
        }

        mutating func deliver() throws {
            let written = exchange(&outcome.written, with: (0, 0))
            try used.withLock { used in
                used = (used.cells + written.cells, used.bytes + written.bytes)
                try Limits.requireOneStep(cells: used.cells, bytes: used.bytes)
            }
        }
    }
}

/// Gathers one thread's new values.
package struct CellWriter: Sendable {
    fileprivate private(set) var builders: [ValueRuns.Builder] = []
    fileprivate private(set) var tallies = Finding.Kind.allCases.map { _ in CellTally() }
    package var written: (cells: Int, bytes: Int) = (0, 0)
    private let order: IdentityOrder
    private var run = (rows: 0..<0, shift: 0)

    package init(order: IdentityOrder = .unchanged) { self.order = order }

    /// Bytes that are not UTF-8 could not be saved as they are, so they are left out and counted.
    package mutating func set(
        _ text: UnsafeBufferPointer<UInt8>, kind: Field.Kind = .text, row: Int, column: Int
    ) {
        if !run.rows.contains(row) {
            let placement = order.placement(at: row)
            run = (placement.positions, placement.numbers.lowerBound - placement.position)
        }
        if !set(text, kind: kind, of: RecordID(number: row + run.shift), column: column) {
            count(text, as: .invalidText, row: row)
        }
    }

    /// Returns false, and sets nothing, for bytes that are not UTF-8.
    @inline(__always)
    package mutating func set(
        _ text: UnsafeBufferPointer<UInt8>, kind: Field.Kind, of record: RecordID, column: Int
    ) -> Bool {
        guard text.isValidUTF8 else { return false }
        while builders.count <= column { builders.append(ValueRuns.Builder()) }
        builders[column].add(text, kind: kind, to: record)
        written.cells &+= 1
        written.bytes &+= text.count
        return true
    }

    mutating func count(_ cell: UnsafeBufferPointer<UInt8>, as kind: Finding.Kind, row: Int) {
        tallies[kind.rawValue].add(cell, row: row)
    }
}

extension BatchCells {
    /// Throws if any of these cells is a formula with no result, from which nothing can be worked out.
    func requireResults(in rows: some Sequence<Int>, column: Int, of table: any Table) throws {
        guard !kinds.isEmpty, rows.contains(where: { self[$0, column].isUnavailable }) else {
            return
        }
        throw DataError.noResults(in: table.label(of: table.columnIDs[column]))
    }
}
