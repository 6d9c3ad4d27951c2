import GtkToolkit
import RowanModel

/// Which tables a tab compares and how, beside the result.
@MainActor
final class ComparisonPanel: Box {
    let form = FormView(.vertical)

    init(model: ComparisonModel) {
        super.init(.vertical)
        form.setMargins(x: 12, y: 6)
        add(ScrolledFrame(.vertical, form), expands: true)
        model.changed.observe(by: self) { [unowned model] in
            if !$0.isDestroyed { $0.form.show(model.lines) }
        }
        form.show(model.lines)
    }

    override func focus() { form.focus() }
}
