/// Joins a data source and its delegates to a table's state, and keeps the user's place when the
/// source changes. It is the only part of a table without GTK that knows the item type.
@MainActor
package final class TableModel<Item> {
    package let state: TableState = TableState()
    package var selectionDelegate: (any SelectionDelegate<Item>)?
    package var actionsDelegate: (any RowActionsDelegate<Item>)?
    package var measure: RowMeasure<Item> = RowMeasure(
        isUniform: true, item: { _ in 1 }, header: { _ in 1 })
    {
        didSet { remeasure() }
    }
    package private(set) var source: any TableDataSource<Item> = NoItems<Item>()

    let highlightReporter = HighlightReporter<Item>()
    private var bookmark: Bookmark<Item>?
    private var lostSelectedItems = false

    package init() {
        state.listener = self
    }

    package var highlightDelegate: (any HighlightDelegate<Item>)? {
        get { highlightReporter.delegate }
        set { highlightReporter.delegate = newValue }
    }

    package var selection: Selection<Item> { selection(of: state.selection.positions) }

    package func selection(of positions: RangeSet<Int>) -> Selection<Item> {
        let view = view
        return Selection(positions: positions) { view.item(at: $0) }
    }

    package func item(at position: Int) -> Item { view.item(at: position) }
    package func position(of item: Item) -> Int? { view.position(of: item) }

    /// `alongside` can change the rows' heights without losing the user's place.
    package func setSource(_ newSource: any TableDataSource<Item>, alongside: () -> Void = {}) {
        bookmark = Bookmark(view, state: state, keepsCursorInView: true)
        alongside()
        source.changes.remove(self)
        let isSame = newSource === source
        source = newSource
        source.changes.add(self)
        sourceDidChange(isSame ? .restyled : .reloaded)
        sourceDidSettle()
    }

    /// Lets go of the source and the delegates, which may themselves hold the table.
    package func release() {
        selectionDelegate = nil
        highlightDelegate = nil
        actionsDelegate = nil
        state.onCursorChange = {}
        state.onScroll = {}
        state.pendingScroll = nil
        state.selection = SelectionState()
        setSource(NoItems<Item>())
    }

    /// Asks for the rows' heights again, keeping the top row where it is.
    package func remeasure() {
        // In the middle of a change, the rows are about to be measured anyway.
        guard bookmark == nil else { return }
        let old = state.viewport
        let rows = measure.axis(for: view)
        guard rows != old.rows else { return }
        state.viewport.rows = rows
        if let top = old.row(atY: 0), top < rows.count {
            let span = rows.span(of: top)
            state.viewport.y = span.clamp(span.lowerBound + old.y - old.rows.start(of: top))
        }
        state.display?.rowsDidChange(.reload)
    }

    var view: SourceView<Item> { SourceView(source: source, map: state.rowMap) }

    func show(_ map: RowMap) {
        state.forgetHighlight()
        state.rowMap = map
        state.revision += 1
        state.viewport.rows = measure.axis(for: view)
    }
}

extension TableModel: SourceObserver {
    func sourceWillChange() {
        bookmark = Bookmark(view, state: state, keepsCursorInView: false)
    }

    func sourceDidChange(_ change: SourceChange) {
        let counted = SourceView(counting: source)
        var map = counted.map
        guard let bookmark else {
            map.setCollapsed(state.rowMap.collapsed)
            show(map)
            lostSelectedItems = state.selection.limit(to: map)
            state.display?.rowsDidChange(.still)
            return
        }
        self.bookmark = nil
        state.standingRequest = nil

        let newSections = bookmark.newSections(in: counted)
        map.setCollapsed(
            RangeSet(
                values: newSections.indices.filter(bookmark.map.collapsed.contains).compactMap {
                    newSections[$0]
                }))
        if case .restyled = change { map.setCollapsed(bookmark.map.collapsed) }
        show(map)
        state.selection = bookmark.selection(in: view)
        if let y = bookmark.scrollOffset(in: view, viewport: state.viewport) {
            state.viewport.y = y
        }
        if bookmark.revealsCursor, state.viewport.height > 1 {
            state.selection.cursorRow.map(state.reveal)
        }
        highlightReporter.follow(view.position)
        lostSelectedItems = state.selection.positions.valueCount != bookmark.selectedCount

        if case .updated(let changeset) = change {
            state.display?.rowsDidChange(
                RowTransition(
                    from: bookmark.map, to: map, changeset: changeset, newSections: newSections))
        } else {
            state.display?.rowsDidChange(.reload)
        }
    }

    func sourceDidSettle() {
        state.renewStandingRequest()
        if lostSelectedItems {
            lostSelectedItems = false
            selectionDidChange()
        }
        state.display?.rowsDidSettle()
        state.onCursorChange()
        highlightDidChange()
    }

    func sourceContentDidChange() {
        state.display?.contentDidChange()
    }
}

/// The source of a table that has none.
private final class NoItems<Item>: TableDataSource {
    let changes = ChangeNotifier()
    var sectionCount: Int { 0 }

    func itemCount(inSection section: Int) -> Int { 0 }
    func item(at indexPath: IndexPath) -> Item { preconditionFailure("There are no items") }
    func indexPath(of item: Item) -> IndexPath? { nil }
}
