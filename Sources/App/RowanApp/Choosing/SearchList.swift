import RowKit
import RowKitGtk
import RowanModel
import Translation

/// A search field over a list. The keyboard stays in the field, where Up, Down and Enter act on the list.
@MainActor
class SearchList: Box {
    let entry: TextField
    let table: TableView<Int>
    let status = Label(fitting: .shortened)
    /// Holds the status, and whatever a subclass puts beside it.
    let footer = Box(.horizontal, spacing: 6)
    private let source = LazyDataSource(count: 0)

    init(placeholder: String, width: Int, height: Int) {
        entry = TextField(searching: placeholder)
        table = TableView(source: source, columns: [])
        super.init(.vertical, spacing: 6)
        setMinimumSize(width: width)
        table.columns = [
            TableColumn(rows: .making { [weak self] in self?.renderer(at: $0) ?? TextRenderer("") })
        ]
        table.rowHeight = .uniform
        table.activatesOnSingleClick = true
        table.selectionDelegate = SelectionHandler(onActivate: { [weak self] in self?.choose($0) })
        table.setAccessibleName(tr("Matches"))
        table.setMinimumSize(height: height)
        status.addStyleClass("dim-label")
        footer.add(status, expands: true)
        for part in [entry, table, footer] { add(part) }
        entry.onAnyChange { [unowned self] in find(entry.text) }
        entry.onSubmit = { [unowned self] in accept() }
        for (key, distance) in ["Up": -1, "Down": 1, "Page_Up": -8, "Page_Down": 8] {
            entry.addShortcut(key) { [unowned self] in moveSelection(by: distance) }
        }
    }

    override func focus() { entry.focus() }

    /// Override it to search, and then call `show`.
    func find(_ text: String) {}

    func renderer(at index: Int) -> (any RowRenderer)? { nil }

    /// Override it to act on a click or on Enter.
    func choose(_ index: Int) {}

    /// What Enter does.
    func accept() { table.selection.first.map(choose) }

    /// Lists other matches.
    func show(count: Int, selected: Int?) {
        // Emptying the list first makes the new matches show from the top.
        source.setCount(0)
        source.setCount(count)
        if let selected, selected < count { select(selected) }
    }

    func redraw() { source.changes.contentDidChange() }

    private func moveSelection(by distance: Int) {
        guard source.count > 0 else { return }
        select((0..<source.count).clamp(table.selection.first.map { $0 + distance } ?? 0))
    }

    private func select(_ index: Int) {
        table.select([index])
        table.scroll(to: index)
        entry.setAccessibleDescription(renderer(at: index)?.accessibleText ?? "")
    }
}
