import RowKit
import RowKitGtk

/// Notes what a table's selection and highlight delegates hear. It passes everything on to those that the table
/// had when this was made, and they keep their vetoes.
@MainActor
public final class DelegateRecorder<Item>: SelectionDelegate, HighlightDelegate {
    /// Each selection that was reported.
    public private(set) var selections: [Selection<Item>] = []
    /// The same for cells.
    public private(set) var cellSelections: [CellSelection<Item>] = []
    /// Each item that was activated.
    public private(set) var activations: [Item] = []
    /// Each item that was clicked while it was selected.
    public private(set) var reselections: [Item] = []
    /// The column is nil for a whole row.
    public private(set) var highlights: [(item: Item, column: Int?, state: HighlightState)] = []

    private let selection: (any SelectionDelegate<Item>)?
    private let highlight: (any HighlightDelegate<Item>)?

    /// Becomes the table's selection delegate and its highlight delegate.
    public init(_ table: TableView<Item>) {
        selection = table.selectionDelegate
        highlight = table.highlightDelegate
        table.selectionDelegate = self
        table.highlightDelegate = self
    }

    public func shouldSelect(_ proposed: Selection<Item>) -> Bool {
        selection?.shouldSelect(proposed) != false
    }
    public func shouldSelectCells(_ proposed: CellSelection<Item>) -> Bool {
        selection?.shouldSelectCells(proposed) != false
    }
    public func shouldHighlight(_ item: Item) -> Bool { highlight?.shouldHighlight(item) != false }
    public func shouldHighlightCell(of item: Item, column: Int) -> Bool {
        highlight?.shouldHighlightCell(of: item, column: column) != false
    }

    public func selectionDidChange(to new: Selection<Item>) {
        selections.append(new)
        selection?.selectionDidChange(to: new)
    }

    public func cellSelectionDidChange(to new: CellSelection<Item>) {
        cellSelections.append(new)
        selection?.cellSelectionDidChange(to: new)
    }

    public func didActivate(_ item: Item) {
        activations.append(item)
        selection?.didActivate(item)
    }

    public func didReselect(_ item: Item) {
        reselections.append(item)
        selection?.didReselect(item)
    }

    public func highlightDidChange(for item: Item, to state: HighlightState) {
        highlights.append((item, nil, state))
        highlight?.highlightDidChange(for: item, to: state)
    }

    public func cellHighlightDidChange(for item: Item, column: Int, to state: HighlightState) {
        highlights.append((item, column, state))
        highlight?.cellHighlightDidChange(for: item, column: column, to: state)
    }
}
