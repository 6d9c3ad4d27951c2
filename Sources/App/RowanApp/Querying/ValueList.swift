import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Shows a column's values with their counts, each with a box to tick.
@MainActor
final class ValueList: Box {
    let model: ValueListModel
    let table: TableView<Int>
    let status = Label(fitting: .shortened)

    private let source = LazyDataSource(count: 0)
    private let inversion = ToggleButton(checkBox: tr("Hide the ticked values"))

    init(_ model: ValueListModel) {
        self.model = model
        table = TableView(
            source: source,
            rows: .making { row -> any RowRenderer in
                model.value(at: row).map {
                    TickRenderer(text: $0.text, count: $0.rowCount, isTicked: $0.isTicked)
                } ?? TextRenderer("")
            })
        super.init(.vertical, spacing: 6)
        table.selectionMode = .none
        table.rowHeight = .uniform
        table.activatesOnSingleClick = true
        table.selectionDelegate = SelectionHandler(onActivate: model.toggle)
        table.setAccessibleName(tr("Values"))
        table.setMinimumSize(height: 230)
        status.addStyleClass("dim-label")
        let finder = Entry(placeholder: tr("Find a value"), isSearch: true)
        finder.onChange { [unowned finder] in model.find(finder.text) }
        inversion.onClick = { [unowned inversion] in model.setInverted(inversion.isOn) }
        let footer = Box(.horizontal, spacing: 12)
        footer.add(status, expands: true)
        footer.add(inversion)
        for part in [finder, table, footer] { add(part) }
        model.changed.observe(by: self) { $0.update() }
    }

    private func update() {
        guard !isDestroyed else { return }
        if source.count != model.count {
            // Emptying the list first makes the new values show from the top.
            source.setCount(0)
            source.setCount(model.count)
        }
        source.changes.contentDidChange()
        status.text = model.status
        inversion.isOn = model.isInverted
    }
}
