import Documents
import RowanEdits
import RowanExecution
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// The choices of one command over many cells.
@MainActor
protocol ProposalForm: AnyObject {
    var title: String { get }
    var button: String { get }
    /// Whether its result is to be a new table, where this one cannot take it.
    var addsColumns: Bool { get }
    /// The choice of rows goes wherever the form puts it.
    func lines(rows: FormLine?) -> [FormLine]
    /// It throws what the user has yet to do, or wait for.
    func step() throws -> any Step
}

/// Shows what a command would do as its choices are made, and then makes it as one edit.
@MainActor
package final class ProposalModel {
    /// A proposal that has been worked out, and can be made in the table or in a copy of it.
    private struct Preview: Sendable {
        let step: ScopedStep
        let proposal: Proposal
        let table: EditedTable
        let examples: [ChangeWording]
        /// Why the table's format cannot take the new columns where they would go.
        let obstacle: String?
    }

    /// With more rows than this, the rows in view are answered for first.
    private nonisolated static let mostRowsAtOnce = 20_000
    /// How long a large table waits for a further key, in milliseconds.
    private nonisolated static let typingPause = 250

    package let changed: Event<Void> = Event()
    /// Sent when it has done its job.
    package let ended: Event<Void> = Event()
    /// How much the command would do, or why it cannot.
    package private(set) var summary: String = ""
    package private(set) var notes: [String] = []
    /// The first few changes.
    package private(set) var examples: [ChangeWording] = []

    let session: TableSession
    let tasks = TaskList()
    private(set) var scope: RowScope
    private var form: (any ProposalForm)?
    private var rows: ShownRows
    private var lastRefresh: ContinuousClock.Instant?
    private lazy var preview = LiveResult<Preview>(in: tasks)
    private var ready: Preview? { preview.value }

    init(in session: TableSession, scope: RowScope, makeForm: (ProposalModel) -> any ProposalForm) {
        self.session = session
        self.scope = scope
        rows = ShownRows(in: session, reading: nil, keepsOrder: true)
        form = makeForm(self)
        tasks.changed.observe(by: self) { $0.changed.send() }
        session.changed.observe(by: self) { $0.followTable() }
        refresh()
    }

    package var title: String { form?.title ?? "" }
    package var button: String { makesNewTable ? tr("Open as New Table") : form?.button ?? "" }
    package var canApply: Bool { ready?.proposal.command.isEmpty == false }
    /// How far the work has come, once it has taken a while.
    package var progress: Double? { tasks.latest?.fraction }

    package var lines: [FormLine] {
        let scopes = RowScope.all(in: session)
        let choice = FormControl.choice(
            name: tr("Rows"), titles: scopes.map(\.title),
            chosen: scopes.firstIndex { $0.kind == scope.kind }
        ) { [weak self] in
            self?.scope = scopes[$0]
            self?.refresh()
        }
        return form?.lines(rows: scopes.count > 1 ? FormLine(tr("Rows"), [choice]) : nil) ?? []
    }

    var isWaiting: Bool { preview.isWaiting }

    package func apply() {
        guard canApply, let step = ready?.step, let proposal = ready?.proposal,
            let base = ready?.table
        else { return }
        let isNewTable = makesNewTable
        close()
        guard !isNewTable else {
            return openAsNewTable(base.after(proposal), title: proposal.command.title)
        }
        session.editor.edit { table, _ in
            guard !table.edits.differs(from: base.edits),
                table.edits.nextGeneration == base.edits.nextGeneration
            else {
                throw DataError.refused(tr("The table was edited after the preview was made"))
            }
            return (proposal.command, step)
        } then: { session, title in
            title.map(session.editor.offerUndo)
        }
    }

    /// Stops its work.
    package func close() {
        guard form != nil else { return }
        form = nil
        preview.forget()
        ended.send()
    }

    /// Call it when a choice has changed.
    func refresh() {
        guard let form else { return }
        preview.forget()
        notes = []
        examples = []
        defer { changed.send() }
        do {
            let step = try form.step()
            let table =
                makesNewTable
                ? EditedTable(
                    session.table.stored, edits: session.table.edits,
                    abilities: EditAbilities(hasNulls: session.table.abilities.hasNulls))
                : session.table
            if !makesNewTable { try session.openTable.abilities.require(.setCells) }
            summary = tr("Working…")
            let isLarge = table.rowCount > Self.mostRowsAtOnce || !table.extent.isExact
            let inView = isLarge && step.isRowByRow ? session.rows.visibleItems : []
            let isTyping = lastRefresh.map { $0.duration(to: .now) < .seconds(1) } == true
            lastRefresh = .now
            let showEarly: @MainActor ([ChangeWording]) -> Void = { [weak self] in
                guard self?.isWaiting == true else { return }
                self?.examples = $0
                self?.changed.send()
            }
            preview.follow([], patience: isLarge ? 0 : 50) { [scope, addsColumns = form.addsColumns] progress in
                // If these rows alone are refused, the whole table says whether that stands.
                let early = try? inView.isEmpty
                    ? nil : scope.orderInView(step).propose(in: table.excerpt(of: inView), progress: progress.part(0, 0)).proposal
                if let early {
                    let examples = try ChangeWording.examples(of: early, in: table)
                    Job.report(for: progress) { showEarly(examples) }
                }
                if isLarge, isTyping { try progress.pause(milliseconds: Self.typingPause) }
                let order = scope.order(step)
                let (proposal, whole) = try order.propose(in: table, progress: progress)
                var obstacle: String?
                do {
                    // Every edit has to pass this check when it is made.
                    try whole.abilities.check(whole.after(proposal))
                } catch DataError.refused(let reason) where addsColumns { obstacle = reason }
                return Preview(
                    step: order.step, proposal: proposal, table: whole,
                    examples: try ChangeWording.examples(of: proposal.keepingExamples(of: early), in: whole),
                    obstacle: obstacle)
            } onEnd: { [weak self] in
                self?.show($0)
            }

        } catch { summary = "\(error)" }
    }

    private var makesNewTable: Bool {
        form?.addsColumns == true
            && (!session.openTable.abilities.allows(.changeColumns) || ready?.obstacle != nil)
    }

    private func show(_ result: Result<Preview, any Error>) {
        do {
            let preview = try result.get()
            examples = preview.examples
            summary = preview.proposal.summary
            notes = preview.proposal.findings.map(\.message)
            if let obstacle = preview.obstacle {
                notes.append(tr("%s. So the result is a table of its own", obstacle))
            } else if makesNewTable {
                notes.append(
                    tr("This table cannot take a new column, so the result is a table of its own"))
            }
        } catch { summary = "\(error)" }
        changed.send()
    }

    /// Another window may edit the table meanwhile, or another program change its file.
    private func followTable() {
        guard case let now = ShownRows(in: session, reading: nil, keepsOrder: true),
            now != rows
        else { return }
        rows = now
        let scopes = RowScope.all(in: session)
        scope = scopes.first { $0.kind == scope.kind } ?? scopes[0]
        refresh()
    }

    private func openAsNewTable(_ table: EditedTable, title: String) {
        session.tab?.offshoots.showCopy(
            title, explanation: tr("This table is a copy. Export it, and edit that file")
        ) {
            try TableSource(derived: TableCopy(of: table.onlyRecords), title: tr("New table"))
        }
    }
}

extension ChangeWording {
    fileprivate static func examples(of proposal: Proposal, in table: EditedTable) throws
        -> [ChangeWording]
    {
        let new = table.after(proposal)
        let hasSeveralColumns = Set(proposal.examples.map(\.old)).count > 1
        var stored = StoredRecords(table.stored)
        return try proposal.examples.map { example in
            func text(_ columns: [ColumnID], in table: EditedTable) throws -> String {
                let cells = try columns.prefix(12).map { column in
                    let field =
                        try table.edits.value(of: example.record, column: column)
                        ?? stored.field(of: example.record, column: column)
                    return field.placeholder ?? field.text.showingSpaces
                }
                return cells.allSatisfy(\.isEmpty) ? "" : cells.joined(separator: "  |  ")
            }
            let row = tr(
                "Row %s",
                ((table.row(of: example.record) ?? new.row(of: example.record) ?? 0) + 1).grouped)
            return ChangeWording(
                place: hasSeveralColumns ? "\(row), \(table.shortTitle(of: example.old[0]))" : row,
                old: try text(example.old, in: table),
                new: example.new.isEmpty ? tr("Removed") : try text(example.new, in: new))
        }
    }
}
