import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import SourceEditing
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
        case .code(_, let value, _, _, _):
            if let editor = widget as? SourceEditor, editor.text != value {
                editor.replace(nil, with: value)
            }
        case .text(_, let value, _, _):
            if let entry = widget as? TextField, entry.text != value { entry.text = value }
        case .checkBox(_, let isOn, _): (widget as? CheckBox)?.isOn = isOn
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
        case .code: return makeEditor()
        case .text(_, _, let hint, _):
            let entry = TextField(placeholder: hint) { [weak self] in
                if case .text(_, _, _, let change)? = self?.control { change($0) }
            }
            entry.setAccessibleName(name)
            entry.setWidth(minimumCharacters: 4, maximumCharacters: 8)
            return entry
        case .checkBox:
            return CheckBox(name) { [weak self] in
                if case .checkBox(_, _, let change)? = self?.control { change($0) }
            }
        case .button:
            let button = Button(name) { [weak self] in
                if case .button(_, let perform)? = self?.control { perform() }
            }
            if name.count == 1 { button.setAccessibleName(tr("Remove")) }
            return button
        case .list: return makeList()
        }
    }

    private func makeEditor() -> Widget {
        let editor = SourceEditor(language: "sql", name: name)
        editor.setMinimumSize(height: 110)
        editor.applyStyle("* { border: 1px solid @borders }")
        editor.onChange = { [weak self, unowned editor] in
            if case .code(_, let value, let change, _, _)? = self?.control, value != editor.text {
                change(editor.text)
            }
        }
        for key in ["Return", "KP_Enter"] {
            editor.addKey(key) { [weak self] in
                if case .code(_, _, _, _, let confirm)? = self?.control { confirm() }
            }
        }
        let completion = { [weak self] () -> (@MainActor () -> Void)? in
            if case .code(_, _, _, let complete, _)? = self?.control { complete } else { nil }
        }
        editor.addKey("Tab", when: { completion() != nil }, { completion()?() })
        return editor
    }

    private func makeList() -> Widget {
        let table = TableView(
            source: source,
            rows: .making { [weak self] index -> any RowRenderer in
                guard case .list(_, let count, let item, _)? = self?.control, index < count else {
                    return TextRenderer("")
                }
                return Self.row(for: item(index)) { self?.choose(index) }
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

    private static func row(for item: FormItem, choose: @escaping @MainActor () -> Void) -> CellPart
    {
        let control = CellPart.hStack {
            if item.isAlternative {
                CellPart.spacer().width(16)
                CellPart.radioButton(item.title, isOn: item.isOn, onChoose: choose)
            } else {
                CellPart.checkBox(item.title, isOn: item.isOn, showsName: true) { _ in choose() }
            }
        }
        return control.noting(item.detail)
    }

    private func choose(_ index: Int) {
        if case .list(_, let count, _, let choose) = control, index < count { choose(index) }
    }
}
