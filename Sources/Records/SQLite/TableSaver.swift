import Glibc
import Synchronization
import Translation

/// Saves a stored table's edits in one transaction, and remembers what earlier saves did.
final class TableSaver: Sendable {
    private struct State {
        /// The version of the database that the pages are known to fit.
        var stamp: FileStamp?
        /// The records that are in the database under another key than they were opened with, if any.
        var keys: [Int: [SQLValue]] = [:]
    }

    /// So many pages are kept as soon as they are edited.
    private static let safeguardedPages = 200

    let shape: TableShape
    private let pages: KeyedPages
    private let state: Mutex<State>

    init(_ pages: KeyedPages, shape: TableShape, stamp: FileStamp?) {
        (self.pages, self.shape) = (pages, shape)
        state = Mutex(State(stamp: stamp))
    }

    /// With their keys at hand, edits find their rows whatever another program adds or removes.
    func safeguard(_ edits: Edits) throws {
        let touched = pages(touchedBy: edits)
        guard touched.numberCount <= Self.safeguardedPages else { return }
        _ = try keep(touched, progress: WorkProgress())
    }

    func save(_ job: SaveJob) throws -> SaveReceipt {
        try job.request.requireUnchanged()
        guard try keep(pages(touchedBy: job.table.edits), progress: job.progress) else {
            throw RecordsError.refused(
                tr("Another program changed the database before the keys of these rows were read"))
        }
        let wasUnchanged = isUnchanged
        var receipt: SaveReceipt
        if job.request.isInPlace {
            receipt = try write(job, to: pages.database.location, isCopy: false) {}
        } else {
            receipt = try writeCopy(job)
        }
        receipt.stamp = FileStamp(of: job.request.destination)
        receipt.needsReopening = receipt.needsReopening || !wasUnchanged
        state.withLock { $0.stamp = receipt.needsReopening ? nil : receipt.stamp }
        return receipt
    }

    private var isUnchanged: Bool {
        let stamp = FileStamp(of: pages.database.location)
        return state.withLock { $0.stamp?.isSameVersion(as: stamp) == true }
    }

    private func writeCopy(_ job: SaveJob) throws -> SaveReceipt {
        let destination = job.request.destination
        guard !destination.isStandardInput else {
            throw RecordsError.refused(tr("A database cannot be written to a pipe"))
        }
        // SQLite would replay the old database's log into the new one.
        guard
            !["-wal", "-journal"].contains(where: {
                (destination.resolved ?? destination).addingSuffix($0).status?.st_size ?? 0 > 0
            })
        else {
            throw RecordsError.refused(
                tr("The database that is there is in use, or was not closed"))
        }
        let copy = try FileReplacement(
            job.request,
            permissions: (pages.database.location.status?.st_mode ?? 0o666) & 0o666 | 0o600)
        try pages.database.readSnapshot {
            try Connection(copy.temporary, access: .readWrite).copy(
                from: $0, progress: job.progress)
        }
        let wasUnchanged = isUnchanged
        var warnings: [String] = []
        var receipt = try write(job, to: copy.temporary, isCopy: true) {
            warnings = try copy.commit().warnings
            pages.database = try Database(destination)
        }
        receipt.warnings += warnings
        receipt.needsReopening = receipt.needsReopening || !wasUnchanged
        return receipt
    }

    private func write(
        _ job: SaveJob, to location: FileLocation, isCopy: Bool, then finish: () throws -> Void
    ) throws -> SaveReceipt {
        var keys = state.withLock { $0.keys }
        // Whichever way it ends, the pages go by the keys that are then in the database.
        defer { pages.past.newKeys = Set(state.withLock { $0.keys }.values) }
        let receipt: SaveReceipt
        do {
            let connection = try Connection(location, access: .readWrite)
            try connection.run(
                "PRAGMA foreign_keys = \(shape.enforcesKeys); BEGIN IMMEDIATE; PRAGMA defer_foreign_keys = ON"
            )
            if !isCopy { try job.request.requireUnchanged() }
            let transaction = TableTransaction(
                job, shape: shape, pages: pages, keys: keys, connection: connection)
            receipt = try transaction.run()
            keys = transaction.keys
            pages.past.newKeys.formUnion(keys.values)
            try connection.commit()
        }
        try finish()
        state.withLock { [keys] in $0.keys = keys }
        return receipt
    }

    private func pages(touchedBy edits: Edits) -> RangeSet<Int> {
        let stored = RangeSet(0..<RecordID.storedLimit)
        let present = edits.rows.allNumbers
        let numbers =
            edits.values.values.flatMap { $0.runs.map(\.numbers) }.filter {
                RecordID(number: $0.lowerBound).isStored
            }
            + stored.symmetricDifference(present).ranges
        return RangeSet(
            numbers.compactMap { range in
                RecordID(number: range.lowerBound).storedRow.map {
                    pages.page(of: $0)..<pages.page(of: $0 + range.count - 1) + 1
                }
            })
    }

    /// False if a page is no longer as it was opened.
    private func keep(_ wanted: RangeSet<Int>, progress: WorkProgress) throws -> Bool {
        let count = wanted.numberCount
        for (done, page) in wanted.ranges.joined().enumerated() where !pages.past.holds(page: page)
        {
            try progress.report(done, of: 4 * count)
            guard isUnchanged, case let rows = try pages.rows(ofPage: page), isUnchanged else {
                return false
            }
            try pages.past.keep(rows, asPage: page)
        }
        return true
    }
}
