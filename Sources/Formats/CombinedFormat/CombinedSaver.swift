import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Saves a combined table's edits into the files that they belong to, one file after another.
final class CombinedSaver: Sendable {
    /// By a file's index, what it holds since its last save.
    private let saved = Mutex<[Int: (edits: Edits, stamp: FileStamp?)]>([:])

    func abilities(of table: CombinedTable) -> EditAbilities {
        let columns = table.combined.columns.indices
        let pathColumns = columns.dropFirst(table.combined.cellColumnCount).map(
            ColumnID.init(place:))
        let reason = tr("This column comes from the file's name. Export the table to change it")
        var abilities = EditAbilities(
            lockedColumns: Dictionary(uniqueKeysWithValues: pathColumns.map { ($0, reason) }),
            hasNulls: table.hasNulls
        )
        .refusing(
            [.moveRows],
            because: tr("Each row stays in its own file. Export the table to reorder it"))
        abilities.check = { edited in
            guard
                pathColumns.allSatisfy({
                    edited.place(of: $0) != nil && edited.edits.names[$0] == nil
                })
            else { throw DataError.refused(reason) }
            guard OrderDifference.moved(to: edited.edits.columns).isEmpty else {
                throw DataError.refused(
                    tr("Each file keeps its own order of columns. Export the table to reorder them")
                )
            }
        }
        return abilities
    }

    /// It throws if no file has been written. Otherwise the receipt says what is left.
    func save(_ job: SaveJob, of table: CombinedTable) throws -> SaveReceipt {
        try abilities(of: table).check(job.table)
        let records = MemberEdits.records(of: job.table, in: table)
        var notes: [(finding: Finding, name: String)] = []
        // Whatever can be told beforehand is refused before any file is written.
        let pending = try table.members.indices.compactMap { index -> (index: Int, edits: Edits)? in
            let member = table.members[index]
            return try Self.naming(member) {
                let own = try MemberEdits(
                    job.table, records: records[index], ofMember: index, in: table)
                let edits = own.edits
                let last = state(ofMember: index, in: table)
                guard edits.differs(from: last.edits) else { return nil }
                guard member.source.format.saving == .bySplicing else {
                    throw DataError.refused(
                        tr(
                            "Among other files, Rowan does not change %s. Export the table instead",
                            member.source.format.name))
                }
                try own.check(convertsToUTF8: job.request.convertsToUTF8)
                if own.respelledCount > 1 {
                    notes.append(
                        (
                            Finding(
                                .note, tr("Numbers and dates are saved in the file's own spelling")),
                            member.file.path
                        ))
                }
                guard last.stamp?.isSameVersion(as: FileStamp(of: member.file.location)) == true
                else { throw DataError.refused("\(DataError.changedOnDisk)") }
                return (index, edits)
            }
        }
        var receipt = SaveReceipt()

        for (done, (index, edits)) in pending.enumerated() {
            let member = table.members[index]
            do {
                notes += try Self.naming(member) {
                    try save(
                        edits, toMember: index, of: table, for: job,
                        progress: job.progress.part(done, of: pending.count))
                }
                .map { ($0, member.file.path) }
            } catch let error as DataError where done > 0 {
                let left = pending[done...].map(\.index)
                let message = tr(
                    "Saved %s, but not %s. %s",
                    pending[..<done].map { table.members[$0.index].file.path }.listed(),
                    left.map { table.members[$0].file.path }.listed(), error)
                receipt.shortfall = SaveReceipt.Shortfall(
                    saved: Self.edits(of: job, records: records, without: Set(left), in: table),
                    reason: message, cause: error)
                break
            }
        }
        receipt.warnings = Finding.gathered(notes)
        receipt.fingerprint = try Fingerprint(
            ofFiles: table.members.indices.map {
                (table.members[$0].file.path, state(ofMember: $0, in: table).stamp)
            })
        // A file that has come meanwhile leaves the old stamp, and so is still noticed.
        let isAsKnown = FileStamp(of: job.location)
        let listed = try? MemberFile.all(
            in: SourceInput(.folder(job.location), at: job.location, options: job.options))
        receipt.stamp =
            try listed.map { try Fingerprint(ofFiles: $0.map { ($0.path, $0.stamp) }) }
            == receipt.fingerprint ? isAsKnown : FileStamp(text: "changed")
        if receipt.shortfall == nil { receipt.corrections = Self.pathCells(of: records, in: table) }
        return receipt
    }

