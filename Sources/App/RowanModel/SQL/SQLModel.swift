import Documents
import RowanExecution
import RowanFiles
import RowanPlans
import RowanSQL
import RowanSupport
import RowanTables
import Translation

/// A tab's query over the tables of the other tabs. The query that was run last is run again when they change.
@MainActor
package final class SQLModel: DerivedModel {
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

    /// The text that it began with, that a recipe has, or that the user has let go of.
    var keptText: String?
    /// The tables that its recipe has given it, which count before those of the tabs.
    var givenEntries: [SQLCatalog.Entry] = []
    private unowned let tab: TabModel
    /// Set if its queries go to a server.
    private let server: ServerCatalog?
    private var stored = QueryHistory()
    /// The query that was run last, with the tables that it names.
    private(set) var asked: (text: String, entries: [SQLCatalog.Entry])?
    /// The other tables, which a message about a missing one lists.
    private var unnamedTables: [SQLTable] = []
    /// How the last result was shown. It outlasts a query that fails.
    var view = RememberedView()
    var shownText: String?
    private let running: LiveResult<(source: TableSource, findings: [Finding])>
    private var loading: Job?

    init(text: String, on server: ServerCatalog?, in tab: TabModel) {
        self.server = server
        self.text = text
        keptText = text
        self.tab = tab
        running = LiveResult(tr("Running"), in: tab.tasks)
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

    /// It names the first table that the last query read, so that several queries can be told apart.
    var title: String {
        if let server { return tr("SQL on %s", server.title) }
        let number = (tab.window?.tabs.filter { $0.sql != nil }.firstIndex { $0 === tab } ?? 0) + 1
        let name = number > 1 ? tr("SQL %s", number) : tr("SQL")
        return asked?.entries.first.map { name + ": " + $0.table.name } ?? name
    }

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

    /// Whether the user has typed a query that closing its tab would lose.
    var hasUnkeptText: Bool { text != keptText && !text.trimmed.isEmpty }
    package var isWaiting: Bool { running.isWaiting }
    var inputTabs: [TabModel] { asked?.entries.compactMap { $0.input?.tab } ?? [] }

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
        completion = SQLCompletion()
        // Any table that a query names has its name in the text.
        let words = text.lowercased()
        var all = server == nil ? entries : []
        // The last query's tables can still be named after their tabs have closed.
        let names = Set(all.map { $0.name.lowercased() })
        all +=
            asked?.entries.filter {
                $0.input?.openTable == nil && !names.contains($0.name.lowercased())
            } ?? []
        let named = all.filter { entry in
            let name = entry.table.name.lowercased().replacing("\"", with: "\"\"")
            return words.ranges(of: name).contains {
                !words[..<$0.lowerBound].endsInWord && !words[$0.upperBound...].prefix(1).endsInWord
            }
        }
        asked = (text, named)
        unnamedTables = all.map { SQLTable(schema: $0.schema, name: $0.name, ref: nil) }
        running.forget()
        update()
    }

    func update() {
        guard let (text, entries) = asked else { return }
        tab.watch(entries.compactMap(\.input))
        let query = SQLQuery(text, over: entries.map(\.table) + unnamedTables)
        let hasChanged = running.follow([entries.map { $0.input?.ref }], wanted: tab.isWanted) {
            [ask = server?.ask] progress in
            let answer = try ask?(text) ?? query.run(in: DuckDB(), progress: progress)
            return (try TableSource(derived: answer.table, title: tr("Result")), answer.findings)
        } onEnd: { [weak self] outcome in
            do {
                let (source, findings) = try outcome.get()
                self?.show(source, of: text, findings: findings)
            } catch { self?.fail(error, of: text) }
            self?.changed.send()
        }
        guard hasChanged else { return }
        problem = nil
        changed.send()
        tab.changed.send()
    }

    package func stop() { running.cancel() }

    func close() {
        asked = nil
        running.forget()
        loading = nil
    }

    private var entries: [SQLCatalog.Entry] {
        server?.entries ?? givenEntries
            + catalog.entries.filter { entry in
                !givenEntries.contains { $0.name.lowercased() == entry.name.lowercased() }
            }
    }

    private var catalog: SQLCatalog { SQLCatalog(of: tab.workspace, for: tab) }

    private var store: (StateFile, SerialQueue)? {
        tab.workspace.viewStore.map {
            (StateFile(at: $0.folder.folder.appending("queries.json")), $0.queue)
        }
    }

    private func show(_ source: TableSource, of query: String, findings: [Finding]) {
        if query != stored.queries.first, let (file, queue) = store {
            queue.submit { QueryHistory.add(query, to: file) }
        }
        stored.add(query)
        keepView()
        followRenaming(to: source.status.columns.map(\.name))
        tab.notices.withdraw(.sql)
        let reason = tr("This is a query's result. Export it, and edit that file")
        tab.show(
            derived: source, readOnlyBecause: reason, in: view.fitted(to: source.status.columns),
            takesFocus: false)
        tab.notices.post(.sql, findings: findings)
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
        keepView()
        tab.show(.noResult)
    }

    /// A column that has a new name in its old place is the same one under another alias.
    private func followRenaming(to names: [String]) {
        let old = Set(view.names)
        let new = Set(names)
        for place in 0..<min(names.count, view.names.count)
        where !new.contains(view.names[place]) && !old.contains(names[place]) {
            view.names[place] = names[place]
        }
    }

    /// The chart, the pivots and the widths stay. Another query's order and filters would override its own, so those go with it.
    private func keepView() {
        view = tab.session?.rememberedView() ?? view
        view.types = [:]
        guard asked?.text != shownText else { return }
        shownText = asked?.text
        view.state.query = Query()
        view.state.cursor = nil
    }
}

extension Substring {
    fileprivate var endsInWord: Bool {
        last.map { $0.isLetter || $0.isNumber || $0 == "_" } == true
    }
}
