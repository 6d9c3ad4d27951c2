import Documents
import RowanExecution
import RowanExport
import RowanFiles
import RowanPlans
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// Keeps a table checked against the rules of its view, and leads the user to the failures.
@MainActor
package final class RulesModel {
    package let changed: Event<Void> = Event()
    package private(set) lazy var form: RulesForm = RulesForm(session: session)

    private unowned let session: TableSession
    private lazy var live = LiveResult<RuleCheck>(tr("Checking"), in: session.tasks)
    /// The last check that has ended, which still marks what needs other rows while the next is under way.
    private var last: RuleCheck?
    private var bound:
        (schema: TableSchema, columns: [Column], rules: Result<BoundRules, any Error>)?
    private var judges: [ColumnID: FieldJudge?] = [:]
    /// The index of the failure that the user was last taken to.
    private var position: Int?
    /// Where the tables that a loaded schema names may be.
    private var schemaFolder: FileLocation?
    private var job: Job?

    init(session: TableSession) { self.session = session }

    var isWaiting: Bool { live.isWaiting || job.isRunning }
    package var hasFailures: Bool { live.value?.count ?? 0 > 0 }

    package var status: String {
        switch live.outcome {
        case nil: session.state.rules == nil ? tr("There are no rules yet") : tr("Checking…")
        case .success(let check):
            check.isScreened && session.table.executor?.lacksEdits(of: session.table) == true
                ? tr("%s. The server checks your changes once they are saved", check.summary)
                : check.summary
        case .failure(let error): error.isCancellation ? tr("The check was stopped") : "\(error)"
        }
    }

    /// Why a cell fails. What depends on the cell alone is judged at once.
    func problem(with field: Field, of record: RecordID?, column: ColumnID) -> String? {
        guard session.state.rules != nil else { return nil }
        if judges[column] == nil {
            judges[column] = .some(
                try? (boundRules.flatMap { try FieldJudge(for: column, of: $0) }))
        }
        // Only the start of a long cell is at hand.
        let isWhole = record == nil || field.text.utf8.count < CellCache.cellLimit - 4
        var failed = isWhole ? (try? judges[column]??.failures(of: field)) ?? [] : []
        if let last, let row = record.flatMap(last.records.row) {
            failed += last.indices(inRow: row).map { last[$0].rule }.filter {
                $0.columns.contains(column) && ($0.kind.isAboutOtherRows || !isWhole)
            }
        }
        return failed.map { "\(session.table.label(of: column)) \($0.demand)" }.joined(
            separator: "\n"
        ).nonEmpty
    }

    /// Where a record that a server has sent for the check is among all its rows.
    func serverRow(of record: RecordID) -> Int? {
        guard let last, last.isScreened else { return nil }
        return last.records.row(of: record).map { last.number(ofRow: $0) - 1 }
    }

    func allowedValues(in column: ColumnID) -> [String]? { boundRules?.allowedValues(in: column) }

    /// Goes to the next failure, or with -1 to the one before, and round at the end.
    package func step(by distance: Int) {
        guard let check = live.value, check.count > 0 else { return }
        let here = check.indices(inRow: session.rows.cursorItem.flatMap(check.records.row) ?? 0)
        let next =
            position.flatMap { here.contains($0) ? $0 + distance : nil }
            ?? (distance > 0 ? here.lowerBound : here.upperBound - 1)
        let index = (next + check.count) % check.count
        position = index
        let (row, rule) = check[index]
        let record = check.records.record(at: row)
        if session.shown.position(of: record) == nil { showBadRows() }
        session.navigator.go(
            to: EditPlace(records: RangeSet(record), column: rule.columns[0], columns: rule.columns)
        )
        session.remark = tr("Failure %s of %s", (index + 1).grouped, check.count.grouped)
    }

    package func showBadRows() {
        guard let check = live.value else { return }
        let numbers = check.records.order.numbers(at: check.rowRanges)
        session.changeQuery { query in
            query.clearFiltersAndOrder()
            query.records = RecordChoice(title: tr("Rows that fail the rules"), numbers: numbers)
        }
    }

    /// Writes the rows that fail, each with its number and its reasons.
    package func exportBadRows() {
        guard let check = live.value else { return }
        write(named: tr("%s-bad-rows", stem) + ".csv", title: tr("Export the Bad Rows")) {
            file, source, _ in
            var style = try ExportStyle.named(by: file) ?? ExportStyle(.csv)
            style.formulas = .protect
            let rows = check.badRows
            _ = try Export(Arrangement(rows), of: rows, style: style).save(
                to: file, sparing: source, consents: [])
        }
    }

    package func save() {
        guard let schema = session.state.rules else { return }
        write(named: stem + ".schema.json", title: tr("Save the Rules")) { file, source, _ in
            try Export.save(schema.json(), to: file, sparing: source, consents: [])
        }
    }

    package func load() {
        session.tab?.host?.ask(FileQuestion(purpose: .openOne, folder: session.tab?.file?.folder)) {
            [weak self] files in
            guard let file = files.first else { return }
            self?.schemaFolder = file.folder
            self?.replaceRules { _ in try TableSchema(readFrom: file) }
        }
    }

    package func propose() {
        replaceRules { [source = session.openTable.source, table = session.table] progress in
            let whole =
                try table.hasOwnRules ? table : source.whole(table, progress: progress.part(0, 0.1))
            return try TableSchema(
                proposedFor: whole, in: source,
                figures: Planner(whole, progress: progress.part(0.1, 0.6)).figuresOfColumns(),
                progress: progress.part(0.6, 1))
        }
    }

    package func clear() { adopt(nil) }

    func update() {
        guard let schema = session.state.rules else {
            guard bound != nil else { return changed.send() }
            bound = nil
            live.forget()
            return show(nil)
        }
        if bound?.schema != schema || bound?.columns != session.table.columns {
            bound = (
                schema, session.table.columns, Result { try BoundRules(schema, in: session.table) }
            )
            judges = [:]
            show(nil)
        }
        let rows = ShownRows(in: session, reading: nil, isUnfiltered: true)
        let names = Set(schema.foreignKeys.map(\.table))
        let open =
            names.isEmpty
            ? [:]
            : Dictionary(
                form.otherTables.compactMap { other in
                    names.contains(other.name) ? other.input.ref.map { (other.name, $0) } : nil
                }
            ) { first, _ in first }
        let folders = [
            schemaFolder,
            session.document.isOnDisk || session.document.isWorkingCopy
                ? session.document.version.location.folder : nil,
        ].compactMap { $0 }
        live.follow([schema, rows, open], patience: rows.table.rowCount < 100_000 ? 20 : 0) {
            [source = session.openTable.source] in
            try source.check(rows.table, by: schema, beside: folders, open: open, progress: $0)
        } onEnd: { [weak self, weak session] in
            // A server may have sent further rows for it.
            if let table = session?.openTable, table.status != table.source.status {
                table.refresh()
            }
            self?.show(try? $0.get())
        }
        changed.send()
    }

    func stop() {
        live.forget()
        job = nil
    }

    private var boundRules: BoundRules? { try? bound?.rules.get() }
    private var stem: String { session.document.version.location.stem }

    private func show(_ check: RuleCheck?) {
        last = check
        position = nil
        session.results.contentDidChange()
        changed.send()
    }

    private func replaceRules(by make: @escaping @Sendable (WorkProgress) throws -> TableSchema) {
        job = session.tasks.start(tr("Reading"), work: make) { [weak self] outcome in
            do { self?.adopt(try outcome.get()) } catch {
                self?.session.notices.report(error, as: .rules, tr("The rules were not changed"))
            }
        }
    }

    /// Rules are no part of the history, so it offers to bring the old ones back.
    private func adopt(_ schema: TableSchema?) {
        let old = session.state.rules
        form.forgetTyping()
        session.notices.withdraw(.rules)
        session.change { $0.rules = schema }
        guard old != nil else { return }
        session.toast.show(
            schema == nil ? tr("Removed the rules") : tr("Replaced the rules"), button: tr("Undo")
        ) { [weak session] in session?.change { $0.rules = old } }
    }

    private func write(
        named name: String, title: String,
        _ work:
            @escaping @Sendable (_ file: FileLocation, _ source: FileLocation, WorkProgress) throws
            -> Void
    ) {
        session.tab?.host?.ask(
            FileQuestion(
                purpose: .save(name: name, title: title), folder: session.tab?.file?.folder)
        ) { [weak self] files in
            guard let self, let file = files.first else { return }
            job = session.tasks.start(tr("Saving")) {
                [source = session.document.version.location] in
                try work(file, source, $0)
            } onEnd: { [weak session] outcome in
                do {
                    try outcome.get()
                    session?.remark = tr("Saved “%s”", file.title)
                } catch { session?.notices.report(error, as: .rules, tr("Nothing was saved")) }
            }
        }
    }
}
