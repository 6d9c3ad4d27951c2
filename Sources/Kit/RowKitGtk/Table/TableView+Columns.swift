import CGtkBridge
import RowKit

/// Answers clicks on the columns' titles.
@MainActor
public protocol ColumnDelegate: AnyObject {
    /// `isExtending` is whether Shift was held.
    func didClickTitle(ofColumn column: Int, isExtending: Bool)
    /// The groups of the title's context menu.
    func actions(forColumn column: Int) -> [[RowAction]]
    /// Whether the column's title can be dragged, and others dropped on it. The default is false.
    func canMoveColumn(_ column: Int) -> Bool
    /// Give the table its `columns` in the new order, with this one at `destination`.
    func moveColumn(_ column: Int, to destination: Int)
}

extension ColumnDelegate {
    public func didClickTitle(ofColumn column: Int, isExtending: Bool) {}
    public func actions(forColumn column: Int) -> [[RowAction]] { [] }
    public func canMoveColumn(_ column: Int) -> Bool { false }
    public func moveColumn(_ column: Int, to destination: Int) {}
}

/// An arrow beside a column's title. It only shows an order: the data source does the sorting.
public struct SortMark: Equatable, Sendable {
    public var column: Int
    public var isDescending: Bool

    public init(column: Int, isDescending: Bool = false) {
        self.column = column
        self.isDescending = isDescending
    }
}

extension TableView {
    public var columnDelegate: (any ColumnDelegate)? {
        get { assembly.header.delegate }
        set { assembly.header.delegate = newValue }
    }

    /// The marks of the sorted columns. If there are several, they are numbered in order.
    public var sortMarks: [SortMark] {
        get { assembly.scene.sortMarks }
        set {
            guard newValue != sortMarks else { return }
            assembly.scene.sortMarks = newValue
            refitColumns()
        }
    }

    /// Where a column's title is in the table, if it is in view.
    public func frame(ofTitle column: Int) -> Rect? {
        state.viewport.slots.first { $0.column == column }.map {
            Rect(
                x: Double($0.visible.lowerBound), y: 0, width: Double($0.visible.count),
                height: Double(gtk_widget_get_allocated_height(assembly.header.native)))
        }
    }

    /// By column, the widths that the user has dragged.
    public var chosenColumnWidths: [Int: Int] {
        get { assembly.sizer.chosenByUser }
        set { assembly.sizer.setChosenWidths(newValue) }
    }

    /// Has `action` called with a column and its width whenever the user resizes one.
    package func onColumnResize(_ action: @escaping (_ column: Int, _ width: Int) -> Void) {
        assembly.sizer.onResize = action
    }
}
