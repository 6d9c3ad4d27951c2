import FileSupport
import TableCore
import Translation

/// The values that a command would put in some columns. Working them out changes nothing.
package struct NewCells: Sendable {
    /// Why a cell deserves a mention.
    enum Remark: Int, CaseIterable {
        case notText, misfit, lostUnit, lostZone, respelled, retyped, matched, missed, ambiguous
    }

    /// Is given rising rows of one batch. Each thread has a rule of its own.
    typealias Rule = (_ rows: [Int], _ cells: BatchCells, _ writer: inout CellWriter) throws -> Void

    /// By the numbers that the writer was given for the columns.
    package private(set) var values: [ValueRuns] = []
    package private(set) var cellCount: Int = 0
    /// What the user has to be told.
    package internal(set) var notes: [String] = []
    private var tallies = Remark.allCases.map { _ in CellTally() }

    /// The values go to the records that were read, or with `order` to the records that this has in those rows.
    init(
        reading columns: [ColumnID], of rows: RowSubset, for order: IdentityOrder? = nil,
        progress: WorkProgress,
        makeRule: @escaping @Sendable () throws -> Rule
    ) throws {
        try rows.table.requireQueryable()
        let (order, used) = (order ?? rows.table.order, Accumulator((cells: 0, bytes: 0)))
        try self.init(
            Scan(
                table: rows.table, rows: rows.ascendingRows, columns: ColumnSet(columns),
                progress: progress
            ).run { _ in
                Worker(rule: try makeRule(), used: used, outcome: CellWriter(order: order))
            })
    }

    init(_ writers: [CellWriter]) {
        for writer in writers {
            values += repeatElement(
                ValueRuns(), count: max(writer.builders.count - values.count, 0))
            for (index, var builder) in writer.builders.enumerated() {
                values[index].add(builder.finish())
            }
            tallies = zip(tallies, writer.tallies).map { $0.adding($1) }
        }
        cellCount = values.reduce(0) { $0 + $1.cellCount }
        note(.notText) {
            trn(
                "%s value was left out, since it is not valid text: “%s”",
                "%s values were left out, since they are not valid text, such as “%s”", count: $0,
                $0.grouped, $1)
        }
    }

    subscript(remark: Remark) -> CellTally { tallies[remark.rawValue] }

    /// Adds a note if any cell has the remark.
    mutating func note(_ remark: Remark, _ wording: (_ count: Int, _ example: String) -> String) {
        if self[remark].count > 0 {
            notes.append(wording(self[remark].count, self[remark].example.excerpt))
        }
    }

    private struct Worker: ScanWorker {
        let rule: Rule
        let used: Accumulator<(cells: Int, bytes: Int)>
        var outcome: CellWriter

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            try rule(rows, cells, &outcome)
        }

        mutating func deliver() throws {
            used.value.cells += exchange(&outcome.written.cells, with: 0)
            used.value.bytes += exchange(&outcome.written.bytes, with: 0)
            try Limits.requireOneStep(cells: used.value.cells, bytes: used.value.bytes)
        }
    }
}

/// Gathers one thread's new values.
struct CellWriter: Sendable {
    fileprivate private(set) var builders: [ValueRuns.Builder] = []
    fileprivate private(set) var tallies = NewCells.Remark.allCases.map { _ in CellTally() }
    var written = (cells: 0, bytes: 0)
    private let order: IdentityOrder
    private var run = (rows: 0..<0, shift: 0)

    init(order: IdentityOrder) { self.order = order }

    /// Bytes that are not UTF-8 could not be saved as they are, so they are left out and counted.
    mutating func set(
        _ text: UnsafeBufferPointer<UInt8>, kind: Field.Kind = .text, row: Int, column: Int
    ) {
        guard text.reduce(0, |) < 0x80 || (try? UTF8Span(validating: text.span)) != nil else {
            return remark(.notText, on: text, row: row)
        }
        if !run.rows.contains(row) {
            let placement = order.placement(at: row)
            run = (placement.positions, placement.numbers.lowerBound - placement.position)
        }
        while builders.count <= column { builders.append(ValueRuns.Builder()) }
        builders[column].add(text, kind: kind, to: RecordID(number: row + run.shift))
        written.cells &+= 1
        written.bytes &+= text.count
    }

    mutating func remark(_ remark: NewCells.Remark, on cell: UnsafeBufferPointer<UInt8>, row: Int) {
        tallies[remark.rawValue].add(cell, row: row)
    }
}
