/// The user's place in a table, kept as items so that it can be found again after they move.
@MainActor
struct Bookmark<Item> {
    private enum Selected {
        case items([Item])
        case numbers(RangeSet<Int>)
        case all
        case onlyCursor
    }

    /// The most items that are looked up one by one in a lazy source.
    private static var lookUpLimit: Int { 100_000 }

    let map: RowMap
    let sectionTitles: [String?]
    let selectedCount: Int
    private let selected: Selected
    private let cursorRow: Int?
    /// For a cursor on a header, the first item under it.
    private let cursorItem: Item?
    let revealsCursor: Bool
    private let anchorItem: Item?
    /// An item in view, and how far below the top of the viewport it is.
    private let landmark: (item: Item, offset: Int)?

    /// With `keepsCursorInView`, a cursor that is in view is the landmark, rather than the top row.
    init(_ view: SourceView<Item>, state: TableState, keepsCursorInView: Bool) {
        func item(inRow row: Int?) -> Item? { row.flatMap(view.map.position).map(view.item) }

        map = view.map
        sectionTitles = view.sectionTitles
        selectedCount = state.selection.positions.valueCount
        selected = Self.remember(state.selection.positions, in: view)
        cursorRow = state.selection.cursorRow
        cursorItem =
            item(inRow: cursorRow)
            ?? cursorRow.flatMap {
                view.map.positions(inSection: view.map.section(ofRow: $0)).first
            }.map(view.item)
        anchorItem = item(inRow: state.selection.anchorRow)

        let viewport = state.viewport
        // At the very top there is no landmark, so that items added there come into view.
        var candidates = viewport.y > 0 ? Array(viewport.visibleRows) : []
        revealsCursor = keepsCursorInView && cursorRow.map(viewport.visibleRows.contains) == true
        if revealsCursor, let cursorRow { candidates.insert(cursorRow, at: 0) }
        landmark = candidates.first { view.map.position(ofRow: $0) != nil }.flatMap { row in
            item(inRow: row).map { ($0, viewport.rows.start(of: row) - viewport.y) }
        }
    }

    /// For each old section, the new one with its title.
    func newSections(in view: SourceView<Item>) -> [Int?] {
        guard !sectionTitles.isEmpty else { return [] }
        let sections = Dictionary(zip(view.sectionTitles, 0...)) { first, _ in first }
        return sectionTitles.map { sections[$0] }
    }

    func selection(in view: SourceView<Item>) -> SelectionState {
        func row(of item: Item?) -> Int? { item.flatMap(view.position).map(view.map.nearestRow) }

        var state = SelectionState()
        if view.map.rowCount > 0 {
            state.cursorRow = row(of: cursorItem) ?? cursorRow.map((0..<view.map.rowCount).clamp)
            state.anchorRow = row(of: anchorItem)
        }
        state.positions = positions(in: view)
        if let old = cursorRow, map.position(ofRow: old) == nil, let row = state.cursorRow {
            let firstSelected = state.positions.ranges.first?.lowerBound
            state.cursorRow =
                view.map.hasHeaders
                ? view.map.firstRow(ofSection: view.map.section(ofRow: row)) : firstSelected ?? row
        }
        return state
    }

    func scrollOffset(in view: SourceView<Item>, viewport: Viewport) -> Int? {
        guard let landmark, let position = view.position(of: landmark.item) else { return nil }
        let span = viewport.rows.span(of: view.map.nearestRow(toPosition: position))
        // The row may have changed its height, and has to stay in view.
        let offsets = 1 - span.count..<max(viewport.height, 1)
        return span.lowerBound - offsets.clamp(landmark.offset)
    }

    private func positions(in view: SourceView<Item>) -> RangeSet<Int> {
        switch selected {
        case .items(let items):
            return RangeSet(values: items.compactMap(view.position))
        case .numbers(let numbers):
            if let source = view.source as? any NumberedDataSource {
                return source.positions(of: numbers)
            }
        case .all:
            if view.map.itemCount <= map.itemCount { return RangeSet(0..<view.map.itemCount) }
        case .onlyCursor:
            break
        }
        return RangeSet(values: [cursorItem.flatMap(view.position)].compactMap { $0 })
    }

    private static func remember(_ positions: RangeSet<Int>, in view: SourceView<Item>) -> Selected
    {
        let count = positions.valueCount
        let numbered = view.source as? any NumberedDataSource
        if !view.source.isLazy || count <= (numbered == nil ? lookUpLimit : 100) {
            return .items(positions.ranges.joined().map(view.item))
        }
        if let numbered { return .numbers(numbered.numbers(at: positions)) }
        return count == view.map.itemCount ? .all : .onlyCursor
    }
}
