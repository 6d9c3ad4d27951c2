import RowanEdits
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Writes what a tab shows or has selected to the clipboard or to a file, in the background.
///
/// It works from a snapshot, so the tab may go on to another table meanwhile.
@MainActor
package final class Exporter {
    private typealias Snapshot = @Sendable (WorkProgress) throws -> Export

    /// An export, with all that the user has answered about it so far.
    private struct Order: Sendable {
        let snapshot: Snapshot
        /// Which files make the table, if it is a folder's.
        var files = FileChoice()
        var formulas = FormulaHandling.refuse
        var consents: Set<SideEffect> = []
        var onSuccess: @MainActor () -> Void = {}

        func export(progress: WorkProgress) throws -> Export {
            var export = try snapshot(progress)
            export.style.formulas = formulas
            return export
        }
    }

    private unowned let tab: TabModel
    private var style = ExportStyle(.csv)
    private var copying: Job?
    private var writing: Job?
    private var waitingActions: [() -> Void] = []

    init(tab: TabModel) { self.tab = tab }

    package var isWriting: Bool { writing.isRunning }
    var isCopying: Bool { copying.isRunning }

    /// Asks for a format and a destination, and exports to it.
    package func ask() {
        guard let session = tab.session else { return }
        let selected =
            session.navigator.unfinishedSelection == nil ? session.rows.selection.count : 0
        let isUnfinished = !session.navigator.showsAllRows
        let question = ExportQuestion(
            shownTitle: isUnfinished
                ? tr("The rows that are shown")
                : tr("%s shown", session.shown.count.counting(.rows)),
            selectedTitle: selected > 0 ? tr("%s selected", selected.counting(.rows)) : nil,
            suggestion: ExportQuestion.Answer(style: style, onlySelected: selected > 1))
        tab.host?.ask(question) { [weak self] answer in
            guard let self, let session = tab.session else { return }
            style = answer.style
            if answer.toClipboard {
                copy(
                    Order(
                        snapshot: Self.snapshot(
                            of: session, onlySelected: answer.onlySelected, style: style)))
            } else {
                askForFile(from: session, onlySelected: answer.onlySelected)
            }
        }
    }

    /// Calls `action` once no file is being written. If one is, the user chooses between waiting and stopping.
    func confirmLeaving(then action: @escaping () -> Void) {
        guard isWriting else { return action() }
        let stop = Question.Choice(tr("_Stop the Export"), isDestructive: true) { [weak self] in
            self?.writing?.cancel()
            self?.afterWriting(action)
        }
        let wait = Question.Choice(tr("_Wait for It")) { [weak self] in
            // The export may have ended behind this question, with something to say.
            if self?.tab.notices[.exporting] == nil { self?.afterWriting(action) }
        }
        tab.ask(
            Question(
                title: tr("An Export Is Under Way"),
                detail: tr("If it is stopped, no file is written."),
                choices: [stop, wait]))
    }

    /// Copies cells for a spreadsheet, as they are after the edits that are under way. `then` is called once they
    /// are on the clipboard, with the table that they were taken from.
    func copy(
        _ cells: SelectedCells, of session: TableSession, withHeader: Bool,
        then: @escaping (EditedTable) -> Void = { _ in }
    ) {
        guard cells.count > 0 else { return }
        session.openTable.edits.whenIdle {
            [weak self, weak session, areRows = session.selectedColumns == nil] in
            guard let table = session?.table, let source = session?.openTable.source else { return }
            self?.copy(
                cells, of: table, areRows: areRows, hasNulls: source.hasNulls,
                withHeader: withHeader
            ) { then(table) }
        }
    }

    private func copy(
        _ cells: SelectedCells, of table: EditedTable, areRows: Bool, hasNulls: Bool,
        withHeader: Bool,
        then: @escaping () -> Void
    ) {
        copy(
            { progress in
                var cells = cells
                let whole = try cells.complete(in: table, progress: progress.part(0, 0.1))
                let block = try cells.block()
                var export = Export(
                    cells.shown, of: whole, at: block.rows,
                    style: ExportStyle(.tsv, formulas: .keep))
                export.style.hasHeader = withHeader
                export.columns = block.columns
                let text = try ClipboardText.make(export, progress: progress.part(0.1, 0.7))
                // One value is as likely to be pasted into a text, where a line end is unwanted.
                let isOneValue = block.cellCount == 1 && !withHeader && text != "\n"
                var clipping = Clipping(
                    text: isOneValue ? String(text.unicodeScalars.dropLast()) : text)
                clipping.note.isWholeRows = areRows && block.columns.count > 1
                if hasNulls {
                    clipping.note.nulls = try export.nulls(progress: progress.part(0.7, 1))
                }
                if block.cellCount <= ClipboardTable.cellLimit {
                    clipping.html = ClipboardTable.html(
                        of: ClipboardText.cells(in: text),
                        columns: block.columns.compactMap(whole.column))
                }
                return (
                    clipping,
                    areRows ? export.rowCount.counting(.rows) : block.cellCount.counting(.cells)
                )
            }, then: then)
    }

    /// Starts an export, which waits for any that is under way.
    package func write(
        from session: TableSession, to destination: FileLocation, onlySelected: Bool,
        then: @escaping @MainActor () -> Void = {}
    ) {
        write(
            Order(
                snapshot: Self.snapshot(of: session, onlySelected: onlySelected, style: style),
                files: session.openTable.origin.options.files, onSuccess: then),
            to: destination, sparing: session.openTable.origin.location)
    }

    func write(
        from session: TableSession, to destination: FileLocation, as chosen: ExportStyle,
        then: @escaping @MainActor () -> Void
    ) {
        style = chosen
        write(from: session, to: destination, onlySelected: false, then: then)
    }

    private var retry: Notice.Action { Notice.Action(tr("Export…")) { $0.exporter.ask() } }

    private func askForFile(from session: TableSession, onlySelected: Bool) {
        let version = session.document.version
        let snapshot = Self.snapshot(of: session, onlySelected: onlySelected, style: style)
        let stem = FileLocation(version.location.title).stem
        let question = FileQuestion(
            purpose: .save(
                name: tr("%s-export", stem) + "." + style.fileExtension, title: tr("Export")),
            folder: version.stamp == nil ? nil : version.location.folder)
        tab.host?.ask(question) { [weak self, origin = session.openTable.origin] files in
            if let file = files.first {
                self?.write(
                    Order(snapshot: snapshot, files: origin.options.files), to: file,
                    sparing: origin.location)
            }
        }
    }

    private func afterWriting(_ action: @escaping () -> Void) {
        if isWriting { waitingActions.append(action) } else { action() }
    }

    private func write(
        _ order: Order, to destination: FileLocation, sparing source: FileLocation
    ) {
        guard !isWriting else {
            return waitingActions.append { [weak self] in
                self?.write(order, to: destination, sparing: source)
            }
        }
        tab.notices.withdraw(.exporting)
        writing = tab.tasks.start(tr("Exporting")) { progress in
            let export = try order.export(progress: progress)
            let warnings =
                try order.files.findings(onWriting: destination, beside: source)
                + export.save(
                    to: destination, sparing: source, consents: order.consents, progress: progress)
            return (rowCount: export.rowCount, warnings: warnings)
        } onEnd: { [weak self] in
            self?.didWrite($0, of: order, to: destination) { [weak self] in
                self?.write($0, to: destination, sparing: source)
            }
        }
        tab.changed.send()
    }

    private func didWrite(
        _ result: Result<(rowCount: Int, warnings: [Finding]), any Error>,
        of order: Order, to destination: FileLocation, again: @escaping (Order) -> Void
    ) {
        var waiting = waitingActions
        waitingActions = []
        switch result {
        case .success(let (rowCount, warnings)):
            tab.session?.remark = tr(
                "Exported %s to “%s”", rowCount.counting(.rows), destination.name)
            tab.notices.post(.exporting, findings: warnings)
            order.onSuccess()
        case .failure(let error):
            // A tab that was waiting to close must stay, to say so.
            if !error.isCancellation { waiting = [] }
            explain(error, of: order, again: again)
        }
        waiting.forEach(afterWriting)
    }

    private func explain(_ error: any Error, of order: Order, again: @escaping (Order) -> Void) {
        if let found = error as? FormulaFound {
            return askAbout(found, in: order, as: .exporting, again: again)
        }
        var actions = [retry]
        if case .sideEffect(let effect, _) = error as? DataError {
            var agreed = order
            agreed.consents.insert(effect)
            actions.append(Notice.Action(tr("Export Anyway")) { [agreed] _ in again(agreed) })
        }
        tab.notices.report(error, as: .exporting, tr("Nothing was exported"), actions: actions)
    }

    private func askAbout(
        _ found: FormulaFound, in order: Order, as id: Notice.ID, again: @escaping (Order) -> Void
    ) {
        tab.askAbout(found, as: id) { handling in
            var answered = order
            answered.formulas = handling
            again(answered)
        }
    }

    private func copy(_ order: Order) {
        copy(
            { progress in
                let export = try order.export(progress: progress)
                return (
                    Clipping(text: try ClipboardText.make(export, progress: progress)),
                    export.rowCount.counting(.rows)
                )
            }, order: order)
    }

    /// `make` also says how much it has copied.
    private func copy(
        _ make: @escaping @Sendable (WorkProgress) throws -> (Clipping, String),
        order: Order? = nil, then: @escaping () -> Void = {}
    ) {
        tab.notices.withdraw(.copying)
        copying = tab.tasks.start(tr("Copying"), work: make) { [weak self] result in
            guard let self else { return }
            switch result {
            case .success(let (clipping, amount)):
                tab.host?.copyToClipboard(clipping)
                tab.session?.remark = tr("Copied %s", amount)
                then()
            case .failure(let error):
                if let found = error as? FormulaFound, let order {
                    return askAbout(found, in: order, as: .copying) { [weak self] in self?.copy($0)
                    }
                }
                tab.notices.report(
                    error, as: .copying, tr("Nothing was copied"),
                    actions: error as? DataError == .tooMuchToCopy ? [retry] : [])
            }
        }
        // A paste may follow at once, and must find this.
        copying?.waitBriefly(milliseconds: 50)
    }

    /// While the file is still being read or searched, what is shown is not yet all that should go out.
    private static func snapshot(of session: TableSession, onlySelected: Bool, style: ExportStyle)
        -> Snapshot
    {
        let positions =
            onlySelected && session.navigator.unfinishedSelection == nil
            ? session.rows.selection.positions : nil
        let isComplete = session.navigator.showsAllRows
        return {
            [
                shown = session.shown, table = session.table, query = session.state.query,
                source = session.openTable.source
            ] progress in
            var planner = Planner(table, progress: progress)
            planner.wantsOnlyText = style.writer == nil
            guard positions == nil, !isComplete else {
                var export = Export(shown, of: table, at: positions, style: style)
                // A file's executor gives all the rows more quickly than they can be picked out of it.
                if positions == nil, !table.hasOwnRules {
                    export.stream = try planner.stream(of: query)
                }
                return source.described(export)
            }
            return source.described(Export(try planner.answer(Plan(query)), style: style))
        }
    }
}
