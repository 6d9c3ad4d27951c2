import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel

/// Shows a model's form. A control that is still there is updated in place, so that it keeps the keyboard.
@MainActor
final class FormView: Box {
    private struct Line {
        let shape: [String]
        let box: Box
        let label: Label
        let controls: [ControlView]
    }

    private let direction: Direction
    private var lines: [Line] = []

    /// In a column, a label is above its controls. In a row, it is before them.
    init(_ direction: Direction) {
        self.direction = direction
        super.init(direction, spacing: direction == .vertical ? 6 : 8)
    }

    /// GTK finds a first control only once they have been laid out.
    override func focus() { lines.lazy.flatMap(\.controls).first?.widget.focus() }

    /// The widget of the first control with a name.
    func control(named name: String) -> Widget? {
        lines.flatMap(\.controls).first { $0.name == name }?.widget
    }

    func show(_ form: [FormLine]) {
        let keptCount = zip(lines, form).prefix { $0.shape == $1.controls.map(\.name) }.count
        let focused = lines[keptCount...].flatMap(\.controls).first(where: \.widget.containsFocus)?
            .name
        for line in lines[keptCount...] {
            line.box.isVisible = false
            // One of its controls may be in the middle of a click.
            Task { line.box.destroy() }
        }
        lines = lines[..<keptCount] + form[keptCount...].map(addLine)
        for (line, wanted) in zip(lines, form) {
            line.label.text = wanted.label
            line.label.isVisible = !wanted.label.isEmpty
            for (view, control) in zip(line.controls, wanted.controls) { view.show(control) }
        }
        focused.flatMap(control)?.focus()
    }

    private func addLine(_ line: FormLine) -> Line {
        let label = Label(fitting: direction == .vertical ? .wrapped : .whole)
        label.alignTextToStart()
        if direction == .vertical {
            label.applyStyle("label { font-weight: bold; margin-top: 6px; }")
            label.setWidth(maximumCharacters: 1)
        }
        let controls = line.controls.map(ControlView.init)
        let row = Box(.horizontal, spacing: 6)
        for control in controls {
            row.add(control.widget, expands: direction == .vertical && control.name.count > 1)
        }
        let isList = controls.contains { $0.widget is TableView<Int> }
        let box = Box(direction, spacing: direction == .vertical ? 4 : 8, [label])
        box.add(row, expands: isList)
        add(box, expands: isList)
        return Line(shape: controls.map(\.name), box: box, label: label, controls: controls)
    }
}
