import Documents
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// What a document knows of its recipe. It runs the document's steps again when the source is read afresh.
@MainActor
final class RecipeKeeper {
    /// Where the recipe was read from, or last saved.
    var file: FileLocation?
    /// For a working copy, whether its steps have changed since then.
    var hasUnsavedSteps = true
    /// How the table was shown then.
    var savedView: RecipeView?
    /// The recipe while it does not fit its source. Its view, and the columns that it knew, must not be lost meanwhile.
    private(set) var unfinished: Recipe?
    private unowned let document: OpenDocument
    private var watcher: StampPoller?
    private var seenStamp: FileStamp?

    init(document: OpenDocument) { self.document = document }

    /// Nil unless the document is a working copy.
    var title: String? {
        guard document.isWorkingCopy else { return nil }
        return file?.title ?? tr("%s, reshaped", document.version.location.title)
    }

    /// Whether reading the source afresh keeps the steps. It does unless they may have been saved into it.
    var canRunAgain: Bool {
        guard let table = document.tables.first, table.origin.stamp != nil else { return false }
        return document.isWorkingCopy
            || document.format.saving == .inMembers && table.history.saved.isEmpty
                && table.earlierParts.isEmpty && !table.history.notes.isEmpty
    }

    func stop() { watcher = nil }

    /// Takes note of a run that the document shows, and says what stopped it or needs a look.
    func didRun(_ result: RecipeRun) {
        unfinished = result.failure == nil ? nil : result.recipe
        follow(result.run.origin)
        guard let (step, error) = result.failure else {
            return report(on: result.run, besides: result.findings.filter { $0.kind == .note })
        }
        var actions = FileCommands.actions(for: error)
        if let missing = error as? MissingColumn {
            // The folder's own message would offer the same name a second time.
            for session in document.sessions where missing.isPartial {
                session.notices.withdraw(.files)
            }
            if let likely = missing.likely {
                actions.append(
                    Notice.Action(tr("Use “%s”", likely.shortened(to: 30))) { [weak self] _ in
                        self?.accept(ColumnAlias(missing.name, other: likely))
                    })
            }
            if missing.newNames.contains(where: { $0 != missing.likely }) {
                let question = ListQuestion(
                    title: tr("What Is “%s” Called Now?", missing.name.shortened(to: 40)),
                    items: missing.newNames.map { .init(text: $0, detail: "") },
                    button: tr("_Use It"))
                actions.append(
                    Notice.Action(tr("Choose a Column…"), withdraws: false) { [weak self] tab in
                        tab.host?.ask(question) {
                            self?.accept(ColumnAlias(missing.name, other: missing.newNames[$0]))
                        }
                    })
            }
        }
        if let step, actions.isEmpty {
            actions.append(
                Notice.Action(tr("Skip This Step")) { $0.steps.set(step - 1, isOff: true) })
        }
        if step == nil {
            actions.append(
                Notice.Action(tr("Drop the View")) { [weak self] _ in self?.unfinished = nil })
        }
        let subject =
            step.map { tr("The recipe has stopped at step %s, so this is not its result", $0) }
            ?? tr("The recipe's filters, pivots and charts are not shown")
        document.notices.post(.steps, "\(subject). \(error).", as: .error, actions: actions)
    }

    /// Says what stopped some steps that were run again, or what they have left out.
    func report(on run: StepRun, besides others: [Finding] = []) {
        let notes = run.notes
        let show = Notice.Action(tr("Show Steps"), withdraws: false) { $0.steps.isShown = true }
        for (number, note) in zip(1..., notes) {
            guard case .failed(let reason) = note.state else { continue }
            return document.notices.post(
                .steps,
                tr(
                    "Step %s no longer fits, so it and the later ones have not run. %s.", number,
                    reason), as: .error, actions: [show])
        }
        let findings =
            others + notes.filter { $0.stored != nil }.flatMap(\.findings).filter { !$0.isNote }
        guard !findings.isEmpty else { return document.notices.withdraw(.steps) }
        document.notices.post(
            .steps, findings: findings, actions: [show])
    }

    /// Reads the source afresh, perhaps in another way, and runs all the steps on it. `change` gets them as a recipe first.
    func runAgain(
        readingWith options: ReadOptions? = nil, change: (@Sendable (inout Recipe) -> Void)? = nil,
        then: @escaping () -> Void = {}
    ) {
        document.settle { [self] in
            guard let table = document.tables.first else { return }
            let outcome = Locked<RecipeRun?>(nil)
            document.replaceTables(for: nil) {
                [run = table.run, unfinished, isWorkingCopy = document.isWorkingCopy] in
                let progress = WorkProgress.current ?? WorkProgress()
                var recipe = try Recipe(of: run, hasCounts: false, progress: progress.part(0, 0.1))
                recipe.columns = unfinished?.columns ?? recipe.columns
                recipe.view = unfinished?.view
                recipe.queries = unfinished?.queries ?? []
                recipe.reading = options.map { run.origin.portable($0) } ?? recipe.reading
                change?(&recipe)
                var result = try RecipeRun(
                    recipe, formats: run.origin.formats, onWorkingCopy: isWorkingCopy,
                    progress: progress.part(0.1, 1))
                if isWorkingCopy { result.settle() }
                outcome.withLock { $0 = result }
                return [OpenedSource(source: result.run.last.source, run: result.run)]
            } then: { [weak self] in
                guard let self, let result = outcome.value else { return }
                let wasUnfinished = unfinished != nil
                if options != nil || change != nil { hasUnsavedSteps = true }
                didRun(result)
                if wasUnfinished, result.failure == nil {
                    document.sessions.first?.tab?.recipes.showResults(of: result)
                }
                document.editsDidChange()
                then()
            }
        }
    }

    /// The rename goes into the recipe's file at once, if nothing else there is still to be saved.
    private func accept(_ alias: ColumnAlias) {
        let wasSaved = !hasUnsavedSteps
        runAgain(
            change: { $0.reading.aliases.append(alias) },
            then: { [weak self] in
                guard wasSaved, let self, let file else { return }
                document.sessions.first?.tab?.recipes.remember(alias, in: file)
            })
    }

    /// A recipe's table follows its source, and so takes up a new file of its folder.
    private func follow(_ source: TableSource) {
        seenStamp = source.stamp
        guard document.isWorkingCopy, source.location.address == nil else { return }
        watcher = StampPoller {
            { [location = source.location] in FileStamp(of: location) }
        } report: { [weak self] found in
            guard let self, let found, !found.isSameVersion(as: seenStamp),
                !document.isBeingReplaced, document.interaction == .none,
                document.sessions.allSatisfy({ $0.cells.draft == nil })
            else { return }
            seenStamp = found
            runAgain()
        }
    }
}
