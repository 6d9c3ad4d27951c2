import Documents
import RowanFiles
import RowanSQL
import RowanSupport
import RowanTables
import Translation

/// A tab's query over the tables of the other tabs. Each result is a table of its own, shown in a new session.
@MainActor
package final class SQLModel {
    /// Why the last run gave no result.
    package struct Problem: Equatable {
        package let message: String
        /// In Unicode scalars. It is dropped once the text has changed.
        package fileprivate(set) var place: Range<Int>?
    }

    /// Sent when anything here may have changed.
    package let changed: Event<Void> = Event()
    package private(set) var text: String
    package private(set) var completion: SQLCompletion = SQLCompletion()
    package private(set) var problem: Problem?

    private unowned let tab: TabModel
    /// Set if its queries go to a server.
    private let server: ServerCatalog?
    private var stored = QueryHistory()
    private var running: Job?
    private var loading: Job?

    init(text: String, on server: ServerCatalog?, in tab: TabModel) {
        self.server = server
        self.text = text
        self.tab = tab
        guard let (file, queue) = store else { return }
        loading = Job(.interactive) { _ in
            queue.waitUntilDone()
            return QueryHistory.read(from: file)
        } onEnd: { [weak self] in
            guard let self, var found = try? $0.get() else { return }
            for query in stored.queries.reversed() { found.add(query) }
            stored = found
            changed.send()
        }
    }

    var title: String { server.map { tr("SQL on %s", $0.title) } ?? tr("SQL") }

    /// What to say while there is no result.
    package var hint: String {
        server.map {
            tr(
                "The query runs on %s, in its own SQL, and can only read. Ctrl+Enter runs it.",
                $0.kind)
        }
            ?? tr(
                "A query can read the table of any open tab, with its unsaved edits. Ctrl+Enter runs it."
            )
    }

    package var isRunning: Bool { running.isRunning }

    /// The queries that gave a result, the latest first.
    package var history: [String] { stored.queries }

    /// How a query names each table, with its columns where those are known.
    package var tables: [(reference: String, columns: [String])] {
        let all = entries
        let plain = Set(all.filter { $0.table.schema == nil }.map(\.table.name))
        return all.filter { $0.table.schema == nil || !plain.contains($0.table.name) }.map {
            ($0.table.reference, $0.columnNames.map(SQLText.name))
        }
    }

    /// Call it when the text has changed or the caret has moved.
    package func edit(_ new: String, caret: Int) {
        let isTyped = new != text
        if isTyped { problem?.place = nil }
        text = new
        guard isTyped || caret != completion.range.upperBound else { return }
        completion =
            isTyped
            ? SQLCompletion(
                in: text, caret: caret, tables: entries.map { ($0.table, $0.columnNames) })
            : SQLCompletion()
        changed.send()
    }

    package func dismissCompletion() {
        completion = SQLCompletion()
        changed.send()
    }

    /// It waits for the edits that are under way in any tab.
    package func run() {
        if let busy = catalog.documents.first(where: { $0.tables.contains(where: \.edits.isBusy) })
        {
            return busy.whenEditsAreMade { [weak self] in self?.run() }
        }
        let (asked, query) = (text, SQLQuery(text, over: catalog.entries.map(\.table)))
        problem = nil
        completion = SQLCompletion()
        running = tab.tasks.start(tr("Running")) { [ask = server?.ask] progress in
            let answer = try ask?(asked) ?? query.run(in: DuckDB(), progress: progress)
            return (
                source: try TableSource(derived: answer.table, title: tr("Result")),
                findings: answer.findings
            )
        } onEnd: { [weak self] outcome in
            do {
                let (source, findings) = try outcome.get()
                self?.show(source, of: asked, findings: findings)
            } catch { self?.fail(error, of: asked) }
            self?.changed.send()
        }
        changed.send()
        tab.changed.send()
    }

    package func stop() { running?.cancel() }

    func close() {
        running = nil
        loading = nil
    }

    private var entries: [SQLCatalog.Entry] { server?.entries ?? catalog.entries }

    private var catalog: SQLCatalog { SQLCatalog(of: tab.workspace, for: tab) }

    private var store: (StateFile, SerialQueue)? {
        tab.workspace.viewStore.map {
            (StateFile(at: $0.folder.folder.appending("queries.json")), $0.queue)
        }
    }

    private func show(_ source: TableSource, of query: String, findings: [Finding]) {
        stored.add(query)
        if let (file, queue) = store { queue.submit { QueryHistory.add(query, to: file) } }
        let document = OpenDocument(
            source, in: tab.workspace,
            readOnlyBecause: tr("This is a query's result. Export it, and edit that file"))
        tab.notices.withdraw(.sql)
        tab.show(document.table(for: source), of: document, in: ViewState(), takesFocus: false)
        if !findings.isEmpty {
            tab.notices.post(.sql, findings.sentences, as: .warning)
        }
    }

    /// An old result must not pass for that of the new query, so it goes.
    private func fail(_ error: any Error, of query: String) {
        let bytes = query == text ? (error as? SQLError)?.place : nil
        func offset(_ byte: Int) -> Int {
            query.utf8.prefix(byte).count { !UTF8.isContinuation($0) }
        }
        problem = Problem(
            message: error.isCancellation ? tr("The query was stopped.") : "\(error).",
            place: bytes.map { offset($0.lowerBound)..<offset($0.upperBound) })
        tab.notices.withdraw(.sql)
        tab.showNoResult()
    }
}
