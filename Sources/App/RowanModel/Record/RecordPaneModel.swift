import RowKit
import TableCore
import Translation

/// The one record that a session shows in full, beside its rows.
@MainActor
package final class RecordPaneModel {
    /// The kinds of address that a cell may open.
    package static let linkPolicy: AllowedLinks = AllowedLinks(schemes: ["http", "https", "mailto"])

    /// Sent when there is another presenter.
    package let changed: Event<Void> = Event()
    /// Nil if no record is selected.
    package private(set) var presenter: RecordPresenter?

    private unowned let session: TableSession
    private var shown: (record: RecordID, columns: [Column])?
    private var isStale = false
    private var reading: Job?

    init(session: TableSession) { self.session = session }

    var isWaiting: Bool { reading.isRunning }

    package func canStep(_ distance: Int) -> Bool { neighbour(distance) != nil }

    /// Selects the record that is so many places from the one on show.
    package func step(_ distance: Int) {
        neighbour(distance).map { session.select($0, at: .nearest) }
    }

    /// Has the next update read the record again.
    func invalidate() { isStale = true }

    func stop() { reading = nil }

    /// It makes one read at a time. When a slow one ends, it goes on to the record that is wanted then.
    func update() {
        guard session.showsPane, !isWaiting else { return }
        let table = session.table
        let wanted = currentRecord
        guard isStale || wanted != shown?.record || wanted != nil && table.columns != shown?.columns
        else { return }
        isStale = false
        guard let record = wanted, let row = table.row(of: record) else {
            return show(nil, of: wanted, in: table)
        }
        let origin = RecordPresenter.Origin(record: record, columns: table.columnIDs) {
            [weak session] in
            session?.set(Field($0), column: $1, of: record)
        }
        reading = Job(.interactive) { _ in
            try table.read(record)
        } onEnd: { [weak self] result in
            guard let self else { return }
            do {
                let presenter = RecordPresenter(
                    title: tr("Row %s", (row + 1).grouped), record: try result.get(),
                    table: session.openTable, origin: origin)
                session.notices.withdraw(.record)
                show(presenter, of: record, in: table)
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

    private func show(_ next: RecordPresenter?, of record: RecordID?, in table: any Table) {
        shown = record.map { ($0, table.columns) }
        presenter = next
        changed.send()
    }
}
