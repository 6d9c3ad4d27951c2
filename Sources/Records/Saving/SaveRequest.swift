import Translation

/// Where and how to save.
package struct SaveRequest: Sendable {
    package var destination: FileLocation
    /// What has to be there still. With none, whatever is there is replaced.
    package var expected: FileStamp?
    /// Whether `destination` is where the edits were last saved, or the file that was opened.
    package var isInPlace: Bool
    package var convertsToUTF8: Bool = false
    package var consents: Set<SideEffect> = []
    /// Called before each step, for tests to make it fail.
    var willPerform: @Sendable (FileReplacement.Step) throws -> Void = { _ in }

    package init(to destination: FileLocation, isInPlace: Bool, expecting expected: FileStamp?) {
        (self.destination, self.isInPlace, self.expected) = (destination, isInPlace, expected)
    }

    func requireUnchanged() throws {
        guard let expected, !expected.isSameVersion(as: FileStamp(of: destination)) else { return }
        throw RecordsError.changedOnDisk
    }
}

/// What a save did.
package struct SaveReceipt: Sendable {
    package internal(set) var stamp: FileStamp?
    package internal(set) var warnings: [String] = []
    /// Whether the file now holds more than the edits explain, and has to be opened again.
    package internal(set) var needsReopening: Bool = false
    var fingerprint: Fingerprint?
    /// The order of the records in the file, if that is not the table's.
    var fileOrder: IdentityOrder?
    /// By column, cells that the file holds otherwise than they were set: a database's keys, say.
    var corrections: [Int: [ValueRun]] = [:]
}

/// One save, as a format's reader is given it.
struct SaveJob: Sendable {
    let table: EditedTable
    /// What was on disk before.
    let saved: Edits
    let request: SaveRequest
    let progress: WorkProgress

    /// Puts a cell's place after the reason that it cannot be written.
    func about<Result>(_ record: RecordID, column: Int? = nil, _ work: () throws -> Result) throws
        -> Result
    {
        do {
            return try work()
        } catch let error as RecordsError {
            throw error.located(in: place(of: record, column: column))
        }
    }

    func place(of record: RecordID, column: Int?) -> String {
        let row =
            table.row(of: record).map { tr("row %s", ($0 + 1).grouped) }
            ?? tr("the deleted row %s", ((saved.rows.position(of: record.number) ?? 0) + 1).grouped)
        let name = column.flatMap(table.edits.columns.position).map {
            table.columns[$0].name.isEmpty
                ? tr(", column %s", $0 + 1) : ", “\(table.columns[$0].name.prefix(60))”"
        }
        return row + (name ?? "")
    }
}

extension Document {
    /// Writes the edits. `saved` are those that the last save wrote. If it throws, nothing on disk has changed.
    package func save(
        _ edits: Edits, since saved: Edits = Edits(), _ request: SaveRequest,
        progress: WorkProgress = WorkProgress()
    ) throws -> SaveReceipt {
        guard request.isInPlace || abilities.canSaveElsewhere else {
            throw RecordsError.refused(tr("This can only be saved where it is"))
        }
        try waitUntilCounted(progress: progress)
        var receipt = try reader.save(
            SaveJob(
                table: EditedTable(self, edits: edits), saved: saved, request: request,
                progress: progress))
        if format.kind != .sqlite, let fingerprint = Fingerprint(of: request.destination),
            receipt.stamp?.isSameVersion(as: FileStamp(of: request.destination)) == true
        {
            receipt.fingerprint = fingerprint
        }
        return receipt
    }
}
