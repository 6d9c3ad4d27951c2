import RowKit

/// Shows the items of a data source, however many there are: as a list, under column titles, as an outline or
/// as a grid of tiles.
///
/// A table keeps its source and delegates alive, and lets go of them when it is destroyed.
@MainActor
public final class TableView<Item>: Box {
    package let model: TableModel<Item>
    let assembly: TableAssembly
    /// The source whose order was last set by the sort marks.
    weak var sortedSource: AnyObject?
    var isSorting = false
    var marks: [SortMark] = [] {
        didSet { showMarks() }
    }
    /// Those of `columns`, as they were last laid out.
    var headings: [ColumnHeading] = []
    /// The columns in the user's order, without the hidden ones.
    var shownColumns: [TableColumn<Item>] = []
    /// The order and the hidden columns, with their widths.
    var arrangement = ColumnState()
    var onResize: (_ column: Int, _ width: Int) -> Void = { _, _ in }
    /// Answers clicks on the titles, and adds to their menus.
    public var columnDelegate: (any ColumnDelegate)?
    /// Whether the user can move columns by dragging their titles, and hide them in the titles' menus. The default is false.
    public var allowsArrangingColumns: Bool = false
    /// Called when the user has moved, hidden, resized or sorted a column.
    public var onColumnStateChange: ((ColumnState) -> Void)?

    /// A table with columns under their titles.
    public convenience init(source: any TableDataSource<Item>, columns: [TableColumn<Item>]) {
        self.init(model: TableModel(), columns: columns)
        model.setSource(source)
    }

    /// A list: one column as wide as the table, with no title.
    public convenience init(source: any TableDataSource<Item>, rows: CellSupply<Item>) {
        self.init(source: source, columns: [TableColumn(rows: rows)])
    }

    /// A grid: as many tiles in a row as fit, each at least as wide as `size`.
    public convenience init(source: any TableDataSource<Item>, tiles: CellSupply<Item>, size: Size)
    {
        self.init(model: TableModel(), columns: [TableColumn(rows: tiles)])
        tileSize = size
        model.setSource(source)
    }

    /// A view of rows that code without widgets keeps. They must not have had a view before.
    package init(model: TableModel<Item>, columns: [TableColumn<Item>]) {
        self.model = model
        self.columns = columns
        assembly = TableAssembly(model: model)
        super.init(.vertical)
        add(assembly.header)
        add(assembly.overlay.view, expands: true)
        assembly.scene.cells = self
        assembly.scene.editing = model
        assembly.scene.links.launch = { [unowned self] in launch($0) }
        assembly.header.onClick = { [unowned self] in didClickTitle(ofColumn: $0, holding: $1) }
        assembly.header.arranger = self
        assembly.header.onResizeEnd = { [weak self] in self?.reportColumnState() }
        assembly.sizer.onResize = { [weak self, model] in
            self?.onResize(model.number(ofColumn: $0), $1)
        }
        model.onOrderChange = { [weak self] in self?.dropMarksOfOldOrder() }
        images.addWatcher(assembly.rows)
        assembly.onMetricsChange = { [weak self] in self?.measureRows() }
        columnsDidChange()
    }

    /// Setting it keeps the selection and the scroll position on the same items, where it can.
    public var dataSource: any TableDataSource<Item> {
        get { model.source }
        set {
            assembly.sizer.refit()
            sort(newValue)
            model.setSource(newValue)
        }
    }

    /// Sets the source and the columns at once, so that no column is asked about the wrong items.
    public func show(_ source: any TableDataSource<Item>, columns newColumns: [TableColumn<Item>]) {
        endEditing(unlessKeptIn: newColumns)
        model.setSource(source) { columns = newColumns }
        sort(source)
    }

    /// Titles are shown if any column has one. A column's number is its place here, even if the user has moved it.
    public var columns: [TableColumn<Item>] {
        willSet { endEditing(unlessKeptIn: newValue) }
        didSet { columnsDidChange() }
    }

    /// While it is set, the table is a grid whose tiles are drawn by its first column. The selection and the
    /// scroll position carry over to and from a list.
    public var tileSize: Size? {
        get { assembly.scene.tileSize }
        set {
            if hasArrangement, (newValue == nil) != (tileSize == nil) { endEditing() }
            assembly.scene.tileSize = newValue
            columnsDidChange()
        }
    }

    /// How many of the first columns stay in view while the others scroll.
    public var pinnedColumnCount: Int {
        get { state.viewport.pinnedColumnCount }
        set { state.viewport.pinnedColumnCount = max(newValue, 0) }
    }

