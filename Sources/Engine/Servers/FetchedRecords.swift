import RowanSQL
import RowanTables
import Synchronization

/// The rows of a server's table that have been seen, in a temporary file. A row keeps its number, and the cells that it
/// first had, whichever query brings it again. So edits outlast a change of filter, and a save can tell what has changed.
final class FetchedRecords: Sendable {
    /// How often one pass over a query's rows has met each content. With no key, that tells equal rows apart.
    typealias Repeats = [Int: Int]

    private struct State {
        /// By the hash of a row's identity. It is not needed, and takes no memory, until a row can come twice.
        var known: [Int: (number: Int, content: Int)]?
        var hasChangedRows = false
    }

    let spool: BatchSpool
    private let columnCount: Int
    private let key: [Int]
    private let state = Mutex(State())

    init(of table: SQLRelation?) throws {
        spool = try BatchSpool()
        columnCount = table?.columns.count ?? 0
        key = table?.key ?? []
    }

    /// Whether a row has come again with other cells.
    var hasChangedRows: Bool { state.withLock { $0.hasChangedRows } }

    /// Returns each row's number. `isFirstPass` promises that no row has come before, unless another query has brought it.
    func add(_ batch: RecordBatch, repeats: inout Repeats, isFirstPass: Bool) throws -> [Int] {
        try state.withLock { state in
            var next = spool.rowCount
            guard !isFirstPass || state.known != nil else {
                try spool.append(batch)
                return Array(batch.rows.shifted(by: next))
            }
            try index(&state)
            var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
            var added: [Int: (number: Int, content: Int)] = [:]
            let numbers = try batch.rows.map { row in
                let (identity, content) = hashes(ofRow: row, in: batch, repeats: &repeats)
                if let old = state.known?[identity] ?? added[identity] {
                    if old.content != content { state.hasChangedRows = true }
                    return old.number
                }
                try builder.copyRecord(of: batch, row: row, cellCount: columnCount)
                added[identity] = (next, content)
                next += 1
                return next - 1
            }
            try spool.append(builder.batch)
            state.known?.merge(added) { $1 }
            return numbers
        }
    }

    /// Learns what a save has made of some records, so that they are known when the server gives them again.
    func didSave(_ rows: [(record: RecordID, before: [Field]?, after: [Field]?)]) throws {
        try state.withLock { state in
            try index(&state)
            for before in rows.compactMap(\.before) {
                state.known?[hashes(of: before).identity] = nil
            }
            for (record, _, after) in rows {
                guard let (identity, content) = after.map(hashes) else { continue }
                state.known?[identity] = (record.number, content)
            }
        }
    }

    private func index(_ state: inout State) throws {
        guard state.known == nil else { return }
        var known = [Int: (number: Int, content: Int)]()
        var repeats = Repeats()
        var row = 0
        while row < spool.rowCount {
            let batch = try spool.batch(containing: row, cellLimit: .max)
            for number in batch.rows {
                let (identity, content) = hashes(ofRow: number, in: batch, repeats: &repeats)
                known[identity] = (number, content)
            }
            row = batch.rows.upperBound
        }
        state.known = known
    }

    private func hashes(of fields: [Field]) -> (identity: Int, content: Int) {
        var repeats = Repeats()
        return hashes(ofRow: 0, in: RecordBatch(fields), repeats: &repeats)
    }

    private func hashes(ofRow row: Int, in batch: RecordBatch, repeats: inout Repeats) -> (
        identity: Int, content: Int
    ) {
        func hash(_ places: some Sequence<Int>) -> Int {
            var hasher = Hasher()
            for place in places {
                batch.withBytes(row: row, column: place) {
                    hasher.combine(batch.kind(row: row, column: place) == .null ? -1 : $0.count)
                    hasher.combine(bytes: UnsafeRawBufferPointer($0))
                }
            }
            return hasher.finalize()
        }
        let content = hash(0..<columnCount)
        guard key.isEmpty else { return (hash(key), content) }
        repeats[content, default: 0] += 1
        return (content &+ (repeats[content] ?? 0), content)
    }
}
