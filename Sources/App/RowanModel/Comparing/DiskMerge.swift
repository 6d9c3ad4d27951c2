import Documents
import RowanEdits
import RowanExecution
import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// Carries a document's unsaved edits over to the file as another program has left it. They stay unsaved, as one step
/// that can be undone.
@MainActor
final class DiskMerge {
    private struct Found: Sendable {
        let source: TableSource
        let merge: Merge
    }

    private unowned let document: OpenDocument
    private var job: Job?
    private var model: MergeModel?

    init(document: OpenDocument) { self.document = document }

    /// It replaces all the tables, so no other may have edits to lose.
    var isPossible: Bool {
        document.tables.count(where: \.history.hasUnsavedChanges) == 1 && !document.isReadOnly
    }

    var isWaiting: Bool { job.isRunning }

    func start(in tab: TabModel) {
        document.settle { [weak self, weak tab] in
            guard let self, isPossible,
                let open = document.tables.first(where: \.history.hasUnsavedChanges)
            else { return }
            let edits = open.table.edits
            job = document.tasks.start(tr("Merging")) {
                [
                    source = open.source, table = open.table, saved = open.history.saved,
                    location = document.version.location
                ] progress in
                try Self.merge(table, since: saved, of: source, into: location, progress: progress)
            } onEnd: { [weak self] result in
                do { try self?.settle(result.get(), edits: edits, of: open, in: tab) } catch {
                    self?.fail(error)
                }
            }
        }
    }

    private nonisolated static func merge(
        _ table: EditedTable, since saved: Edits, of source: TableSource,
        into location: FileLocation, progress: WorkProgress
    ) throws -> Found {
        guard source.format.saving != .bySplicing || source.origin?.file?.isIntact != false else {
            throw DataError.refused(
                tr(
                    "Another program wrote into the file, and the text that these edits were made to is gone"
                ))
        }
        var options = source.options
        options.table = source.summary.table
        let current = try TableSource(opening: location, options: options, formats: source.formats)
            .readInEncoding(of: source)
        let mine = try table.whenCounted(progress: progress.part(0, 0.05))
        let merge = try Merge(
            base: mine.withEdits(saved),
            ours: current.table(with: Edits()).whenCounted(progress: progress.part(0.05, 0.1)),
            theirs: mine,
            rules: MergeRules(base: source, ours: current, theirs: source, hasEdits: true),
            progress: progress.rest)
        return Found(source: current, merge: merge)
    }

    private func settle(_ found: Found, edits: Edits, of open: OpenTable, in tab: TabModel?) {
        let command = Locked<EditCommand?>(nil)
        let model = MergeModel(
            found.merge, title: tr("Merge “%s”", document.version.location.title),
            sideTitles: [tr("Before"), tr("In the File"), tr("Yours")], button: tr("Merge")
        ) { theirs, progress in
            let made = try found.merge.command(taking: theirs, progress: progress)
            var merged = Edits()
            merged.apply(made.edits)
            try found.source.abilities.check(found.source.table(with: merged))
            command.withLock { $0 = made }
            return []
        }
        self.model = model
        model.ended.observe(by: self) { [weak open] merger in
            merger.model = nil
            guard let command = command.value else {
                return merger.document.saver.offerToResolveConflict()
            }
            guard open?.table.edits.differs(from: edits) == false else {
                return merger.fail(DataError.refused(tr("The table was edited meanwhile")))
            }
            merger.adopt(found, command: command, in: tab)
        }
        guard found.merge.conflicts.isEmpty else { return tab?.host?.show(model) ?? () }
        model.changed.observe(by: self) { merger in
            merger.model?.problem.map { merger.fail(DataError.refused($0)) }
        }
        model.finish()
    }

    private func adopt(_ found: Found, command: EditCommand, in tab: TabModel?) {
        let view =
            document.sessions.first { $0.openTable.name == found.source.summary.table }?
            .rememberedView() ?? RememberedView()
        document.replaceTables(for: tab) {
            [OpenedSource(found.source, keeping: view)]
        } then: { [document] in
            document.table(for: found.source).edits.add { history, _, _ in
                history.perform(command)
                return EditQueue.Outcome()
            }
            let merged = Finding(
                .note, tr("Your changes are merged with the file's, and are not saved yet"))
            document.notices.post(.saving, findings: [merged] + found.merge.findings)
        }
    }

    private func fail(_ error: any Error) {
        document.saver.offerToResolveConflict()
        document.notices.report(error, as: .saving, tr("The changes were not merged"))
    }
}
