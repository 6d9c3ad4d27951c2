import Records
import RowKit
import RowKitGtk
import Translation

/// Wires a screen's search bar, chips, filters and summaries to its query.
@MainActor
final class QuerySession {
    let searchBar: SearchBar
    let chips: ChipBar
    let caveats: CaveatBar
    private(set) weak var popover: Popover?
    private(set) weak var filterPanel: FilterPanel?
    private(set) weak var summaryPanel: SummaryPanel?

    private let browser: RecordBrowser
    private let editing: EditingSession
    private let frame: Widget
    /// Why what is in the search bar cannot be searched for.
    private var problem: String?

    private var queries: QueryKeeper { browser.queries }
    private var file: OpenDocument { browser.file }

    init(browser: RecordBrowser, editing: EditingSession, frame: Widget) {
        (self.browser, self.editing, self.frame) = (browser, editing, frame)
        searchBar = SearchBar(canReplace: browser.file.abilities.allows(.setCells))
        chips = ChipBar(queries: browser.queries)
        caveats = CaveatBar(browser: browser)
        searchBar.onChange = { [weak self] in self?.search(for: $0) }
        searchBar.onStep = { [weak self] in self?.step($0) }
        searchBar.onReplace = { [weak self] in self?.replace(with: $0, everywhere: $1) }
        searchBar.onClose = { [weak browser] in browser?.table.focus() }
        chips.onLoseFocus = searchBar.onClose
        searchBar.entry.addShortcut("Down") { [weak browser] in browser?.table.focus() }
    }

    func openSearch(replacing: Bool = false, takesFocus: Bool = true) {
        searchBar.open(replacing: replacing, columns: browser.listedColumns)
        if takesFocus { searchBar.focus() }
    }

    /// Shows a search that came with the query.
    func showSearch() {
        guard let search = queries.query.search else { return }
        searchBar.adopt(search)
        openSearch(takesFocus: false)
    }

    func openFilter(for column: Int? = nil) {
        guard let column = column ?? browser.currentColumn else { return }
        let panel = FilterPanel(browser: browser, column: column)
        filterPanel = panel
        show(panel, at: column)
        panel.onDone = { [weak self] in self?.popover?.close() }
    }

    func openSummary(of column: Int? = nil) {
        guard let column = column ?? browser.currentColumn else { return }
        let panel = SummaryPanel(browser: browser, column: column)
        summaryPanel = panel
        panel.offer = { [weak caveats] in caveats?.offer(for: $0) }
        show(panel, at: column)
        panel.onDone = { [weak self] in self?.popover?.close() }
    }

    func cycleSort(isExtending: Bool) {
        browser.currentColumn.map { column in
            queries.change { $0.cycleSort(by: column, isExtending: isExtending) }
        }
    }

    func filterByCursorValue() {
        guard let record = browser.table.cursorItem, let column = browser.cursorColumn,
            let index = file.table.index(ofColumn: column)
        else { return }
        let add: @MainActor (Result<String, any Error>) -> Void = { [weak queries] result in
            guard let text = try? result.get() else { return }
            queries?.change {
                $0.add(Filter(column, .isAmong([Array(text.utf8)], isInverted: false)))
            }
        }
        BriefWait.run(
            milliseconds: 20, { [table = file.table] in try table.read(record).fields[index].text },
            late: add
        ).map(add)
    }

    func writeOrder() {
        let query = queries.query
        editing.queue.perform(at: browser.place()) {
            guard query.isOrdering else {
                throw RecordsError.refused(tr("Sort the rows first, by clicking a column's title"))
            }
            return try $0.table.adoptingOrder(of: query, progress: $0.progress)
        } then: { [weak self] in
            self?.queries.change { $0.sort = [] }
            self?.editing.announce(tr("The rows will be saved in this order"))
        }
    }

    /// The selection goes round to the other end.
    func step(_ distance: Int) {
        let count = browser.shown.count
        guard count > 0 else { return }
        let position = browser.table.cursorItem.flatMap(browser.shown.position).map {
            ($0 + distance + count) % count
        }
        browser.select(browser.shown.record(at: position ?? 0), at: .nearest)
    }

    func update() {
        let all =
            queries.query.columns == nil
            ? nil : browser.layout.order(showing: browser.layout.hidden)
        chips.show(
            queries.query.chips(
                in: file.table, showingAll: all,
                isSorted: browser.shown.query.sort == queries.query.sort))
        caveats.update()
        searchBar.entry.isWrong = problem != nil
        searchBar.count.text =
            problem
            ?? (searchBar.search == nil
                ? ""
                : searchBar.search != queries.query.search
                    ? tr("The search was stopped")
                    : StatusLine.matches(
                        browser.shown.query == queries.query ? browser.shown.matchCount : nil,
                        isFinal: !queries.isBusy))
        searchBar.count.setTooltip(problem)
    }

    private func search(for search: Search?) {
        do {
            try Query(search: search).check(against: file.table)
            problem = nil
            queries.change { $0.search = search }
        } catch {
            problem = "\(error)"
        }
        update()
    }

    private func replace(with text: String, everywhere: Bool) {
        guard problem == nil, let search = searchBar.search else { return }
        var (query, selected) = (queries.query, browser.place())
        query.search = search
        let next =
            everywhere || browser.unfinishedSelection != nil
            ? nil : browser.table.cursorItem.flatMap { browser.table.item(1, after: $0) }
        let before = file.history.current
        let all = everywhere ? query : browser.unfinishedSelection
        editing.queue.perform(at: selected) { asked in
            let target = try asked.covering(all)
            var command = try target.table.replacing(
                search, with: text, in: target.place.records, progress: target.progress)
            command.selection = next.map(RangeSet.init)
            return command
        } then: { [weak self] in
            guard let self else { return }
            let isChanged = file.table.columnNumbers.contains {
                !file.history.current.hasSameValues(inColumn: $0, as: before)
            }
            if isChanged, let title = file.history.undoTitle {
                editing.announce(title)
            } else {
                searchBar.count.text = tr("Nothing was replaced")
            }
        }
    }

    private func show(_ panel: Widget, at column: Int) {
        popover?.close()
        let title = browser.layout.viewIndex(of: column).flatMap(browser.table.frame(ofTitle:))
        let opened = Popover(panel, under: title, in: browser.table, fixedTo: frame) {
            [weak browser] in browser?.focus()
        }
        popover = opened
    }
}
