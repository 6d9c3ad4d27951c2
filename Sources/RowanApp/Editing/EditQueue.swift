import Records
import RowKitGtk
import Translation

/// What an edit is made to: the table, and where the user was on asking for it.
struct EditTarget: Sendable {
    let table: EditedTable
    let place: EditPlace
    let progress: WorkProgress

    /// With all the records of a query in the place, once they have been counted and found.
    func covering(_ query: Query?) throws -> EditTarget {
        guard let query else { return self }
        let whole = try table.whenCounted(progress: progress.part(0, 0.2))
        let records = try whole.records(shownBy: query, progress: progress.part(0.2, 0.4))
        return EditTarget(
            table: whole, place: EditPlace(records: records, column: place.column),
            progress: progress.part(0.4, 1))
    }
}

/// Makes edits, undos and redos one after another, off the main thread. Nearly all end within the frame.
@MainActor
final class EditQueue {
    private typealias Change =
        @Sendable (inout EditHistory, EditedTable, WorkProgress) throws -> EditPlace?

    private static let activity = tr("Editing")

    /// Called with where the user should be after a step.
    var onMove: (EditPlace) -> Void = { _ in }
    var willSetCell: (RecordID) -> Void = { _ in }
    private let file: OpenDocument
    private let feedback: Feedback
    private var waiting: [(change: Change, then: () -> Void)] = []
    private var running: RepeatingTimer?

    init(file: OpenDocument, feedback: Feedback) {
        (self.file, self.feedback) = (file, feedback)
    }

    var isBusy: Bool { running != nil }

    /// `place` is worked out with the command, since a large selection takes time.
    func perform(
        at place: @escaping @Sendable () -> EditPlace,
        _ make: @escaping @Sendable (EditTarget) throws -> EditCommand,
        then: @escaping () -> Void = {}
    ) {
        guard !file.isReadOnly else {
            return explainRefusal { try file.abilities.require(.setCells) }
        }
        add(then: then) { history, table, progress in
            let place = place()
            let command = try make(EditTarget(table: table, place: place, progress: progress))
            let next = history.perform(command, at: place)
            return !command.isEmpty && (command.selection != nil || command.column != nil)
                ? next : nil
        }
    }

    func undo() {
        var title: String?
        whenIdle { [file] in title = file.history.undoTitle }
        add(
            then: { [self] in announce(title.map { tr("Undone: %s", $0) }) },
            { history, _, _ in history.undo() })
    }

    func redo() {
        var title: String?
        whenIdle { [file] in title = file.history.redoTitle }
        add(then: { [self] in announce(title) }, { history, _, _ in history.redo() })
    }

    func noteSave(of edits: Edits, receipt: SaveReceipt, then: @escaping () -> Void) {
        add(then: then) { history, _, _ in
            history.didSave(edits, receipt: receipt)
            return nil
        }
    }

    /// Calls `action` once the steps asked for so far have ended.
    func whenIdle(_ action: @escaping () -> Void) {
        guard isBusy else { return action() }
        add(then: action) { _, _, _ in nil }
    }

    /// Runs `attempt`, and tells the user if it throws.
    func explainRefusal(_ attempt: () throws -> Void) {
        do { try attempt() } catch { feedback.report(error, as: Feedback.editFailure) }
    }

    /// The step may have been out of view.
    private func announce(_ step: String?) {
        if let step { feedback.statusBar.position.text = step }
    }

    private func add(then: @escaping () -> Void = {}, _ change: @escaping Change) {
        waiting.append((change, then))
        runNext()
    }

    private func runNext() {
        guard !isBusy, !waiting.isEmpty else { return }
        let ((change, then), progress) = (waiting.removeFirst(), WorkProgress())
        running = RepeatingTimer(every: 120) { [feedback] in
            feedback.statusBar.showProgress(
                Self.activity, fraction: progress.fraction, cancel: progress.cancel)
        }
        let finish: @MainActor (Result<(EditHistory, EditPlace?), any Error>) -> Void = {
            [weak self] result in
            guard let self, !feedback.statusBar.isDestroyed else { return }
            running = nil
            feedback.statusBar.hideProgress(Self.activity)
            explainRefusal {
                let (history, place) = try result.get()
                feedback.withdraw(Feedback.editFailure)
                file.adopt(history)
                place.map(onMove)
                then()
            }
            runNext()
        }
        BriefWait.run(
            milliseconds: 40,
            { [history = file.history, table = file.table] in
                var next = history
                let place = try change(&next, table, progress)
                return (next, place)
            }, late: finish
        ).map(finish)
    }
}

extension EditQueue {
    func set(_ field: Field, column: Int, of record: RecordID) {
        willSetCell(record)
        let place = EditPlace(records: RangeSet(record), column: column)
        perform(
            at: { place }, { try $0.table.setting(field, column: column, of: $0.place.records) })
    }
}
