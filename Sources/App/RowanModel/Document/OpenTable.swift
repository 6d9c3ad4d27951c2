import Documents
import RowKit
import RowanEdits
import RowanExecution
import RowanFormatKit
import RowanSteps
import RowanTables
import Translation

/// One table of an open document: its source, its history of edits and its journal.
///
/// It changes only on the main thread and between events, and every session that shows it hears of that.
@MainActor
package final class OpenTable {
    /// The table as far as it has been counted, with the edits laid over it.
    package private(set) var table: EditedTable
    package private(set) var source: TableSource
    package private(set) var status: SourceStatus
    package private(set) var history: EditHistory = EditHistory()

    /// The steps that came before its source: those that reshaped another table into it, or were saved into its file.
    var earlierParts: [StepRun.Part] = []
    /// Sent after each edit, undo and save, with the table as it was.
    let edited = Event<EditedTable>()
    /// Sent when more has been counted or a type has been chosen, with the status as it was.
    let statusChanged = Event<SourceStatus>()
    /// Sent when formulas have other results, with the table as it was.
    let resultsChanged = Event<EditedTable>()
    /// Sent when no further results of formulas are to come.
    let calculationEnded = Event<Void>()
    let cellCache: CellCache
    let journal: JournalKeeper
    private(set) lazy var keyNames = KeyNames(of: self)
    private var readOnlyReason: String?
    private(set) lazy var edits = EditQueue(for: self, tasks: tasks)
    /// What has been typed into a cell, while the columns that follow it are computed. The old value would otherwise flash back.
    var typedCell: (record: RecordID, column: ColumnID, field: Field)?
    /// The order of the records in the file, if a save has left that different from the table's.
    var fileOrder: IdentityOrder?
    /// How it was shown by the last tab that left it.
    var lastViewState: ViewState?
    /// The view of a file that has no columns at present, kept for when it has them again.
    var dormantView: RememberedView?

    private let tasks: TaskList
    private var results: FormulaResults = [:]
    private var countingPoll: Ticker?
    private var pause: Ticker?
    private var typing: (choices: [TypeChoice], job: Job)?

    init(
        _ source: TableSource, readOnlyBecause reason: String?, journal: JournalKeeper,
        tasks: TaskList
    ) {
        self.source = source
        readOnlyReason = reason
        self.journal = journal
        self.tasks = tasks
        status = source.status
        table = source.table(status: status)
        cellCache = CellCache(source: source)
        if status.isLoading { countingPoll = Ticker(every: 50) { [weak self] in self?.refresh() } }
        guard source.isOnDemand else { return }
        // Any work may fetch rows, and the list of tables comes late.
        countingPoll = Ticker(every: 200) { [weak self] in
            self?.resumeCounting()
            if let self, status != self.source.status { refresh() }
        }
    }

    /// Takes the steps that have led to it, before any session shows it.
    func start(with run: StepRun) {
        earlierParts = run.parts.dropLast()
        history = run.last.history
        table = makeTable()
    }

    func unlock() { readOnlyReason = nil }

    /// Nil in a file that has no tables.
    package var name: String? { source.summary.table }

    package var abilities: EditAbilities {
        readOnlyReason.map(EditAbilities.readOnly) ?? source.abilities
    }

    var isReadOnly: Bool { readOnlyReason != nil }

    /// The table with all the steps that have led to it.
    var run: StepRun { StepRun(earlierParts + [StepRun.Part(source, history: history)]) }
    /// The source that those began with.
    var origin: TableSource { run.origin }
    /// What a table that is read afresh from the file inherits. Steps that were not saved are gone.
    var savedParts: [StepRun.Part] {
        earlierParts
            + (history.hasUnsavedChanges || history.notes.isEmpty
                ? [] : [StepRun.Part(source, history: history, isSaved: true)])
    }

    /// The table as the file has it now.
    var savedTable: EditedTable { table.withEdits(history.saved) }

    var readingTask: RunningTask? {
        guard case .loading(let fraction) = status.phase else { return nil }
        return RunningTask(title: tr("Reading"), fraction: fraction, stop: source.stopLoading)
    }

    var isChoosingTypes: Bool { typing?.job.isRunning == true }

    package func isEditable(_ column: ColumnID) -> Bool {
        (try? abilities.requireEditable(column: column)) != nil
    }

    /// Reads a column as another type. No cell changes, so the edits and their history stay.
    func choose(_ choice: TypeChoice, onFailure: @escaping (any Error) -> Void) {
        let choices = (isChoosingTypes ? typing?.choices ?? [] : source.options.types) + [choice]
        let job = Job(.interactive) { [source] _ in
            try source.chooseTypes(choices)
        } onEnd: { [weak self] result in
            if case .failure(let error) = result { onFailure(error) }
            self?.refresh()
        }
        typing = (choices, job)
        job.waitBriefly(milliseconds: 80)
    }

    /// Makes the rows of totals records. The edits and their history stay.
    func keepTotals(onFailure: @escaping (any Error) -> Void) {
        let job = Job(.interactive) { [source] _ in
            try source.chooseToKeepTotals(true)
        } onEnd: { [weak self] result in
            if case .failure(let error) = result { onFailure(error) }
            self?.refresh()
        }
        typing = (source.options.types, job)
        job.waitBriefly(milliseconds: 80)
    }

    func adopt(_ next: EditHistory) {
        // The edit may have waited for rows that have not been heard of here.
        if status.isLoading || source.isOnDemand && status != source.status { refresh() }
        let old = table
        if next.current.differs(from: history.current) { results = awaitedResults }
        history = next
        table = makeTable()
        edited.send(old)
    }

    /// The cells that have been worked out, as ones that have to be again.
    var awaitedResults: FormulaResults {
        results.mapValues { ValueRuns($0.numbers.ranges.map { ValueRun($0, .awaiting) }) }
    }

    func show(_ new: FormulaResults) {
        guard new != results else { return }
        let old = table
        results = new
        table = makeTable()
        resultsChanged.send(old)
    }

    /// Tells nobody, since the reloader has more to tell the sessions.
    func adopt(_ rereading: Rereading) {
        if rereading.history != nil { earlierParts = savedParts }
        source = rereading.source
        results = [:]
        status = rereading.status
        history = rereading.history ?? history
        table = makeTable()
        fileOrder = nil
        countingPoll = nil
        cellCache.start(over: source)
    }

    /// The document's version, with what only this table knows of it.
    func version(in file: FileVersion) -> FileVersion {
        var version = file
        version.order = fileOrder
        return version
    }

    func updateJournal(for file: FileVersion) {
        journal.update(
            to: .init(source: source, table: table, history: history, version: version(in: file)))
    }

    /// The first page needs no more rows, and comes sooner with the cores to itself. A window that opens out
    /// of sight is never painted, so the pause also ends by itself.
    func pauseCounting() {
        guard status.isLoading else { return }
        source.setLoadingPaused(true)
        pause = Ticker(every: 400) { [weak self] in self?.resumeCounting() }
    }

    package func resumeCounting() {
        pause = nil
        source.setLoadingPaused(false)
    }

    func refresh() {
        let old = status
        status = source.status
        table = makeTable()
        if old.isLoading, !status.isLoading {
            countingPoll = nil
            // The whole file may have shown that it has to be read another way than its start.
            cellCache.start(over: source)
        }
        statusChanged.send(old)
    }

    private func makeTable() -> EditedTable {
        source.table(with: history.current, status: status, results: results)
    }
}
