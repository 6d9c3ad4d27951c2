import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// Saves the edits to some tables of one database in one transaction.
struct DatabaseSave {
    private let tables: [(saver: TableSaver, job: SaveJob)]

    /// There must be at least one table, and all the jobs must have the same request.
    init(_ tables: [(saver: TableSaver, job: SaveJob)]) {
        self.tables = tables
    }

    private var request: SaveRequest { tables[0].job.request }
    private var database: Database { tables[0].saver.pages.database }

    /// Returns a receipt for each table, in order.
    func run() throws -> [SaveReceipt] {
        try request.requireUnchanged()
        for (saver, job) in tables { try saver.willSave(job) }
        let copy = request.isInPlace ? nil : try makeCopy()
        let wereUnchanged = tables.map(\.saver.isUnchanged)
        var receipts = try write(to: copy)
        let stamp = FileStamp(of: request.destination)
        for index in tables.indices {
            receipts[index].stamp = stamp
            if !wereUnchanged[index] { receipts[index].needsReopening = true }
            tables[index].saver.didSave(receipts[index])
        }
        return receipts
    }

    /// Copies the database to a temporary file beside the destination.
    private func makeCopy() throws -> FileReplacement {
        let destination = request.destination
        guard !destination.isStandardInput else {
            throw DataError.refused(tr("A database cannot be written to a pipe"))
        }
        // SQLite would replay the old database's log into the new one.
        let hasLog = ["-wal", "-journal"].contains {
            (destination.resolved ?? destination).addingSuffix($0).status?.st_size ?? 0 > 0
        }
        guard !hasLog else {
            throw DataError.refused(tr("The database that is there is in use, or was not closed"))
        }
        let copy = try FileReplacement(
            request, permissions: (database.location.status?.st_mode ?? 0o666) & 0o666 | 0o600)
        try database.readSnapshot {
            try Connection(copy.temporary, access: .readWrite).copy(
                from: $0, progress: tables[0].job.progress)
        }
        return copy
    }

    /// Writes to the copy, or without one to the database itself.
    private func write(to copy: FileReplacement?) throws -> [SaveReceipt] {
        // However this ends, reading must go by the keys that are then in the database.
        defer {
            for (saver, _) in tables {
                saver.pages.snapshot.newKeys = Set(saver.changedKeys.values)
            }
        }
        var (receipts, keys) = try commit(to: copy?.temporary ?? database.location)
        if let copy {
            receipts[0].warnings += try copy.commit().warnings.map { Finding(.doubt, $0) }
            let saved = try Database(request.destination)
            for (saver, _) in tables { saver.pages.database = saved }
        }
        for (table, keys) in zip(tables, keys) { table.saver.changedKeys = keys }
        return receipts
    }

    /// The connection is closed, and anything not committed rolled back, when this returns.
    private func commit(to location: FileLocation) throws -> ([SaveReceipt], [[Int: [SQLValue]]]) {
        let enforcesKeys = tables.allSatisfy { $0.saver.shape.enforcesKeys || !$0.job.hasChanges }
        let connection = try Connection(location, access: .readWrite)
        try connection.run(
            "PRAGMA foreign_keys = \(enforcesKeys); BEGIN IMMEDIATE; PRAGMA defer_foreign_keys = ON"
        )
        if request.isInPlace { try request.requireUnchanged() }
        let writes = tables.map {
            TableWrite($0.job, saver: $0.saver, connection: connection, enforcesKeys: enforcesKeys)
        }
        // The writes hold the connection, so it must let go of them again.
        defer { connection.observeRows { _, _ in } }
        connection.observeRows { table, rowID in
            writes.first { $0.shape.table.name == table }?.rowDidChange(rowID)
        }

        // A row that refers to another is deleted or changed before that one, and inserted after it.
        let childrenFirst = Self.orderedChildrenFirst(writes)
        for write in childrenFirst { try write.deleteAndUpdateRows() }
        for write in childrenFirst.reversed() { try write.insertRows() }
        for write in writes { try write.writeNewColumns() }
        for write in writes { try write.requireParents() }

        let hasIndirectChanges =
            connection.totalChanges > writes.reduce(0) { $0 + $1.directChanges }
        let receipts = try writes.map { try $0.finish(hasIndirectChanges: hasIndirectChanges) }
        for (table, write) in zip(tables, writes) {
            table.saver.pages.snapshot.newKeys.formUnion(write.keys.values)
        }
        try connection.commit()
        return (receipts, writes.map(\.keys))
    }

    /// Tables that refer to each other in a circle keep the order that they were given in.
    private static func orderedChildrenFirst(_ writes: [TableWrite]) -> [TableWrite] {
        var remaining = writes
        return writes.map { _ in
            let childless = remaining.firstIndex { parent in
                !remaining.contains {
                    $0 !== parent && $0.shape.refers(to: parent.shape.table.name)
                }
            }
            return remaining.remove(at: childless ?? 0)
        }
    }
}

extension SaveJob {
    fileprivate var hasChanges: Bool { table.edits.differs(from: saved) }
}
