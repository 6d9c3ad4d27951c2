import RowKit

/// Shows any presenter's cells. It knows no model.
@MainActor
open class DetailController: TableController<PresentedCell> {
    /// Whose cells are shown. With nil there are none.
    public var presenter: (any Presenter)? {
        didSet {
            // The cell under an editor may be about to stand for another object.
            table.assembly.editor.end()
            showPresenter()
        }
    }
    /// Add your own kinds of cell here.
    public var renderers: CellRenderers = CellRenderers() {
        didSet { useRenderers() }
    }
    /// Called with where an activated cell leads. A coordinator usually pushes it.
    public var onNavigate: (any Presenter) -> Void = { _ in }
    private let source: ListDataSource<PresentedCell>
    private let watcher = ModelWatcher()

    /// Shows a presenter's cells, under its title.
    public init(_ presenter: (any Presenter)? = nil) {
        self.presenter = presenter
        source = ListDataSource()
        super.init(title: "", table: TableView(source: source, columns: []))
        useRenderers()
        table.selectionMode = .none
        table.activatesOnSingleClick = true
        table.cellEditDelegate = CellEditHandler { item, _ in
            item.cell.edit
        } onEnd: { [weak self] _, _, wasCommitted in
            if wasCommitted { self?.showPresenter() }
        }
        watcher.onExpiry = { [weak self] _ in self?.showPresenter() }
        showPresenter()
    }

    /// Asks the presenter for its cells again.
    open override func load() async throws {
        showPresenter()
    }

    open override func didActivate(_ item: PresentedCell) {
        super.didActivate(item)
        if let destination = item.cell.destination {
            onNavigate(destination())
        } else {
            table.beginEditing(item)
        }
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
        let shown = watcher.track { (title: presenter?.title ?? "", cells: presenter?.cells ?? []) }
        // Cells are told apart by their places, so another may have come to be under the editor.
        if let edited = table.assembly.editor.session?.item.position,
            shown.cells.dropFirst(edited).first?.title != source.items[edited].cell.title
        {
            table.cancelEditing()
        }
        title = shown.title
        table.setAccessibleName(title)
        source.show(shown.cells)
    }
}
