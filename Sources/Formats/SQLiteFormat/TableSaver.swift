import Glibc
import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Remembers what earlier saves did to one stored table, and keeps the pages that the next one will change.
final class TableSaver: Sendable {
    private struct State {
        /// The version of the database that the pages are known to fit.
        var stamp: FileStamp?
        /// The records that are in the database under another key than they were opened with, if any.
        var keys: [Int: [SQLValue]] = [:]
    }

    /// So many pages are kept as soon as they are edited.
    private static let eagerlyKeptPages = 200

    let shape: TableShape
    let pages: KeyedPages
    private let state: Mutex<State>

    init(_ pages: KeyedPages, shape: TableShape, stamp: FileStamp?) {
        self.pages = pages
        self.shape = shape
        state = Mutex(State(stamp: stamp))
    }

    /// With their keys at hand, edits find their rows whatever another program adds or removes.
    func preservePages(touchedBy edits: Edits) throws {
        let touched = pages(touchedBy: edits)
        guard touched.numberCount <= Self.eagerlyKeptPages else { return }
        _ = try keep(touched, progress: WorkProgress())
    }

    /// The keys under which records are in the database, where those differ from what was opened.
    var changedKeys: [Int: [SQLValue]] {
        get { state.withLock { $0.keys } }
        set { state.withLock { $0.keys = newValue } }
    }

    /// Whether no other program has written to the database since it was opened or saved.
    var isUnchanged: Bool {
        let stamp = FileStamp(of: pages.database.location)
        return state.withLock { $0.stamp?.isSameVersion(as: stamp) == true }
    }

    func willSave(_ job: SaveJob) throws {
        guard try keep(pages(touchedBy: job.table.edits), progress: job.progress) else {
            throw DataError.refused(
                tr("Another program changed the database before the keys of these rows were read"))
        }
    }

    func didSave(_ receipt: SaveReceipt) {
        state.withLock { $0.stamp = receipt.needsReopening ? nil : receipt.stamp }
    }

    private func pages(touchedBy edits: Edits) -> RangeSet<Int> {
        let stored = RangeSet(0..<RecordID.storedLimit)
        let present = edits.rows.allNumbers
        let numbers =
            edits.values.values.flatMap(\.numbers.ranges).filter {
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
        for (done, page) in wanted.ranges.joined().enumerated()
        where !pages.snapshot.holds(page: page) {
            try progress.report(done, of: 4 * count)
            guard isUnchanged, case let rows = try pages.rows(ofPage: page), isUnchanged else {
                return false
            }
            try pages.snapshot.keep(rows, asPage: page)
        }
        return true
    }
}
