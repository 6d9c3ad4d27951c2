import GtkToolkit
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
    private let inversion = CheckBox(tr("Hide the ticked values"))

    init(_ model: ValueListModel) {
        self.model = model
        table = TableView(
            source: source,
            rows: .making { row -> any RowRenderer in
                guard let value = model.value(at: row) else { return TextRenderer("") }
                return CellPart.hStack {
                    if value.depth > 0 { CellPart.spacer().width(22 * Double(value.depth)) }
                    if let isOpen = value.isOpen {
                        CellPart.button(
                            isOpen ? tr("Close") : tr("Open"),
                            icon: isOpen ? "pan-down-symbolic" : "pan-end-symbolic"
                        ) { model.toggleFold(at: row) }
                    }
                    CellPart.checkBox(value.text, isOn: value.isTicked) { _ in model.toggle(at: row)
                    }.described(as: value.isTicked ? tr("ticked") : tr("not ticked"))
                    CellPart.counted(value.text, value.rowCount)
                }
            })
        super.init(.vertical, spacing: 6)
        table.selectionMode = .none
        table.rowHeight = .uniform
        table.activatesOnSingleClick = true
        table.selectionDelegate = SelectionHandler(onActivate: model.toggle)
        for key in ["Left", "Right"] {
            table.addShortcut(key) { [unowned table] in table.cursorItem.map(model.toggleFold) }
        }
        table.setAccessibleName(tr("Values"))
        table.setMinimumSize(height: 230)
        status.addStyleClass("dim-label")
        let finder = TextField(searching: tr("Find a value"))
        finder.onChange = model.find
        inversion.onChange = model.setInverted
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
            if model.value(at: 0)?.isOpen == nil { source.setCount(0) }
            source.setCount(model.count)
        }
        source.changes.contentDidChange()
        status.text = model.status
        inversion.isOn = model.isInverted
    }
}
