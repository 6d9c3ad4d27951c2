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
    /// The column's number.
    public var column: Int
    /// Whether the largest comes first.
    public var isDescending: Bool

    /// Marks a column.
    public init(column: Int, isDescending: Bool = false) {
        self.column = column
        self.isDescending = isDescending
    }
}

extension TableView {
    /// The marks of the sorted columns. If there are several, they are numbered in order. Setting it sorts by those
    /// of the columns that are sortable.
    public var sortMarks: [SortMark] {
        get { marks }
        set {
            guard newValue != marks else { return }
            marks = newValue
            sort(dataSource)
            refitColumns()
        }
    }

    /// Where a column's title is in the table, if it is in view.
    public func frame(ofTitle column: Int) -> Rect? {
        let place = place(ofColumn: column)
        return state.viewport.slots.first { $0.column == place }.map {
            assembly.scene.mirrored(
                Rect(
                    x: Double($0.visible.lowerBound), y: 0, width: Double($0.visible.count),
                    height: assembly.header.height))
        }
    }

    /// Where a cell is in the table.
    package func frame(of item: Item, column: Int) -> Rect? {
        frameAmongRows(of: item, column: column)?.offset(
            y: assembly.header.isVisible ? assembly.header.height : 0)
    }

    /// The same from the top of the rows.
    package func frameAmongRows(of item: Item, column: Int) -> Rect? {
        guard let position = model.position(of: item), let place = place(ofColumn: column) else {
            return nil
        }
        return state.frame(ofPosition: position, column: place).map(assembly.scene.mirrored)
    }

    /// Opens a column's menu, as the button in its title does.
    package func showMenu(ofColumn column: Int) {
        guard let place = place(ofColumn: column) else { return }
        state.viewport.reveal(column: place)
        assembly.header.showMenu(ofColumn: place)
    }

    /// By column, the widths that the user has dragged.
    public var chosenColumnWidths: [Int: Int] {
        get {
            Dictionary(
                uniqueKeysWithValues: assembly.sizer.chosenByUser.map {
                    (model.number(ofColumn: $0), $1)
                })
        }
        set {
            let shown = newValue.compactMap { number, width in
                place(ofColumn: number).map { ($0, width) }
            }
            assembly.sizer.setChosenWidths(Dictionary(uniqueKeysWithValues: shown))
        }
    }

    /// Has `action` called with a column and its width whenever the user resizes one.
    package func onColumnResize(_ action: @escaping (_ column: Int, _ width: Int) -> Void) {
        onResize = action
    }

    func didClickTitle(ofColumn place: Int, holding modifiers: Modifiers) {
        let column = model.number(ofColumn: place)
        let isExtending = modifiers.contains(.shift)
        if !selectsColumnsByTitle, state.selectsCells, modifiers.contains(.control) {
            return state.apply(
                state.selection.reach == .column ? SelectionGesture(modifiers) : .replace,
                toColumn: place)
        }
        // Where cells are selected, the first click selects the column and the next ones sort.
        let selects =
            selectsColumnsByTitle && state.selectsCells && selectionMode == .multiple
            && (state.cursorColumns.contains(place) || columns[column].order == nil)
            && (!modifiers.isEmpty || cellSelection.wholeColumns != RangeSet(value: column))
        if selects {
            state.apply(SelectionGesture(modifiers), toColumn: place)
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
            reportColumnState()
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
        isSorting = true
        defer { isSorting = false }
        source.order =
            orders.count < 2
            ? orders.first
            : { left, right in
                orders.first { $0(left, right) || $0(right, left) }?(left, right) == true
            }
        source.changes.orderDidChange()
    }

    /// Another table, or the program, has given the source another order, so this table's marks no longer hold.
    func dropMarksOfOldOrder() {
        guard !isSorting, sortedSource != nil else { return }
        sortedSource = nil
        marks.removeAll { columns.dropFirst($0.column).first?.order != nil }
        assembly.setNeedsUpdate()
    }

    /// An editor is ended while its delegate still knows the column by the old number.
    func endEditing(unlessKeptIn newColumns: [TableColumn<Item>]) {
        // Among arranged columns, any that comes or goes may move the others.
        if hasArrangement, newColumns.map(\.heading) != headings { return endEditing() }
        guard let column = assembly.editor.session.map({ model.number(ofColumn: $0.column) }),
            newColumns.dropFirst(column).first?.heading != columns.dropFirst(column).first?.heading
        else { return }
        assembly.editor.end()
    }

    /// For when columns are about to change their places.
    func endEditing() {
        assembly.editor.end()
        assembly.overlay.dismiss()
    }

    /// Takes along whatever belongs to a column. One with no identity is the same only in the same place.
    func adoptHeadings() {
        let old = exchange(&headings, with: columns.map(\.heading))
        let new = headings
        let oldNumbers = exchange(&model.columnNumbers, with: arrangedNumbers)
        let numbers = Dictionary(
            new.indices.compactMap { index in new[index].id.map { ($0, index) } }
        ) { first, _ in first }
        func newNumber(of number: Int) -> Int? {
            old.dropFirst(number).first?.id.map { numbers[$0] } ?? number
        }
        func oldNumber(at place: Int) -> Int { oldNumbers?.dropFirst(place).first ?? place }
        func newPlace(from place: Int) -> Int? {
            newNumber(of: oldNumber(at: place)).flatMap(self.place(ofColumn:))
        }
        shownColumns = model.columnNumbers?.map { columns[$0] } ?? columns
        marks = marks.compactMap { mark in
            newNumber(of: mark.column).map { SortMark(column: $0, isDescending: mark.isDescending) }
        }
        if old.contains(where: { $0.id != nil }) || oldNumbers != model.columnNumbers {
            state.followColumns(newPlace)
        }
        assembly.sizer.setHeadings(shownColumns.map(\.heading)) { place in
            let number = oldNumber(at: place)
            return old[number].id != nil || number < new.count && new[number] == old[number]
                ? newPlace(from: place) : nil
        }
    }

    func showMarks() {
        assembly.scene.sortMarks = marks.compactMap { mark in
            place(ofColumn: mark.column).map {
                SortMark(column: $0, isDescending: mark.isDescending)
            }
        }
    }
}
