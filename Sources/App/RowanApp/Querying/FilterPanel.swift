import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import RowanPlans
import RowanTables
import Translation

/// Makes filters for one column: by a condition, or by ticking its values.
@MainActor
final class FilterPanel: Box {
    let values: ValueList

    private let session: TableSession
    private let onDone: () -> Void
    private let entry = TextField(placeholder: tr("Value"))
    private let endEntry = TextField(placeholder: tr("and"))
    private let joining = DropDown(name: tr("With the other filters"))
    private let calendarButton = ToggleButton(tr("Calendar"), icon: "x-office-calendar-symbolic")
    private lazy var calendar = DayPicker(showing: nil) { [unowned self] in pick($0) }
    /// The filter that the new one is an alternative to.
    private var other: Expression?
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
        setMinimumSize(width: 460)
        add(
            ColumnPanels.heading(tr("Filter"), session: session, chosen: column) { [weak self] in
                self?.show($0)
            })
        let button = Button(tr("Add")) { [unowned self] in apply() }
        button.addStyleClass("suggested-action")
        let row = Box(.horizontal, spacing: 6, [conditionChoice])
        for field in [entry, endEntry] {
            row.add(field, expands: true)
            field.setWidth(minimumCharacters: 10, maximumCharacters: 10)
            field.onSubmit = { [unowned self] in apply() }
            field.onAnyChange { [unowned self] in show(problem: nil) }
        }
        row.add(calendarButton)
        row.add(button)
        calendarButton.onClick = { [unowned self] in showCalendar(!calendar.isVisible) }
        let others = session.viewing.conditions
        joining.show(
            [tr("As well as the other filters")] + others.map { tr("Or: %s", $0.title) }, chosen: 0
        ) { [weak self] in
            guard let self else { return }
            other = $0 == 0 ? nil : others[$0 - 1].condition
            values.model.show(self.column, asAlternativeTo: other)
        }
        joining.allowsShortening = true
        joining.isVisible = !others.isEmpty
        problem.setWidth(maximumCharacters: 40)
        for part in [row, joining, problem, Separator(), values, calendar] { add(part) }
        show(column)
    }

    override func focus() { entry.focus() }

    private func show(_ next: ColumnID) {
        guard let type = session.table.column(next)?.type else { return }
        column = next
        let suggested = FilterCondition.suggestion(for: type)
        let all = FilterCondition.all(for: type)
        choose(all[suggested])
        conditionChoice.show(all.map { $0.title(for: type) }, chosen: suggested) { [weak self] in
            self?.choose(all[$0])
            if all[$0].takesValue, self?.conditionChoice.isStepping == false { self?.entry.focus() }
        }
        values.model.show(next, asAlternativeTo: other)
    }

    private func choose(_ next: FilterCondition) {
        condition = next
        entry.isEnabled = next.takesValue
        endEntry.isVisible = next.takesEnd
        if next.takesDays, Int(entry.text) == nil { entry.text = "30" }
        calendarButton.isVisible =
            session.table.column(column)?.type.isDate == true && next.takesValue && !next.takesDays
        if !calendarButton.isVisible || !calendarButton.isOn { showCalendar(false) }
        show(problem: nil)
    }

    /// It takes the place of the list of values.
    private func showCalendar(_ isShown: Bool) {
        calendar.isVisible = isShown
        calendarButton.isOn = isShown
        values.isVisible = !isShown
    }

    /// Of a range, the first click gives the start and the second the end.
    private func pick(_ date: CalendarDate) {
        let isEnd = condition.takesEnd && !entry.text.isEmpty && endEntry.text.isEmpty
        if !isEnd { endEntry.text = "" }
        (isEnd ? endEntry : entry).text =
            Timestamp(year: date.year, month: date.month, day: date.day)?.isoDay ?? ""
    }

    private func show(problem text: String?) {
        problem.text = text ?? ""
        problem.isVisible = text != nil
        entry.isWrong = text != nil
    }

    private func apply() {
        do {
            try session.viewing.addFilter(
                on: column, condition, value: entry.text, end: endEntry.text, asAlternativeTo: other
            )
            onDone()
        } catch {
            show(problem: "\(error).")
        }
    }
}
