import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSQL
import RowanSupport
import RowanTables
import Translation

/// A commit that has been sent, with what it is to store.
struct Commit: Sendable {
    let transactionID: String
    let batches: [WriteBatch]
    /// By table, as the batches count them.
    let tables: [(name: String?, edits: Edits)]
}

/// Saves the edits to some tables of one database, all or none.
struct Transaction {
    /// How long to wait for the truth about a commit whose answer was lost.
    private static let patience = Duration.seconds(10)

    private let jobs: [SaveJob]
    private let readers: [PostgresReader]

    init(_ jobs: [SaveJob]) {
        self.jobs = jobs
        readers = jobs.compactMap { $0.reader as? PostgresReader }
    }

    private var address: ServerAddress { readers[0].server.address }

    func run() throws -> [SaveReceipt] {
        if let earlier = readers.lazy.compactMap({ $0.doubtfulCommit.withLock { $0 } }).first,
            try isCommitted(earlier)
        {
            return try receipts(for: earlier)
        }
        let connection = try Connection.open(address)
        let commit: Commit
        do { commit = try write(on: connection) } catch {
            connection.rollBack()
            throw error
        }
        do { try connection.run("COMMIT") } catch {
            if case .rejected = error as? DataError { throw error }
            guard try isCommitted(commit) else { throw error }
        }
        return try receipts(for: commit)
    }

    /// Does all but commit.
    private func write(on connection: Connection) throws -> Commit {
        try connection.begin(isReadOnly: false)
        // A save gives up on a lock after ten seconds, unless the administrator has set a limit.
        let start = try connection.texts(
            """
            SELECT CASE WHEN current_setting('transaction_read_only') = 'off' THEN txid_current() END,
                CASE WHEN current_setting('lock_timeout') = '0' THEN set_config('lock_timeout', '10s', true) END
            """)
        guard let transactionID = start.first?.first, !transactionID.isEmpty else {
            throw DataError.refused(
                tr(
                    "The server lets this user only read. It is a standby, or default_transaction_read_only is on"
                ))
        }
        try connection.run("SET CONSTRAINTS ALL DEFERRED")
        let batches = try readers.indices.flatMap {
            try WriteBatch.all(of: jobs[$0], tableIndex: $0, reader: readers[$0])
        }
        let commit = Commit(
            transactionID: transactionID,
            batches: try WriteSchedule.run(batches, of: jobs[0], on: connection),
            tables: zip(readers, jobs).map { ($0.summary.table, $1.table.edits) })
        try WorkProgress.checkCurrent()
        return commit
    }

    /// Asks on a new connection. If that cannot tell, the commit is kept in doubt, and no save is made until it can.
    private func isCommitted(_ commit: Commit) throws -> Bool {
        for reader in readers { reader.doubtfulCommit.withLock { $0 = commit } }
        let isCommitted: Bool
        do {
            isCommitted = try WorkProgress.$current.withValue(nil) { try ask(about: commit) }
        } catch {
            throw DataError.unknownOutcome(
                tr(
                    "The server did not answer the commit, so it is not known whether the changes were saved. %s",
                    error))
        }
        if !isCommitted { forgetDoubt() }
        return isCommitted
    }

    private func ask(about commit: Commit) throws -> Bool {
        let deadline = ContinuousClock.now + Self.patience
        let connection = try Connection.open(address, deadline: deadline)
        while .now < deadline {
            // Each question has a transaction of its own, so that it sees a commit that has just been made.
            try connection.begin(isReadOnly: true)
            defer { connection.rollBack() }
            // After a crash, a server may not have reached the number yet, or may have given it to another transaction.
            let status = try connection.rows(
                SQLStatement(
                    "SELECT CASE WHEN $1 < txid_current() THEN txid_status($1) END",
                    [commit.transactionID]))[0][0].text
            if status == "committed" {
                guard
                    try commit.batches.isEmpty
                        || commit.batches.contains(where: { try $0.isStored(on: connection) })
                else {
                    throw DataError.rowChanged(
                        tr("It reports a commit, but the rows are not as that left them"))
                }
                return true
            }
            guard status == "in progress" else { return false }
            try connection.run("SELECT pg_sleep(0.2)")
        }
        throw DataError.connection(tr("It is still working on it"))
    }

    private func forgetDoubt() {
        for reader in readers { reader.doubtfulCommit.withLock { $0 = nil } }
    }

    private func receipts(for commit: Commit) throws -> [SaveReceipt] {
        let indices = readers.map { reader in
            commit.tables.firstIndex { $0.name == reader.summary.table }
        }
        guard
            zip(jobs, indices).allSatisfy({ job, index in
                !job.table.edits.differs(from: index.map { commit.tables[$0].edits } ?? job.saved)
            })
        else {
            throw DataError.rowChanged(
                tr(
                    "The last save did reach the server. Undo the changes that you have made since and save again, or reload"
                ))
        }
        forgetDoubt()
        return zip(zip(readers, jobs), indices).map { table, index in
            let (reader, job) = table
            let writes = commit.batches.filter { $0.tableIndex == index }.flatMap(\.writes).sorted {
                $0.change.record.number < $1.change.record.number
            }
            var receipt = SaveReceipt(stamp: FileStamp(of: job.location))
            do {
                receipt.corrections = try Self.corrections(after: writes, to: job.table)
                var saved = job.table.edits
                saved.apply(receipt.corrections.map { .set(column: $0, $1) })
                try reader.pages.didSave(
                    saved, rows: writes.map { ($0.change.record, $0.change.before, $0.after) })
            } catch {
                // The changes are saved, and only the copy of them here has failed.
                receipt.needsReopening = true
            }
            return receipt
        }
    }

    /// Defaults, triggers and the columns' types all have their say in what is stored.
    private static func corrections(after writes: [RowWrite], to table: EditedTable) throws
        -> [ColumnID: [ValueRun]]
    {
        try WorkProgress.$current.withValue(nil) {
            var stored = StoredRecords(table.stored)
            var corrections: [ColumnID: [ValueRun]] = [:]
            for write in writes {
                for (column, now) in zip(table.columnIDs, write.after ?? []) {
                    let record = write.change.record
                    let old = try stored.field(of: write.change.record, column: column)
                    guard now != table.editedValue(of: record, column: column) ?? old else {
                        continue
                    }
                    corrections[column, default: []].append(
                        ValueRun(record, now == old ? nil : now))
                }
            }
            return corrections
        }
    }
}
