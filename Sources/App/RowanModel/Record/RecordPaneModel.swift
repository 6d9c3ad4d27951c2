import RowKit
import RowanTables
import Translation

/// The one record that a session shows in full, beside its rows.
@MainActor
package final class RecordPaneModel {
    /// The kinds of address that a cell may open.
    package static let linkPolicy: AllowedLinks = AllowedLinks(schemes: ["http", "https", "mailto"])

    /// Sent when there is another presenter, with whether that is of another record.
    package let changed: Event<Bool> = Event()
    /// Nil if no record is selected.
    package private(set) var presenter: RecordPresenter?

    private unowned let session: TableSession
    private var shown: (record: RecordID, columns: [Column])?
    private var isStale = false
    private var reading: Job?
    private var counting: Job?

    init(session: TableSession) { self.session = session }

    var isWaiting: Bool { reading.isRunning }

    package func canStep(_ distance: Int) -> Bool { neighbour(distance) != nil }

    /// Selects the record that is so many places from the one on show.
    package func step(_ distance: Int) {
        neighbour(distance).map { session.navigator.select($0, at: .nearest) }
    }

    /// Has the next update read the record again.
    func invalidate() { isStale = true }

    /// Whether the rows that refer to the record are still being counted.
    var isCounting: Bool { counting.isRunning }

    /// The next update counts again.
    func stopCounting() {
        if isCounting { invalidate() }
        counting = nil
    }

    func stop() {
        reading = nil
        counting = nil
    }

    /// It makes one read at a time. When a slow one ends, it goes on to the record that is wanted then.
    func update() {
        guard session.showsPane, !isWaiting else { return }
        let table = session.table
        let wanted = currentRecord
        guard isStale || wanted != shown?.record || wanted != nil && table.columns != shown?.columns
        else { return }
        isStale = false
        counting = nil
        guard let record = wanted, let row = session.navigator.rowNumber(of: record) else {
            return show(nil, of: wanted, in: table)
        }
        let origin = RecordPresenter.Origin(record: record, columns: table.columnIDs) {
            [weak session] in
            session?.editor.set(Field($0), column: $1, of: record)
        }
        let follower = table.stored.capability((any KeyFollowing).self)
        reading = Job(.interactive) { _ in
            var details = RecordDetails(try table.read(record), follower: follower)
            details.formulas = table.formulas(of: record)
            return details
        } onEnd: { [weak self] result in
            guard let self else { return }
            do {
                let presenter = RecordPresenter(
                    title: tr("Row %s", (row + 1).grouped), details: try result.get(),
                    table: session.openTable, tab: session.tab, origin: origin,
                    references: shown?.record == record ? self.presenter?.references ?? [] : [])
                session.notices.withdraw(.record)
                show(presenter, of: record, in: table, countingWith: follower)
            } catch {
                session.notices.report(error, as: .record, tr("The record cannot be read"))
                show(nil, of: record, in: table)
            }
            update()
        }
        reading?.waitBriefly(milliseconds: 20)
    }

    /// The one selected record, or among several the one under the cursor.
    private var currentRecord: RecordID? {
        let selection = session.rows.selection
        return selection.count > 1 ? session.rows.cursorItem ?? selection.first : selection.first
    }

    private func neighbour(_ distance: Int) -> RecordID? {
        currentRecord.flatMap { session.rows.item(distance, after: $0) }
    }

    private func show(
        _ next: RecordPresenter?, of record: RecordID?, in table: any Table,
        countingWith follower: (any KeyFollowing)? = nil
    ) {
        let isOtherRecord = shown?.record != record
        shown = record.map { ($0, table.columns) }
        presenter = next
        // Without an index, counting may take far longer than reading the record.
        if let follower, let fields = next?.details.record, let name = session.openTable.name {
            var isLate = false
            counting = Job { _ in
                try follower.references(to: fields, of: name)
            } onEnd: { [weak self] result in
                self?.presenter?.references = (try? result.get()) ?? []
                if isLate { self?.changed.send(false) }
            }
            counting?.waitBriefly(milliseconds: 10)
            isLate = true
        }
        changed.send(isOtherRecord)
    }
}
