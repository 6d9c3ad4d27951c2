/// Reordering. A *gap* is the index path of the item before which others go, counted before any has moved.
extension TableModel {
    @discardableResult
    package func step(_ position: Int, forward: Bool) -> Bool {
        gap(beside: position, forward: forward).map { move(position, toGap: $0) } ?? false
    }

    /// Moves an item, together with the rest of the selection if it is selected.
    @discardableResult
    func move(_ position: Int, toGap gap: IndexPath) -> Bool {
        guard let editor = source.editor, canMove(at: position) else { return false }
        let moved = positions(takenWith: position)
        let section = state.rowMap.positions(inSection: gap.section)
        let end = section.lowerBound + gap.row
        let passed = moved.intersection(RangeSet(section.lowerBound..<end)).valueCount
        let destination = IndexPath(row: gap.row - passed, section: gap.section)
        guard
            moved != RangeSet((end - passed..<end - passed + moved.valueCount).clamped(to: section))
        else { return false }
        if moved.valueCount > 1, editor.move(selection: view.selection(of: moved), to: destination)
        {
            return true
        }

        // Each step's destination allows for the steps before it, so the editor may also answer later.
        let items = moved.ranges.joined().map { (position: $0, item: item(at: $0)) }.filter {
            editor.canMove($0.item)
        }
        let above = items.filter { (section.lowerBound..<end).contains($0.position) }
        let earlier = items.filter { $0.position < section.lowerBound }
        let later = items.filter { $0.position >= end }
        let steps =
            zip(above, (gap.row - above.count)...).reversed()
            + zip(earlier, (gap.row - above.count)...)
            + zip(later, (gap.row + earlier.count)...)
        let sectionCount = source.sectionCount
        let identity = source.identity(ofSection: gap.section)
        for (entry, row) in steps {
            // A step may have emptied a section, which has then gone.
            let current =
                source.sectionCount == sectionCount
                ? nil
                : (0..<source.sectionCount).first { source.identity(ofSection: $0) == identity }
            editor.move(entry.item, to: IndexPath(row: row, section: current ?? gap.section))
        }
        return true
    }

    /// The selection if it is of whole items and holds this one, and otherwise the item alone.
    func positions(takenWith position: Int) -> RangeSet<Int> {
        state.wholeItems == state.selection.positions
            && state.selection.positions.contains(position)
            ? state.selection.positions : RangeSet(value: position)
    }

    /// The gap one place further on or back, which may be in the next section.
    func gap(beside position: Int, forward: Bool) -> IndexPath? {
        let map = state.rowMap
        let ranges = positions(takenWith: position).ranges
        let edge = map.indexPath(
            ofPosition: (forward ? ranges.last?.last : ranges.first?.first) ?? position)
        let row = edge.row + (forward ? 2 : -1)
        if (0...map.positions(inSection: edge.section).count).contains(row) {
            return IndexPath(row: row, section: edge.section)
        }
        let section = edge.section + (forward ? 1 : -1)
        guard map.sections.contains(section) else { return nil }
        return IndexPath(
            row: forward ? 0 : map.positions(inSection: section).count, section: section)
    }
}