    /// The first column that the cell cursor visits. While it is nil and rows are selected, the cursor is a whole
    /// row. Where cells are selected, a click on an earlier column selects its row.
    public var firstCursorColumn: Int? {
        didSet {
            let selection = state.selection
            updateCursorColumns()
            state.reportSelection(changedFrom: selection)
        }
    }

    /// The default is `.automatic`.
    public var rowHeight: RowHeight<Item> = .automatic {
        didSet { measureRows() }
    }

    /// What a row is taken to need until it has been measured. Without it, that is the first row's height.
    public var estimatedRowHeight: Int? {
        didSet { measureRows() }
    }

    /// Makes the renderer of a section's header.
    public var sectionHeader: (SectionHeader) -> any RowRenderer = { SectionHeaderRenderer($0) } {
        didSet { measureRows() }
    }

    /// Makes the renderer of a section's footer.
    public var sectionFooter: (SectionFooter) -> any RowRenderer = { SectionFooterRenderer($0) } {
        didSet { measureRows() }
    }

    /// Makes the renderer of an outline's first column, around the item's own.
    public var outlineCell: (OutlineCell) -> any RowRenderer = { OutlineRenderer($0) } {
        didSet { measureRows() }
    }

    /// If it is false, a click on a title is left to the column delegate, and selects only with Control.
    package var selectsColumnsByTitle: Bool = true

    /// How many of the first columns have a say in a row's automatic height.
    package var measuredColumnCount: Int = 8

    /// For a source in which each row out of view is slow to get.
    package func measureOnlyTheLastDistantRow() { assembly.sizer.distantRowCount = 1 }

    /// How typing selects an item. While it is nil, typing selects nothing.
    public var typeSelect: TypeSelect<Item>?

    /// Whether the scrollbars lie over the rows and fade when unused. The default is true.
    public var hidesScrollbars: Bool = true {
        didSet { assembly.widgets?.scroller.hidesScrollbars = hidesScrollbars }
    }

    /// Whether parts of cells have tooltips, and text that is cut short is shown whole in one. The default is true.
    public var showsTooltips: Bool {
        get { assembly.scene.showsTooltips }
        set { assembly.scene.showsTooltips = newValue }
    }

    /// Whether the first column is at the right, and each cell is mirrored but for its text and pictures. The default
    /// follows the desktop's language.
    public var isRightToLeft: Bool {
        get { assembly.scene.isRightToLeft }
        set { assembly.setDirection(isRightToLeft: newValue) }
    }

    /// The pictures that renderers have drawn. Tables can share one cache.
    public var images: ImageCache {
        get { assembly.scene.images }
        set {
            assembly.scene.images = newValue
            newValue.addWatcher(assembly.rows)
        }
    }

    /// Has fitted columns measured again, and widened if their cells now need more room.
    public func refitColumns() {
        assembly.sizer.refit()
        assembly.setNeedsUpdate()
    }

    public override func focus() {
        assembly.rows.focus()
    }

    public override func setAccessibleName(_ name: String) {
        standIn?.name = name
        assembly.rows.setAccessibleName(name)
    }

    public override func didDestroy() {
        state.display = nil
        assembly.onItemsChange = {}
        assembly.editor.cancel()
        assembly.drops.leave()
        model.release()
        linkPolicy = nil
        columnDelegate = nil
        typeSelect = nil
        onResize = { _, _ in }
        onColumnStateChange = nil
        openLink = { _ in }
        rowHeight = .uniform
        sectionHeader = { SectionHeaderRenderer($0) }
        sectionFooter = { SectionFooterRenderer($0) }
        outlineCell = { OutlineRenderer($0) }
        columns = []
    }

    package var state: TableState { model.state }

    func updateCursorColumns() {
        let first = tileSize == nil ? firstCursorColumn ?? (selectionUnit == .cell ? 0 : nil) : nil
        state.cursorColumns =
            first.map { (0..<shownColumns.count + 1).clamp($0)..<shownColumns.count } ?? 0..<0
    }

    func columnsDidChange() {
        let selection = state.selection
        let markCount = sortMarks.count
        adoptHeadings()
        assembly.scene.slots = []
        updateCursorColumns()
        measureRows()
        guard !isDestroyed else { return }
        assembly.header.isVisible = tileSize == nil && columns.contains { !$0.title.isEmpty }
        assembly.setNeedsUpdate()
        state.reportSelection(changedFrom: selection)
        if sortMarks.count != markCount, !model.isChanging { sort(dataSource) }
    }
}
