import RowanExecution
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// The list of the steps that have led to a tab's table. Changing one runs the later ones again.
@MainActor
package final class StepsModel {
    package struct Line: Equatable, Sendable {
        package let title: String
        /// What it did beside what it did last time, or why it did not run.
        package let detail: String
        /// What it left out, or did besides.
        package let remark: String
        package let isOn: Bool
        package let hasFailed: Bool
    }

    private typealias Listing = (stages: [Stage], lines: [Line])

    package let changed: Event<Void> = Event()
    package private(set) var lines: [Line] = []
    package var isShown: Bool = false {
        didSet {
            update()
            tab.changed.send()
        }
    }
    /// The work on the tab's recipe that is under way.
    var job: Job?
    private unowned let tab: TabModel
    private let listing: LiveResult<Listing>

    init(tab: TabModel) {
        self.tab = tab
        listing = LiveResult(tr("Listing the steps"), in: tab.tasks, stopsOnEscape: false)
    }

    /// A pivot, a query and a comparison take no steps of their own.
    package var isAvailable: Bool { tab.subject.model == nil }
    /// Whether the lines may not be those of the table as it is now.
    package var isWaiting: Bool {
        listing.isWaiting || job.isRunning || tab.session?.openTable.edits.isBusy == true
    }
    /// What the steps start from.
    package var sourceTitle: String {
        guard let origin = tab.session?.openTable.origin else { return "" }
        let files = origin.reader.capability((any FileCombining).self)?.files.count
        return [
            origin.location == .untitled ? origin.summary.title : origin.location.title,
            files?.counting(.files), origin.stored.recordCount.counting(.rows),
        ]
        .compactMap { $0 }.joined(separator: ", ")
    }

    package func toggle(_ index: Int) {
        set(index, isOff: lines.dropFirst(index).first?.isOn == true)
    }

    func set(_ index: Int, isOff: Bool) {
        rearrange(from: index) { stages in
            for step in stages[0].indices { stages[0][step].isOff = isOff }
        }
    }

    package func remove(_ index: Int) {
        rearrange(from: index, undoable: tr("Removed a step")) { $0.removeFirst() }
    }

    /// Moves a step one place down, or with -1 up.
    package func move(_ index: Int, by distance: Int) {
        guard lines.indices.contains(index + distance) else { return }
        rearrange(from: min(index, index + distance)) { $0.swapAt(0, 1) }
    }

    /// Shows the table as a step left it, in a tab of its own.
    package func view(_ index: Int) {
        guard let stage = stage(at: index) else { return }
        tab.offshoots.showCopy(
            tr("After step %s", index + 1),
            explanation: tr("This is the table as it was after one of its steps")
        ) {
            try TableSource(
                derived: TableCopy(
                    of: stage.after.whenCounted(progress: WorkProgress.current ?? WorkProgress())
                        .onlyRecords), title: tr("Earlier table"))
        }
    }

    /// The form of a step, with its choices as they were made. Nil for a step that has none, which the user is told.
    package func change(_ index: Int) -> ProposalModel? {
        guard let session = tab.session, let stage = stage(at: index) else { return nil }
        do {
            guard stage.note.state != .waiting else {
                throw DataError.refused(tr("Mend the step that has stopped first"))
            }
            guard
                let step = try stage.step
                    ?? stage.note.stored.map(StepCoder(for: stage.before).decode),
                let makeForm = ProposalModel.formMaker(for: step)
            else {
                throw DataError.refused(
                    tr("This step has no choices. Remove it, or change the cells in the table"))
            }
            return ProposalModel(changing: step, on: stage.before, in: session, makeForm: makeForm)
            { [weak self] new in
                self?.rearrange(from: index) { stages in
                    let count = stages[0].last?.count
                    stages[0] = [try StepCoder(for: stage.before).encode(new)]
                    stages[0][0].count = count
                }
            }
        } catch { session.notices.report(error, as: .editing, tr("The step cannot be changed")) }
        return nil
    }

    /// Call it whenever the tab's table may have changed.
    func update() {
        guard isShown, let table = tab.session?.openTable else {
            listing.forget()
            lines = []
            return changed.send()
        }
        listing.follow([ObjectIdentifier(table), table.history.revision], patience: 20) {
            [run = table.run] _ in
            let stages = try run.stages()
            return (stages, stages.map(Self.line))
        } onEnd: { [weak self] result in
            self?.lines = (try? result.get().lines) ?? []
            self?.changed.send()
        }
        changed.send()
    }

    /// Takes back the step that made the table of another.
    func removeLast() { rearrange(from: nil) { $0.removeFirst() } }

    /// Takes a step whose result is a table of its own. A working copy goes on with that, and any other table gets a new tab for it.
    func take(_ proposal: Proposal, madeBy step: ScopedStep) {
        guard let session = tab.session else { return }
        let make: @Sendable () throws -> StepRun = { [run = session.openTable.run] in
            var next = try run.onWorkingCopy()
            try next.take(proposal, madeBy: step)
            next.settle()
            return next
        }
        guard !session.document.isWorkingCopy else {
            return replace(in: session.document, with: make)
        }
        job = tab.tasks.start(tr("Opening"), priority: .interactive) { _ in
            try make()
        } onEnd: { [weak tab] result in
            tab?.opener.explainingFailure {
                let run = try result.get()
                tab?.window?.addTab { $0.recipes.show(run) }
            }
        }
    }

    private func stage(at index: Int) -> Stage? {
        isWaiting ? nil : listing.value?.stages.dropFirst(index).first
    }

    private nonisolated static func line(for stage: Stage) -> Line {
        let note = stage.note
        let detail =
            switch note.state {
            case .done: StepNote.countText(stage.count, last: note.stored?.count)
            case .off: tr("Switched off")
            case .failed(let reason): reason
            case .waiting: tr("Not run")
            }
        return Line(
            title: stage.title, detail: detail,
            remark: note.findings.filter { !$0.isNote }.sentences, isOn: note.state != .off,
            hasFailed: note.state == .failed(detail))
    }

    private func replace(
        in document: OpenDocument, with make: @escaping @Sendable () throws -> StepRun,
        then: @escaping () -> Void = {}
    ) {
        document.replaceTables(for: tab) {
            let run = try make()
            return [OpenedSource(source: run.last.source, run: run)]
        } then: { [weak document] in
            guard let document, let run = document.tables.first?.run else { return }
            document.recipe.hasUnsavedSteps = true
            document.recipe.report(on: run)
            document.editsDidChange()
            then()
        }
    }

    /// Takes back the steps from one on, or for nil the last, and runs what `change` makes of their stored forms.
    private func rearrange(
        from index: Int?, undoable message: String? = nil,
        _ change: @escaping @Sendable (inout [[StoredStep]]) throws -> Void
    ) {
        guard let session = tab.session, !isWaiting, !tab.isWaiting else { return }
        session.cells.finish()
        let table = session.openTable
        let keeper = session.document.recipe
        let run = table.run
        let revision = table.history.revision
        // Until a recipe has run to its end, all its steps are checked again before any runs.
        guard keeper.unfinished == nil else {
            return keeper.runAgain(change: { recipe in
                var tail = recipe.steps.dropFirst(index ?? max(recipe.steps.count - 1, 0)).map {
                    [$0]
                }
                let kept = recipe.steps.dropLast(tail.count)
                if !tail.isEmpty, (try? change(&tail)) != nil {
                    recipe.steps = Array(kept) + tail.flatMap { $0 }
                }
            })
        }
        job = tab.tasks.start(tr("Running the steps")) { progress in
            let stages = try run.stages()
            // A step that has stopped holds up the later ones, which therefore have to be tried again with it.
            let wanted = index ?? stages.count - 1
            let first = min(
                stages.firstIndex { if case .failed = $0.note.state { true } else { false } }
                    ?? wanted, wanted)
            guard stages.indices.contains(wanted) else { return run }
            var next = try run.rewound(toBefore: stages[first])
            let stored = try stages[first...].map {
                try run.storedSteps(of: [$0], hasCounts: false, progress: progress.part(0, 0.1))
            }
            var tail = Array(stored.dropFirst(wanted - first))
            try change(&tail)
            try next.replay(
                Array((stored.prefix(wanted - first) + tail).joined()),
                progress: progress.part(0.1, 1))
            if next.last.source.isWorkingCopy { next.settle() }
            return next
        } onEnd: { [weak self, weak session] result in
            guard let self, let session, session.tab != nil else { return }
            session.editor.explainRefusal {
                guard table.history.revision == revision, !table.edits.isBusy else {
                    throw DataError.refused(tr("The table was edited meanwhile"))
                }
                self.adopt(try result.get(), in: session) { [weak self] in
                    guard let message, let now = self?.tab.session else { return }
                    now.toast.show(message, button: tr("Undo")) { [weak now] in
                        now.map { self?.adopt(run, in: $0) }
                    }
                }
            }
        }
        changed.send()
    }

    private func adopt(_ run: StepRun, in session: TableSession, then: @escaping () -> Void = {}) {
        let table = session.openTable
        guard run.last.source === table.source else {
            return replace(in: session.document, with: { run }, then: then)
        }
        let views = session.document.sessions.filter { $0.openTable === table }.map {
            ($0, $0.state.following(from: table.table, to: run.table))
        }
        table.earlierParts = run.parts.dropLast()
        table.adopt(run.last.history)
        for (session, state) in views { session.change { $0 = state } }
        session.document.recipe.report(on: run)
        then()
    }
}
