import GtkToolkit
import RowKitGtk
import RowanModel
import RowanSupport
import RowanTables
import Translation

/// The rules of the cursor's column, under what the check of the whole table has found.
@MainActor
final class RulesPane: Box {
    let form = FormView(.vertical)
    let status = Label(fitting: .wrapped)

    private let session: TableSession
    private let failureButtons = Box(.vertical, spacing: 6)
    private var shownColumn: ColumnID?

    init(session: TableSession) {
        self.session = session
        super.init(.vertical)
        let model = session.rules
        func row(_ buttons: KeyValuePairs<String, () -> Void>) -> Box {
            let box = Box(.horizontal, spacing: 6)
            for (title, action) in buttons {
                let button = Button(title, action: action)
                button.fitInHeaderBar()
                box.add(button, expands: true)
            }
            return box
        }
        status.alignTextToStart()
        status.setWidth(maximumCharacters: 1)
        status.applyStyle("label { font-weight: bold; }")
        failureButtons.add(
            row([
                tr("Previous"): { model.step(by: -1) }, tr("Next"): { model.step(by: 1) },
                tr("Show Only"): model.showBadRows,
            ]))
        failureButtons.add(row([tr("Export the Bad Rows…"): model.exportBadRows]))
        let content = Box(.vertical, spacing: 8, [status, failureButtons, form])
        content.setMargins(x: 12, y: 10)
        let footer = Box(
            .vertical, spacing: 6,
            [
                row([tr("Propose from the Data"): model.propose]),
                row([tr("Load…"): model.load, tr("Save…"): model.save, tr("Clear"): model.clear]),
            ])
        footer.setMargins(x: 12, y: 8)
        add(ScrolledFrame(.vertical, content), expands: true)
        add(footer)
        model.changed.observe(by: self) { $0.update() }
        session.placeChanged.observe(by: self) {
            if $0.shownColumn != $0.session.navigator.currentColumn { $0.update() }
        }
        update()
    }

    override func focus() { form.focus() }

    private func update() {
        guard !isDestroyed, session.tab?.panes.shown == .rules else { return }
        shownColumn = session.navigator.currentColumn
        status.text = session.rules.status.shortened(to: 400)
        failureButtons.isEnabled = session.rules.hasFailures
        form.show(session.rules.form.lines)
    }
}
