/// Where an item stands in an outline.
public struct OutlineLevel: Hashable, Sendable {
    /// It is 0 at the top level.
    public let depth: Int
    /// Whether it has an arrow.
    public let hasChildren: Bool
    /// Whether its children are shown.
    public let isExpanded: Bool
}

/// What a table needs of an outline, whatever its item type.
@MainActor
package protocol OutlineRows: AnyObject {
    func level(at position: Int) -> OutlineLevel
    func positionOfParent(ofItemAt position: Int) -> Int?
    /// The rows that an item shows under itself.
    func positionsOfDescendants(ofItemAt position: Int) -> Range<Int>
    func expand(at position: Int, recursively: Bool)
    func collapse(at position: Int)
}

/// The keys and clicks of an outline.
extension TableState {
    /// The cursor and the selection move up to the item if collapsing would hide them.
    package func setExpanded(_ isExpanded: Bool, at position: Int, recursively: Bool = false) {
        guard let outline, position < rowMap.itemCount else { return }
        guard !isExpanded else { return outline.expand(at: position, recursively: recursively) }
        let hidden = outline.positionsOfDescendants(ofItemAt: position)
        let revision = revision
        let losesSelection =
            !selection.positions.isEmpty && selection.positions.isSubset(of: RangeSet(hidden))
        if losesSelection || cursorPosition.map(hidden.contains) == true {
            apply(
                losesSelection ? .replace : .moveCursor,
                atRow: rowMap.nearestRow(toPosition: position),
                column: rowMap.tile(ofPosition: position))
        }
        if revision == self.revision { outline.collapse(at: position) }
    }

    /// Left closes an item or goes to its parent. Right opens it or goes to its first child. Returns whether
    /// the key was used.
    func moveInOutline(isOpening: Bool, gesture: SelectionGesture) -> Bool {
        guard let outline, !rowMap.isGrid, let position = cursorPosition,
            cursorColumn == cursorColumns.lowerBound,
            gesture == .replace || !selectsCells
        else { return false }
        let level = outline.level(at: position)
        let isRecursive = gesture == .extend
        if level.hasChildren, level.isExpanded != isOpening || isOpening && isRecursive {
            setExpanded(isOpening, at: position, recursively: isRecursive)
        } else if !isOpening, let parent = outline.positionOfParent(ofItemAt: position) {
            moveCursor(toRow: parent, gesture: .replace)
        } else if isOpening, cursorColumns.count <= 1,
            !outline.positionsOfDescendants(ofItemAt: position).isEmpty
        {
            moveCursor(toRow: position + 1, gesture: .replace)
        } else {
            return false
        }
        return true
    }
}
