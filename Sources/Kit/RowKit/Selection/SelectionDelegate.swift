/// Decides and learns which items are selected. How a selected row looks is up to its renderer.
@MainActor
public protocol SelectionDelegate<Item>: AnyObject {
    associatedtype Item

    /// Asked before the user changes the selection. False keeps the old one; the cursor still moves.
    func shouldSelect(_ proposed: Selection<Item>) -> Bool
    /// In a table that selects cells, these are the items that have any.
    func selectionDidChange(to selection: Selection<Item>)
    /// Asked as well, in a table that selects cells.
    func shouldSelectCells(_ proposed: CellSelection<Item>) -> Bool
    /// Called as well, in a table that selects cells.
    func cellSelectionDidChange(to selection: CellSelection<Item>)
    /// The user double-clicked an item, or pressed Enter on it.
    func didActivate(_ item: Item)
    /// The user clicked an item that was selected already. The second half of a double click does not count.
    func didReselect(_ item: Item)
}

extension SelectionDelegate {
    public func shouldSelect(_ proposed: Selection<Item>) -> Bool { true }
    public func selectionDidChange(to selection: Selection<Item>) {}
    public func shouldSelectCells(_ proposed: CellSelection<Item>) -> Bool { true }
    public func cellSelectionDidChange(to selection: CellSelection<Item>) {}
    public func didActivate(_ item: Item) {}
    public func didReselect(_ item: Item) {}
}

/// A selection delegate made of closures.
@MainActor
public final class SelectionHandler<Item>: SelectionDelegate {
    private let allows: (Selection<Item>) -> Bool
    private let onChange: (Selection<Item>) -> Void
    private let onActivate: (Item) -> Void
    private let allowsCells: (CellSelection<Item>) -> Bool
    private let onCellsChange: (CellSelection<Item>) -> Void
    private let onReselect: (Item) -> Void

    /// `allows` and `allowsCells` can veto. The others hear of what has happened.
    public init(
        allows: @escaping (Selection<Item>) -> Bool = { _ in true },
        onChange: @escaping (Selection<Item>) -> Void = { _ in },
        onActivate: @escaping (Item) -> Void = { _ in },
        onReselect: @escaping (Item) -> Void = { _ in },
        allowsCells: @escaping (CellSelection<Item>) -> Bool = { _ in true },
        onCellsChange: @escaping (CellSelection<Item>) -> Void = { _ in }
    ) {
        self.allows = allows
        self.onChange = onChange
        self.onActivate = onActivate
        self.onReselect = onReselect
        self.allowsCells = allowsCells
        self.onCellsChange = onCellsChange
    }

    public func shouldSelect(_ proposed: Selection<Item>) -> Bool { allows(proposed) }
    public func selectionDidChange(to selection: Selection<Item>) { onChange(selection) }
    public func shouldSelectCells(_ proposed: CellSelection<Item>) -> Bool { allowsCells(proposed) }
    public func cellSelectionDidChange(to selection: CellSelection<Item>) {
        onCellsChange(selection)
    }
    public func didActivate(_ item: Item) { onActivate(item) }
    public func didReselect(_ item: Item) { onReselect(item) }
}
