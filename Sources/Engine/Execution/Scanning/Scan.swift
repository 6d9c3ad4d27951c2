import Foundation
import RowanSupport
import RowanTables

/// One thread's part in a scan.
package protocol ScanWorker {
    associatedtype Outcome: Sendable

    /// The next row that is worth reading, from `row` on.
    func firstRowToRead(from row: Int) throws -> Int
    /// Gets rising rows of one batch, and may change the array.
    mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws
    /// Works on what the visits since the last delivery have found, before it waits for its turn.
    mutating func prepareDelivery() throws

    /// Hands on what the visits since the last call have found. Workers take turns, in the order of
    /// their rows.
    mutating func deliver() throws
    var outcome: Outcome { get }
}

extension ScanWorker {
    package func firstRowToRead(from row: Int) -> Int { row }
    package func prepareDelivery() {}
    package func deliver() {}
}

/// The table cannot be scanned until its rows have been counted.
struct NeedsCounting: Error {}

/// Reads some rows of a table on all cores.
package struct Scan: Sendable {

    package let table: any Table
    /// In ascending order. Nil for all the rows of a table that is counted as they are read.
    package let rows: RowList?
    package var columns = ColumnSet.all
    let progress: WorkProgress
    /// With this, each row is read as one uncut line where that is possible.
    package var lines: (any RawTextSearching)?
    /// How much a worker reads between deliveries: about so many bytes, or in a small table fewer but at least so many rows.
    package var chunk: (bytes: Int, leastRows: Int) = (4 << 20, 64)

    package init(
        table: any Table, rows: RowList?, columns: ColumnSet = .all, progress: WorkProgress
    ) {
        self.table = table
        self.rows = rows
        self.columns = columns
        self.progress = progress
    }

    /// Returns each worker's outcome, in the order of the numbers that `makeWorker` was given.
    @discardableResult
    package func run<Worker: ScanWorker & SendableMetatype>(
        _ makeWorker: @escaping @Sendable (Int) throws -> Worker
    ) throws -> [Worker.Outcome] {
        guard let rows else { return try runWhileCounting(makeWorker) }
        let chunkSize = try chunkSize(of: rows)
        let turns = Turns()
        let workers = min(WorkPool.coreCount, rows.count / chunkSize + 1)
        return try WorkPool.share(0..<workers, among: workers) { numbers in
            do {
                var worker = try makeWorker(numbers.lowerBound)
                while case let chunk = turns.claim(), chunk * chunkSize < rows.count {
                    let indices = chunk * chunkSize..<min((chunk + 1) * chunkSize, rows.count)
                    try read(indices, of: rows, with: &worker)
                    try worker.prepareDelivery()
                    try turns.take(chunk) {
                        try worker.deliver()
                        try progress.report(indices.upperBound, of: rows.count)
                    }
                }
                return worker.outcome
            } catch {
                turns.fail(error)
                throw error
            }
        }
    }

    /// The workers deliver one at a time here too, but in no fixed order.
    private func runWhileCounting<Worker: ScanWorker & SendableMetatype>(
        _ makeWorker: @escaping @Sendable (Int) throws -> Worker
    ) throws -> [Worker.Outcome] {
        guard let source = table.capability((any CountingReading).self) else {
            throw NeedsCounting()
        }
        let pass = source.countingPass(columns: columns, keepsLinesWhole: lines != nil)
        let delivering = NSLock()
        return try WorkPool.share(0..<WorkPool.coreCount) { numbers in
            do {
                var worker = try makeWorker(numbers.lowerBound)
                try pass { cells in
                    try progress.checkCancellation()
                    guard cells.rows.upperBound < UInt32.max else {
                        throw DataError.tooManyRowsToQuery
                    }
                    guard !cells.rows.isEmpty else { return }
                    var wanted = [Int](counting: cells.rows)
                    try worker.visit(&wanted, in: cells)
                    try worker.prepareDelivery()
                    try delivering.withLock { try worker.deliver() }
                }
                return worker.outcome
            } catch {
                progress.cancel()
                throw error
            }
        }
    }

    private func chunkSize(of rows: RowList) throws -> Int {
        guard let first = rows.first else { return 1 }
        let batch = try table.read(first..<table.rowCount, columns: columns)
        let fitting = chunk.bytes * batch.rows.count / max(batch.byteCount, 1)
        return max(min(fitting, max(rows.count / (8 * WorkPool.coreCount), chunk.leastRows)), 1)
    }

    private func read(_ indices: Range<Int>, of rows: RowList, with worker: inout some ScanWorker)
        throws
    {
        var next = indices.lowerBound
        var wanted = [Int]()
        while next < indices.upperBound {
            try progress.checkCancellation()
            if case let first = try worker.firstRowToRead(from: rows[next]), first > rows[next] {
                next = rows.count(before: first)
                continue
            }
            let batch =
                try lines?.lines(containing: rows[next])
                ?? table.read(rows[next]..<rows[indices.upperBound - 1] + 1, columns: columns)
            let end = min(rows.count(before: batch.rows.upperBound), indices.upperBound)
            switch rows {
            case .range(let range):
                wanted = [Int](counting: (next..<end).shifted(by: range.lowerBound))
            case .list(let list): wanted = list[next..<end].map { Int($0) }
            }
            try batch.withCells { try worker.visit(&wanted, in: $0) }
            next = end
        }
    }
}

extension [Int] {
    /// Keeps the rows that pass, with no branch on the outcome.
    @inline(__always)
    package mutating func keep(where passes: (Int) -> Bool) {
        let kept = withUnsafeMutableBufferPointer { rows in
            var kept = 0
            for row in rows {
                rows[kept] = row
                kept &+= passes(row) ? 1 : 0
            }
            return kept
        }
        removeLast(count - kept)
    }

    /// Takes out the rows that `narrow` would keep.
    mutating func remove(keptBy narrow: (inout [Int]) throws -> Void) rethrows {
        var passing = self
        try narrow(&passing)
        var rest = passing[...]
        keep { $0 != rest.first || rest.popFirst() == nil }
    }
}

extension Table {
    /// The engine keeps a row's number in 32 bits.
    package func requireQueryable() throws {
        guard rowCount < UInt32.max else { throw DataError.tooManyRowsToQuery }
    }
}
