import RowKitGtk
import RowanModel
import RowanTables
import Translation

/// Makes filters for one column: by a condition, or by ticking its values.
@MainActor
final class FilterPanel: Box {
    let values: ValueList

    private let session: TableSession
    private let onDone: () -> Void
    private let entry = TextField(placeholder: tr("Value"))
    private let conditionChoice = DropDown(name: tr("Condition"))
    private let problem = Label(fitting: .wrapped)
    private var column: ColumnID
    private var condition = FilterCondition.all[0]

    init(session: TableSession, column: ColumnID, onDone: @escaping () -> Void) {
        self.session = session
        self.column = column
        self.onDone = onDone
        values = ValueList(ValueListModel(session: session))
        super.init(.vertical, spacing: 8)
        setMinimumSize(width: 400)
        add(
            ColumnPanels.heading(tr("Filter"), session: session, chosen: column) { [weak self] in
                self?.show($0)
            })
        let button = Button(tr("Add")) { [unowned self] in apply() }
        button.addStyleClass("suggested-action")
        let row = Box(.horizontal, spacing: 6, [conditionChoice])
        row.add(entry, expands: true)
        row.add(button)
        entry.onSubmit = { [unowned self] in apply() }
        entry.onAnyChange { [unowned self] in show(problem: nil) }
        problem.setWidth(maximumCharacters: 40)
        for part in [row, problem, Separator(), values] { add(part) }
        show(column)
    }

    override func focus() { entry.focus() }

    private func show(_ next: ColumnID) {
        guard let type = session.table.column(next)?.type else { return }
        column = next
        let suggested = FilterCondition.suggestion(for: type)
        choose(FilterCondition.all[suggested])
        conditionChoice.show(FilterCondition.all.map(\.title), chosen: suggested) { [weak self] in
            self?.choose(FilterCondition.all[$0])
        }
        values.model.show(next)
    }

    private func choose(_ next: FilterCondition) {
        condition = next
        entry.isEnabled = next.takesValue
        show(problem: nil)
    }

    private func show(problem text: String?) {
        problem.text = text ?? ""
        problem.isVisible = text != nil
        entry.isWrong = text != nil
    }

    private func apply() {
        do {
            try session.viewing.addFilter(on: column, condition, value: entry.text)
            onDone()
        } catch {
            show(problem: "\(error).")
        }
    }
}
