/// The user's place in a table, noted before a change so that it can be found again after it.
@MainActor
struct Bookmark<Item> {
    /// An item and its position. The item is nil if a changeset will say where it went.
    private struct Mark {
        let position: Int
        let item: Item?
    }

    let map: RowMap
    let viewport: Viewport
    let selection: SelectionState
    let revealsCursor: Bool
    /// Set it once an exact change has been made.
    var changeset: Changeset?

    private let sections: [SectionName]
    /// The selected items, or those of each band of selected cells. It is empty for an exact change.
    private let selected: [(positions: RangeSet<Int>, items: RememberedItems<Item>)]
    /// For a cursor on a header or footer, the first item of its section.
    private let cursor: Mark?
    private let anchor: Mark?
    /// Items in view, each with how far below the top of the viewport it is.
    private let landmarks: [(mark: Mark, offset: Int)]

    /// With `keepsCursorInView`, a cursor that is in view is the landmark, rather than the top row.
    /// What has been `seen` is not read again, since the source may have changed already.
    init(
        _ view: SourceView<Item>, state: TableState, seen: SeenItems<Item>? = nil, isExact: Bool,
        keepsCursorInView: Bool
    ) {
        let isIntact = seen == nil || view.hasSameCounts
        let map = view.map
        let selection = state.selection
        let viewport = state.viewport
        func mark(_ position: Int?) -> Mark? {
            position.map {
                Mark(
                    position: $0,
                    item: isExact ? nil : seen?.item(at: $0) ?? (isIntact ? view.item(at: $0) : nil)
                )
            }
        }
        self.map = map
        self.selection = selection
        self.viewport = viewport
        sections = seen?.sections ?? view.sections
        selected = (isExact ? [] : selection.positionSets).map {
            ($0, seen?.items(at: $0) ?? (isIntact ? RememberedItems($0, in: view) : .tooMany))
        }
        cursor = mark(state.markedCursorPosition)
        anchor = mark(state.anchorPosition)

        // At the very top there is no landmark, so that items added there come into view.
        var rows = viewport.y > 0 ? Array(viewport.visibleRows) : []
        revealsCursor =
            keepsCursorInView && selection.cursorRow.map(viewport.visibleRows.contains) == true
        if revealsCursor, let row = selection.cursorRow { rows.insert(row, at: 0) }
        landmarks = rows.filter { map.position(ofRow: $0) != nil }.prefix(isExact ? .max : 1)
            .compactMap { row in
                mark(map.position(ofRow: row)).map {
                    ($0, viewport.rows.start(of: row) - viewport.y)
                }
            }
    }

    /// For each old section, the new one with its identity; and those of the new whose title is another.
    func sections(in view: SourceView<Item>) -> (new: [Int?], retitled: Set<Int>) {
        guard !sections.isEmpty else { return ([], []) }
        let current = view.sections
        let places = Dictionary(zip(current.map(\.identity), 0...)) { first, _ in first }
        let new = sections.map { places[$0.identity] }
        return (
            new,
            Set(
                zip(sections, new).compactMap { old, place in
                    place.flatMap { current[$0].title == old.title ? nil : $0 }
                })
        )
    }

    /// `current` still has the old rows, but its columns may have changed since the bookmark was made.
    func restore(_ current: SelectionState, in view: SourceView<Item>, newSections: [Int?])
        -> SelectionState
    {
        var state = current
        let cursorPosition = position(of: cursor, in: view)
        func follow(_ old: RangeSet<Int>) -> RangeSet<Int> {
            changeset?.newPositions(of: old) ?? selected.first { $0.positions == old }?.items
                .positions(in: view)
                ?? RangeSet(values: [cursorPosition].compactMap { $0 })
        }
        if current.cells.isEmpty {
            state.positions =
                current.positions.isEmpty ? current.positions : follow(current.positions)
        } else {
            state.setCells(current.cells.mappingPositions(follow))
        }
        if let position = cursorPosition ?? nearestPosition(to: cursor, in: view) {
            state.place(at: position, in: view.map)
        }
        let anchorPosition = position(of: anchor, in: view)
        state.anchorRow = anchorPosition.map(view.map.nearestRow)
        state.anchorColumn = anchorPosition.flatMap(view.map.tile) ?? current.anchorColumn
        state.limit(to: view.map)
        if let old = selection.cursorRow, map.position(ofRow: old) == nil, let row = state.cursorRow
        {
            let section =
                newSections.dropFirst(map.section(ofRow: old)).first.flatMap { $0 }
                ?? view.map.section(ofRow: row)
            let same =
                if case .footer = map[old] { view.map.footerRow(ofSection: section) } else {
                    view.map.headerRow(ofSection: section)
                }
            state.cursorRow =
                same ?? state.positions.ranges.first.map {
                    view.map.nearestRow(toPosition: $0.lowerBound)
                } ?? row
        }
        return state
    }

    /// The row that should stay where it was on the screen, and how far below the top that is.
    func landmark(in view: SourceView<Item>) -> (row: Int, offset: Int)? {
        let kept = landmarks.compactMap { mark, offset in
            position(of: mark, in: view).map {
                (position: $0, shift: $0 - mark.position, offset: offset)
            }
        }
        // An item that has been moved away from its neighbours must not take the view with it.
        let steady = zip(kept, kept.dropFirst()).first { $0.shift == $1.shift }?.0 ?? kept.first
        if let steady { return (view.map.nearestRow(toPosition: steady.position), steady.offset) }
        return nearestPosition(to: landmarks.first?.mark, in: view).map {
            (view.map.nearestRow(toPosition: $0), 0)
        }
    }

    private func position(of mark: Mark?, in view: SourceView<Item>) -> Int? {
        guard let mark else { return nil }
        guard let changeset else { return mark.item.flatMap(view.position) }
        return changeset.newPosition(of: mark.position).flatMap {
            $0 < view.map.itemCount ? $0 : nil
        }
    }

    /// The item that has taken the place of one that a changeset removed.
    private func nearestPosition(to mark: Mark?, in view: SourceView<Item>) -> Int? {
        guard let mark, let changeset, view.map.itemCount > 0 else { return nil }
        return min(changeset.nearestPosition(to: mark.position), view.map.itemCount - 1)
    }
}
