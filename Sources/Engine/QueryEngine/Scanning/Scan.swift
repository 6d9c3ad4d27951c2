import FileSupport
import Foundation
import TableCore

/// One thread's part in a scan.
protocol ScanWorker {
    associatedtype Outcome: Sendable

    /// The next row that is worth reading, from `row` on.
    func firstRowToRead(from row: Int) throws -> Int
    /// Gets rising rows of one batch, and may change the array.
    mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws
    /// Hands on what the visits since the last call have found. Workers take turns, in the order of
    /// their rows.
    mutating func deliver() throws
    var outcome: Outcome { get }
}

extension ScanWorker {
    func firstRowToRead(from row: Int) -> Int { row }

    func deliver() {}
}

/// Reads some rows of a table on all cores.
struct Scan: Sendable {
    private static let bytesPerChunk = 4 << 20

    let table: any Table
    /// In ascending order.
    let rows: RowList
    var columns = ColumnSet.all
    let progress: WorkProgress
    /// With this, each row is read as one uncut line where that is possible.
    var lines: (any RawTextSearching)?

    /// Returns each worker's outcome, in the order of the numbers that `makeWorker` was given.
    @discardableResult
    func run<Worker: ScanWorker & SendableMetatype>(
        _ makeWorker: @escaping @Sendable (Int) throws -> Worker
    ) throws -> [Worker.Outcome] {
        let chunkSize = try chunkSize()
        let turns = Turns()
        let workers = min(WorkPool.coreCount, rows.count / chunkSize + 1)
        return try WorkPool.share(0..<workers, among: workers) { numbers in
            do {
                var worker = try makeWorker(numbers.lowerBound)
                while case let chunk = turns.claim(), chunk * chunkSize < rows.count {
                    let indices = chunk * chunkSize..<min((chunk + 1) * chunkSize, rows.count)
                    try read(indices, with: &worker)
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

    private func chunkSize() throws -> Int {
        guard let first = rows.first else { return 1 }
        let batch = try table.read(first..<table.rowCount, columns: columns)
        let fitting = Self.bytesPerChunk * batch.rows.count / max(batch.byteCount, 1)
        return max(min(fitting, max(rows.count / (8 * WorkPool.coreCount), 64)), 1)
    }

    private func read(_ indices: Range<Int>, with worker: inout some ScanWorker) throws {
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
            wanted.removeAll(keepingCapacity: true)
            switch rows {
            case .range(let range): wanted += (next..<end).shifted(by: range.lowerBound)
            case .list(let list): wanted += list[next..<end].lazy.map { Int($0) }
            }
            try batch.withCells { try worker.visit(&wanted, in: $0) }
            next = end
        }
    }
}

/// Hands out chunks, and lets their results through in order.
///
/// Sendable because `condition` guards the only mutable state.
private final class Turns: @unchecked Sendable {
    private let condition = NSCondition()
    private var claimed = 0
    private var current = 0
    private var failure: (any Error)?

    func claim() -> Int {
        condition.withLock {
            claimed += 1
            return claimed - 1
        }
    }

    func take(_ turn: Int, _ work: () throws -> Void) throws {
        try condition.withLock {
            while current != turn, failure == nil { condition.wait() }
            if let failure { throw failure }
        }
        try work()
        condition.withLock {
            current += 1
            condition.broadcast()
        }
    }

    func fail(_ error: any Error) {
        condition.withLock {
            failure = failure ?? error
            condition.broadcast()
        }
    }
}
