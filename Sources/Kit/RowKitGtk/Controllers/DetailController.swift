import RowKit

/// Shows any presenter's cells. It knows no model.
@MainActor
open class DetailController: TableController<PresentedCell> {
    public var presenter: (any Presenter)? {
        didSet { showPresenter() }
    }
    /// Add your own kinds of cell here.
    public var renderers: CellRenderers = CellRenderers() {
        didSet { useRenderers() }
    }
    /// Called with where an activated cell leads. A coordinator usually pushes it.
    public var onNavigate: (any Presenter) -> Void = { _ in }
    private let source: ListDataSource<PresentedCell>

    public init(_ presenter: (any Presenter)? = nil) {
        self.presenter = presenter
        source = ListDataSource()
        super.init(title: "", table: TableView(source: source, columns: []))
        useRenderers()
        table.selectionMode = .none
        table.activatesOnSingleClick = true
        showPresenter()
    }

    /// Asks the presenter for its cells again.
    open override func load() async throws {
        showPresenter()
    }

    open override func didActivate(_ item: PresentedCell) {
        super.didActivate(item)
        if let destination = item.cell.destination { onNavigate(destination()) }
    }

    open override func didDestroy() {
        super.didDestroy()
        onNavigate = { _ in }
        presenter = nil
    }

    private func useRenderers() {
        table.columns = [
            TableColumn(rows: .making { [renderers] in renderers.renderer(for: $0.cell) })
        ]
    }

    private func showPresenter() {
        guard !isDestroyed else { return }
        title = presenter?.title ?? ""
        table.setAccessibleName(title)
        source.show(presenter)
    }
}
