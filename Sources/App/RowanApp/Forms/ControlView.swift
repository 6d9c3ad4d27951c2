import RowKit
import RowKitGtk
import RowanModel
import Translation

/// The widget for one control of a form.
@MainActor
final class ControlView {
    let name: String
    private(set) lazy var widget: Widget = makeWidget()

    private var control: FormControl
    private let source = LazyDataSource(count: 0)

    init(_ control: FormControl) {
        self.control = control
        name = control.name
    }

    /// It is of the same kind as before.
    func show(_ next: FormControl) {
        control = next
        switch next {
        case .dropDown(_, let count, let title, let chosen, let choose):
            (widget as? DropDown)?.show(
                count: count, title: title, chosen: chosen, onChoose: choose)
        case .text(_, let value, _):
            if let entry = widget as? Entry, entry.text != value { entry.text = value }
        case .checkBox(_, let isOn, _): (widget as? ToggleButton)?.isOn = isOn
        case .button: break
        case .list(_, let count, _, _):
            if source.count != count { source.setCount(count) }
            source.changes.contentDidChange()
        }
    }

    private func makeWidget() -> Widget {
        switch control {
        case .dropDown:
            let choice = DropDown(name: name)
            choice.allowsShortening = true
            return choice
        case .text:
            let entry = Entry(placeholder: "")
            entry.setAccessibleName(name)
            entry.setWidth(minimumCharacters: 4, maximumCharacters: 8)
            entry.onChange { [weak self, unowned entry] in
                if case .text(_, let value, let change)? = self?.control, entry.text != value {
                    change(entry.text)
                }
            }
            return entry
        case .checkBox:
            let box = ToggleButton(checkBox: name)
            box.onClick = { [weak self, unowned box] in
                if case .checkBox(_, _, let change)? = self?.control { change(box.isOn) }
            }
            return box
        case .button:
            let button = Button(name) { [weak self] in
                if case .button(_, let perform)? = self?.control { perform() }
            }
            if name.count == 1 { button.setAccessibleName(tr("Remove")) }
            return button
        case .list: return makeList()
        }
    }

    private func makeList() -> Widget {
        let table = TableView(
            source: source,
            rows: .making { [weak self] index -> any RowRenderer in
                guard case .list(_, let count, let item, _)? = self?.control, index < count else {
                    return TextRenderer("")
                }
                return TrailingText(FormItemRenderer(item: item(index)), item(index).detail)
            })
        table.selectionMode = .none
        table.rowHeight = .uniform
        table.activatesOnSingleClick = true
        table.selectionDelegate = SelectionHandler(onActivate: { [weak self] in self?.choose($0) })
        table.setAccessibleName(name)
        table.setMinimumSize(height: 120)
        table.applyStyle("box { border: 1px solid @borders }")
        return table
    }

    private func choose(_ index: Int) {
        if case .list(_, let count, _, let choose) = control, index < count { choose(index) }
    }
}

private struct FormItemRenderer: RowRenderer {
    let item: FormItem

    var accessibleText: String { item.title + ", " + (item.isOn ? tr("ticked") : tr("not ticked")) }

    func draw(in context: DrawingContext) {
        var area = context.contentFrame
        if item.isAlternative {
            _ = area.takeLeft(24)
            let ring = area.takeLeft(14, gap: 8).centred(height: 14)
            context.canvas.stroke(ring, with: context.secondaryTextColour, cornerRadius: 7)
            if item.isOn {
                context.canvas.fill(
                    ring.inset(x: 3, y: 3), with: context.textColour, cornerRadius: 4)
            }
        } else {
            context.drawTickBox(isTicked: item.isOn, in: &area)
        }
        context.canvas.draw(item.title, in: area, colour: context.textColour)
    }
}
