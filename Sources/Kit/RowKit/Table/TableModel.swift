/// Joins a data source and its delegates to a table's state, and keeps the user's place when the
/// source changes. It is the only part of a table without GTK that knows the item type.
@MainActor
package final class TableModel<Item> {
    package let state: TableState = TableState()
    package var selectionDelegate: (any SelectionDelegate<Item>)?
    /// Hears what the selection delegate hears, after it, and has no veto. A controller listens here.
    package var selectionObserver: (any SelectionDelegate<Item>)?
    package var actionsDelegate: (any RowActionsDelegate<Item>)?
    /// Gives the whole context menu, in place of the actions and the edits.
    package var contextMenu: (() -> [[RowAction]])?
    package var cellEditDelegate: (any CellEditDelegate<Item>)?
    package var dragDelegate: (any DragDelegate<Item>)?
    package var dropDelegate: (any DropDelegate<Item>)?
    package var measure: RowMeasure<Item> = RowMeasure(
        isUniform: true, item: { _, _ in 1 }, header: { _ in 1 })
    {
        didSet { remeasure() }
    }
    package private(set) var source: any TableDataSource<Item> = NoItems<Item>()

    let highlightReporter = HighlightReporter<Item>()
    let displayReporter = DisplayReporter<Item>()
    var measured = MeasuredRows()
    var tracker = ItemTracker()
    var tilesPerRow: Int?
    /// The user's place, during a change.
    var bookmark: Bookmark<Item>?
    /// What changes of the source have done to the selection, until the delegates have heard of it.
    var unreportedSelection: UnreportedSelection?
    var isDeleting = false
    /// Nil for a source that cannot change unannounced.
    var seen: SeenItems<Item>?
    /// By each column's place in the view, the number that the delegates know it by. Nil if those are the same.
    package var columnNumbers: [Int]?
    /// Called when something has set the source's order.
    package var onOrderChange: () -> Void = {}

    package init() {
        state.listener = self
    }

    package var highlightDelegate: (any HighlightDelegate<Item>)? {
        get { highlightReporter.delegate }
        set { highlightReporter.delegate = newValue }
    }

    package var displayDelegate: (any DisplayDelegate<Item>)? {
        get { displayReporter.delegate }
        set { displayReporter.delegate = newValue }
    }

    package var prefetchDelegate: (any PrefetchDelegate)? {
        get { state.prefetcher.delegate }
        set { state.prefetcher.delegate = newValue }
    }

    package var selection: Selection<Item> {
        let positions = state.selection.positions
        guard case .items(let items)? = seen?.items(at: positions) else {
            return view.selection(of: positions)
        }
        return Selection(SelectedItems(at: positions, copies: items))
    }

    package var cellSelection: CellSelection<Item> { cellSelection(in: state.selection) }

    package func item(at position: Int) -> Item { view.item(at: position) }

    package func position(of item: Item) -> Int? { view.position(of: item) }

    /// The number that the delegates know a column of the view by.
    package func number(ofColumn column: Int) -> Int {
        columnNumbers?.dropFirst(column).first ?? column
    }

    /// Has a source that fetches its own items fetch them again.
    @discardableResult
    package func refreshPages() -> Bool { (source as? any DemandDrivenSource)?.refresh() != nil }

    /// The first row wholly in view whose page has failed. It alone says why.
    package var firstFailedPosition: Int? {
        guard source is any DemandDrivenSource else { return nil }
        let viewport = state.viewport
        let failed = viewport.visibleRows.flatMap(state.rowMap.positions(inRow:)).filter {
            (item(at: $0) as? any PagedRow)?.hasFailed == true
        }
        return failed.first {
            viewport.rows.start(of: state.rowMap.nearestRow(toPosition: $0)) >= viewport.y
        } ?? failed.first
    }

    /// Has a source that follows a model take up what has just changed there.
    package func catchUp() { if !isChanging { (source as? any FollowingSource)?.catchUp() } }

    /// `alongside` can change the rows' heights without losing the user's place.
    package func setSource(_ newSource: any TableDataSource<Item>, alongside: () -> Void = {}) {
        bookmark = Bookmark(view, state: state, seen: seen, isExact: false, keepsCursorInView: true)
        alongside()
        source.changes.remove(self)
        let isSame = newSource === source
        source = newSource
        source.changes.add(self)
        state.outline = source as? any OutlineRows
        state.prefetcher.source = source as? any DemandDrivenSource
        sourceDidChange(isSame ? .restyled : .reloaded)
        // Its rows are not known yet, so none can be the one that the user was at.
        if !isSame, source is any DemandDrivenSource {
            state.viewport.y = 0
            state.selection.cursorRow = nil
        }
        sourceDidSettle()
    }

    /// Lays the items out as a grid with so many in a row, or with nil as a list.
    package func setTilesPerRow(_ count: Int?) {
        guard count != tilesPerRow else { return }
        tilesPerRow = count
        guard !isChanging else { return }
        bookmark = Bookmark(view, state: state, isExact: true, keepsCursorInView: true)
        bookmark?.changeset = Changeset()
        sourceDidChange(.restyled)
        readItemsAgain()
    }

    /// Call it before each frame in which other items may be in view. It calls delegates.
    package func reportVisibleItems() {
        let viewport = state.viewport
        func positions(within margin: Int) -> RangeSet<Int> {
            let rows = viewport.rows.indices(
                overlapping: viewport.y - margin..<viewport.y + viewport.height + margin)
            return rows.isEmpty ? RangeSet() : state.rowMap.positions(inRows: ClosedRange(rows))
        }
        placeDidChange()
        let revision = state.revision
        state.prefetcher.update(to: positions(within: viewport.height))
        if revision == state.revision {
            displayReporter.report(positions(within: 0), item: item(at:))
        }
    }

    /// Lets go of the source and the delegates, which may themselves hold the table.
    package func release() {
        state.prefetcher.update(to: RangeSet())
        displayReporter.report(RangeSet(), item: item(at:))
        selectionDelegate = nil
        selectionObserver = nil
        highlightDelegate = nil
        actionsDelegate = nil
        contextMenu = nil
        cellEditDelegate = nil
        dragDelegate = nil
        dropDelegate = nil
        displayDelegate = nil
        prefetchDelegate = nil
        state.onCursorChange = {}
        state.onScroll = {}
        onOrderChange = {}
        state.pendingScroll = nil
        state.selection = SelectionState()
        setSource(NoItems<Item>())
    }

    var view: SourceView<Item> { SourceView(source: source, map: state.rowMap) }

    package var isChanging: Bool { bookmark != nil }

    func cellSelection(in selection: SelectionState) -> CellSelection<Item> {
        CellSelection(
            selection.cells, of: view.selection(of: selection.cells.positions),
            within: CellBlock(positions: 0..<state.rowMap.itemCount, columns: state.cursorColumns),
            numberedAs: columnNumbers)
    }
}

/// The source of a table that has none.
private final class NoItems<Item>: TableDataSource, SelfContainedSource {
    let changes = ChangeNotifier()
    var sectionCount: Int { 0 }

    func itemCount(inSection section: Int) -> Int { 0 }
    func item(at indexPath: IndexPath) -> Item { preconditionFailure("There are no items") }
    func indexPath(of item: Item) -> IndexPath? { nil }
}
