import CGtkBridge
import RowKit

/// Shows the items of a data source, as a list or under column titles, however many there are.
///
/// A table keeps its source and delegates alive, and lets go of them when it is destroyed.
@MainActor
public final class TableView<Item>: Box {
    let model: TableModel<Item>
    let assembly: TableAssembly
    private var layoutContexts: [LayoutContext] = []

    public convenience init(source: any TableDataSource<Item>, columns: [TableColumn<Item>]) {
        self.init(model: TableModel(), columns: columns)
        model.setSource(source)
    }

    /// A view of rows that code without widgets keeps. They must not have had a view before.
    package init(model: TableModel<Item>, columns: [TableColumn<Item>]) {
        self.model = model
        self.columns = columns
        assembly = TableAssembly(state: model.state)
        super.init(.vertical)
        add(assembly.header)
        add(assembly.overlay, expands: true)
        assembly.scene.cells = self
        assembly.scene.editing = model
        assembly.scene.links.launch = { [unowned self] in launch($0) }
        images.addWatcher(assembly.surface)
        assembly.onMetricsChange = { [unowned self] isNewFont in
            if isNewFont || layoutContexts.contains(where: \.wasWidthRead) { measureRows() }
        }
        columnsDidChange()
    }

    /// A list: one column as wide as the table, with no title.
    public convenience init(source: any TableDataSource<Item>, rows: CellSupply<Item>) {
        self.init(source: source, columns: [TableColumn(rows: rows)])
    }

    /// Setting it keeps the selection and the scroll position on the same items, where it can.
    public var dataSource: any TableDataSource<Item> {
        get { model.source }
        set {
            assembly.sizer.refit()
            model.setSource(newValue)
        }
    }

    /// Sets the source and the columns at once, so that no column is asked about the wrong items.
    public func show(_ source: any TableDataSource<Item>, columns newColumns: [TableColumn<Item>]) {
        model.setSource(source) { columns = newColumns }
    }

    /// Titles are shown if any column has one.
    public var columns: [TableColumn<Item>] {
        didSet { columnsDidChange() }
    }

    /// How many of the first columns stay in view while the others scroll.
    public var pinnedColumnCount: Int {
        get { state.viewport.pinnedColumnCount }
        set { state.viewport.pinnedColumnCount = max(newValue, 0) }
    }

    /// The first column that the cell cursor visits. While it is nil, the cursor is a whole row.
    public var firstCursorColumn: Int? {
        didSet { updateCursorColumns() }
    }

    public var rowHeight: RowHeight<Item> = .automatic {
        didSet { measureRows() }
    }

    /// Makes the renderer of a section's header.
    public var sectionHeader: (SectionHeader) -> any RowRenderer = { SectionHeaderRenderer($0) } {
        didSet { measureRows() }
    }

    /// Whether the scrollbars lie over the rows and fade when unused. The default is true.
    public var hidesScrollbars: Bool {
        get { assembly.scroller.hidesScrollbars }
        set { assembly.scroller.hidesScrollbars = newValue }
    }

    /// The pictures that renderers have drawn. Tables can share one cache.
    public var images: ImageCache {
        get { assembly.scene.images }
        set {
            assembly.scene.images = newValue
            newValue.addWatcher(assembly.surface)
        }
    }

    /// Has fitted columns measured again, and widened if their cells now need more room.
    public func refitColumns() {
        assembly.sizer.refit()
        assembly.setNeedsUpdate()
    }

    public override func focus() {
        assembly.surface.focus()
    }

    public override func setAccessibleName(_ name: String) {
        assembly.surface.setAccessibleName(name)
    }

    public override func didDestroy() {
        state.display = nil
        assembly.onItemsChange = {}
        model.release()
        linkPolicy = nil
        columnDelegate = nil
        assembly.sizer.onResize = { _, _ in }
        openLink = { _ in }
        rowHeight = .uniform
        sectionHeader = { SectionHeaderRenderer($0) }
        columns = []
    }

    package var state: TableState { model.state }

    private func columnsDidChange() {
        assembly.sizer.setHeadings(columns.map(\.heading))
        assembly.scene.slots = []
        updateCursorColumns()
        measureRows()
        guard !isDestroyed else { return }
        assembly.header.isVisible = columns.contains { !$0.title.isEmpty }
        assembly.setNeedsUpdate()
    }

    private func updateCursorColumns() {
        state.cursorColumns =
            firstCursorColumn.map { (0..<columns.count + 1).clamp($0)..<columns.count } ?? 0..<0
    }

    func measureRows() {
        let typesetter = assembly.scene.typesetter
        let viewport = state.viewport
        // Past the first few, columns are taken to be no taller.
        let cellContexts = (0..<min(columns.count, 8)).map {
            LayoutContext(
                typesetter: typesetter,
                width: Double(viewport.columns.span(of: $0).count) - controlsWidth(inColumn: $0))
        }
        let headerContext = LayoutContext(typesetter: typesetter, width: Double(viewport.width))
        layoutContexts = cellContexts + [headerContext]

        let columns = columns
        var measure = RowMeasure<Item>(isUniform: false) { item in
            Int(
                zip(columns, cellContexts).reduce(1) {
                    max($0, $1.0.renderer(item).height(in: $1.1))
                }.rounded(.up))
        } header: { [unowned self] section in
            Int(headerRenderer(section: section).height(in: headerContext).rounded(.up))
        }
        switch rowHeight {
        case .automatic: break
        case .uniform: measure.isUniform = true
        case .fixed(let height):
            measure.isUniform = true
            measure.item = { _ in height }
        case .byItem(let height): measure.item = height
        }
        model.measure = measure
    }
}

extension TableView: CellSource {
    func renderer(position: Int, column: Int) -> any RowRenderer {
        columns[column].renderer(model.item(at: position))
    }

    func headerRenderer(section: Int) -> any RowRenderer {
        sectionHeader(
            SectionHeader(
                section: section, title: model.source.title(ofSection: section) ?? "",
                itemCount: state.rowMap.positions(inSection: section).count,
                isCollapsed: state.rowMap.collapsed.contains(section)))
    }
}