    private func state(ofMember index: Int, in table: CombinedTable) -> (
        edits: Edits, stamp: FileStamp?
    ) {
        saved.withLock { $0[index] } ?? (Edits(), table.members[index].file.stamp)
    }

    private func save(
        _ edits: Edits, toMember index: Int, of table: CombinedTable, for job: SaveJob,
        progress: WorkProgress
    ) throws -> [Finding] {
        let source = table.members[index].source
        let last = state(ofMember: index, in: table)
        var request = job.request
        request.destination = source.location
        request.expected = last.stamp
        let edited = source.table(with: edits)
        let own = SaveJob(
            reader: source.reader, origin: source.origin, location: source.location,
            options: source.options,
            table: edited.withNamesInRepeatedHeaders, saved: last.edits, request: request,
            progress: progress
        ) {
            try source.formats.open(
                SourceInput(Origin(source.location), at: source.location, options: $0)
            ).reader
        }
        guard let writer = source.reader as? any RecordWriter else {
            throw DataError.refused(source.readOnlyReason)
        }
        let untrue = try UntrueTotals(in: edited, progress: progress.part(0, 0))
        let receipt = try writer.save(own)
        saved.withLock { $0[index] = (edits, receipt.stamp) }
        return receipt.warnings + (untrue.map { [$0.finding] } ?? [])
    }

    /// What the columns that come from the paths now say of the new records.
    private static func pathCells(of records: [[Range<Int>]], in table: CombinedTable) -> [ColumnID:
        [ValueRun]]
    {
        var cells: [ColumnID: [ValueRun]] = [:]
        for (runs, mapping) in zip(records, table.combined.mappings) {
            for run in runs where RecordID(number: run.lowerBound).storedRow == nil {
                for (place, text) in zip(table.combined.cellColumnCount..., mapping.constants) {
                    cells[ColumnID(place: place), default: []].append(ValueRun(run, Field(text)))
                }
            }
        }
        return cells.mapValues { $0.sorted { $0.numbers.lowerBound < $1.numbers.lowerBound } }
    }

    private static func naming<Result>(_ member: Member, _ work: () throws -> Result) throws
        -> Result
    {
        do { return try work() } catch let error as DataError {
            switch error {
            case .cancelled, .refused, .unencodable, .sideEffect, .rejected:
                throw error.located(in: member.file.path)
            default: throw DataError.refused("\(error)").located(in: member.file.path)
            }
        }
    }

    /// What the files hold, if those that are `left` still have the rows and the cells of the last save.
    private static func edits(
        of job: SaveJob, records: [[Range<Int>]], without left: Set<Int>, in table: CombinedTable
    ) -> Edits {
        let old = MemberEdits.records(of: job.table.withEdits(job.saved), in: table)
        let held = table.members.indices.flatMap { left.contains($0) ? old[$0] : records[$0] }
        let written = RangeSet(
            table.members.indices.filter { !left.contains($0) }.flatMap { records[$0] })
        var edits = job.saved
        edits.apply([.arrangeRows(IdentityOrder(held + [table.rowCount..<RecordID.storedLimit]))])
        for column in job.table.edits.editedColumns(since: job.saved) {
            var patch = ValueRuns()
            for range in written.ranges {
                job.table.edits.values(in: column).forEach(in: range) { patch.append($0, $1) }
            }
            edits.apply([.patch(column: column, patch)])
        }
        return edits
    }
}
