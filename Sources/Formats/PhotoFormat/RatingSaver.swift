import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Saves photos' ratings to their sidecars. It never opens a picture for writing.
final class RatingSaver: Sendable {
    private typealias Change = (row: Int, old: Sidecar, new: Sidecar)

    /// By row, each sidecar as it was found and as it was last written, so that undoing restores it.
    private let written = Mutex<[Int: (found: Sidecar, last: Sidecar)]>([:])

    /// If one sidecar cannot be written, those before it are put back. The error names any that cannot be.
    func save(_ job: SaveJob, column: ColumnID, photos: [FileLocation], in folder: FileLocation)
        throws
        -> SaveReceipt
    {
        let namesakes = Namesakes(among: try folder.names())
        var stored = StoredRecords(job.table.stored)
        let changes = try job.table.edits.changedRecords(inColumn: column, since: job.saved).ranges
            .joined().map { row in
                try job.progress.checkCancellation()
                let record = RecordID(row: row)
                // Reading the row now has the reader remember it as it was.
                let old = try stored.field(of: record, column: column)
                return try job.about(record) {
                    try change(
                        row: row, of: photos[row],
                        sharesStem: namesakes.hasAny(photos[row]),
                        to: job.table.edits.value(of: record, column: column), stored: old)
                }
            }
        for (done, change) in changes.enumerated() {
            do {
                try job.progress.report(done, of: changes.count)
                try change.new.write(as: job.request, removesLeftovers: done == 0)
            } catch {
                try rollBack(changes[..<done], after: error, of: job.request)
                throw error
            }
        }
        remember(changes)
        return SaveReceipt(stamp: FileStamp(of: job.request.destination))
    }

    private func rollBack(
        _ changes: ArraySlice<Change>, after cause: any Error, of request: SaveRequest
    ) throws {
        let plain = SaveRequest(to: request.destination, isInPlace: true, expecting: nil)
        var stuck: [Change] = []
        var obstacle: (any Error)?
        for change in changes {
            do { try change.old.write(as: plain) } catch {
                stuck.append(change)
                obstacle = obstacle ?? error
            }
        }
        guard let obstacle else { return }
        remember(stuck)
        throw DataError.unknownOutcome(
            trn(
                "The save ended halfway: %s. %s rating was written and could not be taken back, in %s: %s",
                "The save ended halfway: %s. %s ratings were written and could not be taken back, such as that in %s: %s",
                count: stuck.count, cause, stuck.count.grouped, stuck[0].new.location.name, obstacle
            ))
    }

    /// Notes sidecars that hold their new ratings now, so that a save after an undo can restore them.
    private func remember(_ changes: [Change]) {
        written.withLock { written in
            for (row, old, new) in changes {
                written[row] = (
                    written[row].flatMap { $0.last == old ? $0.found : nil } ?? old, new
                )
            }
        }
    }

    private func change(
        row: Int, of photo: FileLocation, sharesStem: Bool, to field: Field?, stored: Field
    ) throws -> Change {
        let locations = Sidecar.locations(for: photo, sharesStem: sharesStem)
        let old = try Sidecar(at: locations.first { $0.status != nil } ?? locations[0])
        if field == nil, let past = written.withLock({ $0[row] }), past.last == old {
            return (row, old, past.found)
        }
        let text = String((field ?? stored).text.trimmed)
        guard
            text.isEmpty || text == "-1"
                || text.first != "." && text.allSatisfy({ $0.isNumber || $0 == "." })
                    && Double(text).map((0...5).contains) == true
        else {
            throw DataError.refused(
                tr("A rating is a number from 0 to 5, not “%s”", text.prefix(40)))
        }
        var new = old
        new.bytes = XMP.setting(rating: text.isEmpty ? "0" : text, in: old.bytes)
        guard new.bytes != nil else {
            throw DataError.refused(
                tr("%s is not valid XMP, and is left as it is", old.location.name))
        }
        return (row, old, new)
    }
}
