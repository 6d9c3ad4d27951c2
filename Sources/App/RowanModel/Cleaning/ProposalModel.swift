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
    /// Whether its result is always a new table.
    var reshapes: Bool { get }
    /// What the rows have to meet, besides being in the scope.
    var conditions: [Filter] { get }

    /// The choice of rows goes wherever the form puts it.
    func lines(rows: FormLine?) -> [FormLine]
    /// It throws what the user has yet to do, or wait for.
    func step() throws -> any Step
}

extension ProposalForm {
    var addsColumns: Bool { false }
    var reshapes: Bool { false }
    var conditions: [Filter] { [] }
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
        let grid: PreviewGrid?
        let cells: CellPreview?
        /// Why the table's format cannot take the new columns where they would go.
        let obstacle: String?
    }

    /// With more rows than this, the rows in view are answered for first.
    private nonisolated static let mostRowsAtOnce = 20_000
    /// How long a large table waits for a further key, in milliseconds.
    private nonisolated static let typingPause = 250

    package let changed: Event<Void> = Event()
    /// Sent when any other table may have changed.
    let otherTablesChanged = Event<Void>()
    /// Sent when it has done its job.
    package let ended: Event<Void> = Event()
    /// How much the command would do, or why it cannot.
    package private(set) var summary: String = ""
    package private(set) var notes: [String] = []
    /// The first few changes.
    package private(set) var examples: [ChangeWording] = []

    /// What is shown in place of the rows, if they cannot show the change themselves.
    package private(set) var grid: PreviewGrid?
    /// Otherwise, what the rows show.
    package private(set) var cells: CellPreview? {
        didSet { if cells != nil || oldValue != nil { session.results.contentDidChange() } }
    }
    /// The record of each of the examples.
    private var exampleRecords: [RecordID] = []
    /// Those of the last preview. They stay while the next is worked out, so that a list of them keeps still.
    private(set) var similarMatches: [SimilarMatch] = []
    let session: TableSession
    /// For a step that is being changed, the table before it and what puts the new step in its place.
    private let earlier: (table: EditedTable, replace: (ScopedStep) -> Void)?
    let tasks = TaskList()
    private(set) var scope: RowScope
    private var form: (any ProposalForm)?
    private var rows: ShownRows
    private var appliesWhenReady = false
    private var lastRefresh: ContinuousClock.Instant?
    private lazy var preview = LiveResult<Preview>(in: tasks)
    private var ready: Preview? { preview.value }

    /// For a step that has been taken on an earlier table. Its form takes over the conditions if it can show them.
    convenience init(
        changing step: ScopedStep, on table: EditedTable, in session: TableSession,
        makeForm: (ProposalModel) -> any ProposalForm, replace: @escaping (ScopedStep) -> Void
    ) {
        var scope = step.scope
        if step.step is DeleteRows { scope.query.filters = [] }
        self.init(
            in: session, scope: RowScope(keeping: scope), earlier: (table, replace),
            makeForm: makeForm)
    }

    init(
        in session: TableSession, scope: RowScope,
        earlier: (table: EditedTable, replace: (ScopedStep) -> Void)? = nil,
        makeForm: (ProposalModel) -> any ProposalForm
    ) {
        self.session = session
        self.earlier = earlier
        self.scope = scope
        rows = ShownRows(in: session, reading: nil, keepsOrder: true)
        session.proposal?.close()
        session.proposal = self
        form = makeForm(self)
        tasks.changed.observe(by: self) { $0.changed.send() }
        session.changed.observe(by: self) { $0.followTable() }
        refresh()
    }

    package var title: String { form?.title ?? "" }
    package var button: String {
        earlier != nil
            ? tr("Change Step")
            : makesNewTable && !session.document.isWorkingCopy
                ? tr("Open as New Table") : form?.button ?? ""
    }
    /// A step that changes nothing now is still worth having in a recipe.
    package var canApply: Bool {
        ready.map { !$0.proposal.isEmpty || earlier != nil || session.document.isWorkingCopy }
            == true
    }
    /// The table that the step is for.
    var table: EditedTable { earlier?.table ?? session.table }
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
        return form?.lines(
            rows: scopes.count > 1 && earlier == nil ? FormLine(tr("Rows"), [choice]) : nil) ?? []
    }

    package var isWaiting: Bool { preview.isWaiting }

    package func apply() {
        guard canApply, let step = ready?.step, let proposal = ready?.proposal,
            let base = ready?.table
        else { return }
        let isNewTable = makesNewTable
        close()
        if let earlier { return earlier.replace(step) }
        guard !isNewTable, !proposal.isEmpty else {
            return session.tab?.steps.take(proposal, madeBy: step) ?? ()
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

    /// Brings the row of one of the examples into view.
    package func showExample(at index: Int) {
        exampleRecords.dropFirst(index).first.map { session.rows.scroll(to: $0) }
    }

    /// Applies it as soon as the preview is there, unless a choice changes first.
    func applyWhenReady() { if isWaiting { appliesWhenReady = true } else { apply() } }

    /// Stops its work.
    package func close() {
        guard form != nil else { return }
        form = nil
        if session.proposal === self { session.proposal = nil }
        cells = nil
        preview.forget()
        ended.send()
    }

    /// Call it when a choice has changed.
    func refresh() {
        guard let form else { return }
        appliesWhenReady = false
        preview.forget()
        notes = []
        examples = []
        exampleRecords = []
        grid = nil
        cells = nil
        defer { changed.send() }
        do {
            let step = try form.step()
            let table =
                makesNewTable
                ? EditedTable(
                    table.stored, edits: table.edits,
                    abilities: EditAbilities(hasNulls: session.openTable.source.hasNulls)) : table
            if !makesNewTable { try session.openTable.abilities.require(.setCells) }
            summary = tr("Working…")
            let isLarge = table.rowCount > Self.mostRowsAtOnce || !table.extent.isExact
            let inView =
                isLarge && step.isRowByRow && earlier == nil ? session.rows.visibleItems : []
            let isTyping = lastRefresh.map { $0.duration(to: .now) < .seconds(1) } == true
            lastRefresh = .now
            let isOnShow = earlier == nil && !makesNewTable
            let firstShown =
                earlier == nil && scope.kind != .selected && !session.shown.query.isPlain
                ? (0..<session.shown.count).prefix(Proposal.exampleLimit).map(session.shown.record)
                : []
            let showEarly: @MainActor ([ChangeWording], CellPreview?) -> Void = { [weak self] in
                guard self?.isWaiting == true else { return }
                self?.examples = $0
                self?.cells = $1
                self?.changed.send()
            }
            preview.follow([], patience: isLarge ? 0 : 50) {
                [scope = scope.meeting(form.conditions), addsColumns = form.addsColumns] progress in
                // If these rows alone are refused, the whole table says whether that stands.
                let early =
                    try? inView.isEmpty
                    ? nil
                    : scope.orderInView(step).propose(
                        in: table.excerpt(of: inView), progress: progress.part(0, 0)
                    ).proposal
                if let early {
                    let examples = try ChangeWording.examples(of: early, in: table)
                    let cells = isOnShow ? CellPreview(from: table, to: table.after(early)) : nil
                    Job.report(for: progress) { showEarly(examples, cells) }
                }
                if isLarge, isTyping { try progress.pause(milliseconds: Self.typingPause) }
                let order = scope.order(step)
                let (proposal, whole) = try order.propose(in: table, progress: progress)
                let result = whole.after(proposal)
                var obstacle: String?
                do {
                    // Every edit has to pass this check when it is made.
                    try whole.abilities.check(result)
                } catch DataError.refused(let reason) where addsColumns { obstacle = reason }
                let shown = proposal.keepingExamples(of: early)
                let cells = isOnShow ? CellPreview(from: whole, to: result) : nil
                return Preview(
                    step: order.step, proposal: shown, table: whole,
                    examples: try ChangeWording.examples(of: shown, in: whole),
                    grid: try proposal.reshaped.map(PreviewGrid.init)
                        ?? (cells != nil
                            ? nil
                            : PreviewGrid(
                                showing: shown.examples, or: firstShown, in: result, after: whole)),
                    cells: cells, obstacle: obstacle)
            } onEnd: { [weak self] in
                self?.show($0)
            }

        } catch { summary = "\(error)" }
    }

    private var makesNewTable: Bool {
        form?.reshapes == true
            || form?.addsColumns == true
                && (!session.openTable.abilities.allows(.addColumns) || ready?.obstacle != nil)
    }

    private func show(_ result: Result<Preview, any Error>) {
        do {
            let preview = try result.get()
            examples = preview.examples
            exampleRecords = preview.proposal.examples.map(\.record)
            grid = preview.grid
            cells = preview.cells
            similarMatches = preview.proposal.similarMatches
            summary = preview.proposal.summary
            notes = preview.proposal.findings.filter { $0.kind != .unapproved }.map(\.message)
            if let obstacle = preview.obstacle {
                notes.append(tr("%s. So the result is a table of its own", obstacle))
            } else if makesNewTable, preview.proposal.reshaped == nil {
                notes.append(
                    tr("This table cannot take a new column, so the result is a table of its own"))
            }
        } catch { summary = "\(error)" }
        changed.send()
        if appliesWhenReady { apply() }
    }

    /// Another window may edit the table meanwhile, or another program change its file.
    private func followTable() {
        guard earlier == nil, case let now = ShownRows(in: session, reading: nil, keepsOrder: true),
            now != rows
        else { return }
        rows = now
        let scopes = RowScope.all(in: session)
        scope = scopes.first { $0.kind == scope.kind } ?? scopes[0]
        refresh()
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
