import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import Translation

/// The keys and totals of a tab's pivot, beside its result.
@MainActor
final class PivotPanel: Box {
    let form = FormView(.vertical)

    private let model: PivotModel
    private let scope = Label(fitting: .wrapped)

    init(model: PivotModel, dispatcher: ActionDispatcher) {
        self.model = model
        super.init(.vertical)
        let hint = Label(tr("Double-click a total to see and edit its records."), fitting: .wrapped)
        for label in [scope, hint] {
            label.alignTextToStart()
            label.setWidth(maximumCharacters: 1)
            label.addStyleClass("dim-label")
        }
        let content = Box(
            .vertical, spacing: 10,
            [scope, form, Button(tr("Chart")) { dispatcher.perform(.chart) }, hint])
        content.setMargins(x: 12, y: 10)
        add(ScrolledFrame(.vertical, content), expands: true)
        model.changed.observe(by: self) { $0.update() }
        update()
    }

    override func focus() { form.focus() }

    private func update() {
        guard !isDestroyed else { return }
        scope.text = model.scope.shortened(to: 400)
        form.show(model.lines)
    }
}
