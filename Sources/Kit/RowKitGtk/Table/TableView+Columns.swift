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

/// An arrow beside a column's title. Unless the column is sortable, it only shows an order that the source has.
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

    /// The marks of the sorted columns. If there are several, they are numbered in order. Setting it sorts by those
    /// of the columns that are sortable.
    public var sortMarks: [SortMark] {
        get { assembly.scene.sortMarks }
        set {
            guard newValue != sortMarks else { return }
            assembly.scene.sortMarks = newValue
            sort(dataSource)
            refitColumns()
        }
    }

    /// Where a column's title is in the table, if it is in view.
    public func frame(ofTitle column: Int) -> Rect? {
        state.viewport.slots.first { $0.column == column }.map {
            Rect(
                x: Double($0.visible.lowerBound), y: 0, width: Double($0.visible.count),
                height: assembly.header.height)
        }
    }

    /// Where a cell is in the table.
    package func frame(of item: Item, column: Int) -> Rect? {
        model.position(of: item).flatMap { state.frame(ofPosition: $0, column: column) }?
            .offset(y: assembly.header.isVisible ? assembly.header.height : 0)
    }

    /// Opens a column's menu, as the button in its title does.
    package func showMenu(ofColumn column: Int) {
        state.viewport.reveal(column: column)
        assembly.header.showMenu(ofColumn: column)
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

    func didClickTitle(ofColumn column: Int, holding modifiers: Modifiers) {
        let isExtending = modifiers.contains(.shift)
        if !selectsColumnsByTitle, state.selectsCells, modifiers.contains(.control) {
            return state.apply(
                state.selection.reach == .column ? SelectionGesture(modifiers) : .replace,
                toColumn: column)
        }
        // Where cells are selected, the first click selects the column and the next ones sort.
        let selects =
            selectsColumnsByTitle && state.selectsCells && selectionMode == .multiple
            && (state.cursorColumns.contains(column) || columns[column].order == nil)
            && (!modifiers.isEmpty || cellSelection.wholeColumns != RangeSet(value: column))
        if selects {
            state.apply(SelectionGesture(modifiers), toColumn: column)
        } else if columns[column].order != nil, dataSource is any SortableDataSource<Item> {
            let old = sortMarks.firstIndex { $0.column == column }
            let mark = SortMark(
                column: column, isDescending: old.map { !sortMarks[$0].isDescending } ?? false)
            state.viewport.y = 0
            sortMarks =
                !isExtending
                ? [mark]
                : old == nil
                    ? sortMarks + [mark] : sortMarks.map { $0.column == column ? mark : $0 }
        }
        columnDelegate?.didClickTitle(ofColumn: column, isExtending: isExtending)
    }

    /// Gives a source the order that the marks stand for.
    func sort(_ source: any TableDataSource<Item>) {
        guard let source = source as? any SortableDataSource<Item> else { return }
        let orders = sortMarks.compactMap { mark in
            columns.dropFirst(mark.column).first?.order.map { order in
                mark.isDescending ? { order($1, $0) } : order
            }
        }
        // An order that the source came with is left to it until a column is sorted.
        guard !orders.isEmpty || source === sortedSource else { return }
        sortedSource = orders.isEmpty ? nil : source
        source.order =
            orders.isEmpty
            ? nil
            : { left, right in
                orders.first { $0(left, right) || $0(right, left) }?(left, right) == true
            }
    }

    /// An editor is ended while its delegate still knows the column by the old number.
    func endEditing(unlessKeptIn newColumns: [TableColumn<Item>]) {
        guard let column = assembly.editor.session?.column,
            newColumns.dropFirst(column).first?.heading != columns.dropFirst(column).first?.heading
        else { return }
        assembly.editor.end()
    }

    /// Takes along whatever belongs to a column. One with no identity is the same only in the same place.
    func adoptHeadings() {
        let scene = assembly.scene
        let old = scene.headings
        let new = columns.map(\.heading)
        let places = Dictionary(
            new.indices.compactMap { index in new[index].id.map { ($0, index) } }
        ) { first, _ in first }
        func place(of column: Int) -> Int? {
            old.dropFirst(column).first?.id.map { places[$0] } ?? column
        }
        func sameColumn(as column: Int) -> Int? {
            old[column].id != nil || column < new.count && new[column] == old[column]
                ? place(of: column) : nil
        }
        scene.sortMarks = scene.sortMarks.compactMap { mark in
            place(of: mark.column).map { SortMark(column: $0, isDescending: mark.isDescending) }
        }
        if old.contains(where: { $0.id != nil }) { state.followColumns(place) }
        assembly.sizer.setHeadings(new, newColumn: sameColumn)
    }
}
