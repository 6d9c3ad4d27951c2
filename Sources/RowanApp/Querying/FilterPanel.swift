import CGtkBridge
import Records
import RowKit
import RowKitGtk
import Translation

/// Makes filters for one column: by a condition, or by ticking its values.
@MainActor
final class FilterPanel: Box {
    private typealias Condition = (title: String, takesValue: Bool, test: (String) -> Filter.Test)

    private static let conditions: [Condition] =
        [(tr("contains"), true, Filter.Test.contains)]
        + zip(
            [
                tr("is"), tr("is not"), tr("is less than"), tr("is at most"), tr("is more than"),
                tr("is at least"),
            ],
            Filter.Comparison.allCases
        ).map { title, comparison in
            (title, true, { .compares(comparison, $0) })
        }
        + [
            (tr("matches pattern"), true, Filter.Test.matches),
            (tr("is empty"), false, { _ in .isEmpty(true) }),
            (tr("is not empty"), false, { _ in .isEmpty(false) }),
        ]

    var onDone: () -> Void = {}
    let values: ValueList
    let problem = Label(fitting: .wrapped)
    private let browser: RecordBrowser
    private let entry = Entry(placeholder: tr("Value"))
    private let conditionChoice = DropDown(name: tr("Condition"))
    private var column: Int
    private var condition = 0

    init(browser: RecordBrowser, column: Int) {
        (self.browser, self.column, values) = (
            browser, column, ValueList(file: browser.file, queries: browser.queries)
        )
        super.init(.vertical, spacing: 8)
        gtk_widget_set_size_request(native, 400, -1)
        add(
            ColumnChoice.make(tr("Filter"), browser: browser, chosen: column) { [weak self] in
                self?.show(column: $0)
            })
        let button = Button(tr("Add")) { [unowned self] in apply() }
        button.addStyleClass("suggested-action")
        let row = Box(.horizontal, spacing: 6, [conditionChoice])
        row.add(entry, expands: true)
        row.add(button)
        entry.onEnter { [unowned self] in self.apply() }
        gtk_label_set_max_width_chars(problem.object.pointer(), 40)
        entry.onChange { [unowned self] in (problem.isVisible, entry.isWrong) = (false, false) }
        for part in [row, problem, Separator(), values] { add(part) }
        show(column: column)
    }

    override func focus() {
        entry.focus()
    }

    override func didDestroy() {
        onDone = {}
    }

    private func show(column number: Int) {
        guard let index = browser.file.table.index(ofColumn: number) else { return }
        let type = browser.columns[index].type
        column = number
        choose(condition: type.isMeasured ? 6 : type == .toggle ? 1 : 0)
        conditionChoice.show(Self.conditions.map(\.title), chosen: condition) { [weak self] in
            self?.choose(condition: $0)
        }
        values.show(column: number)
    }

    private func choose(condition index: Int) {
        (condition, entry.isEnabled, problem.isVisible) = (
            index, Self.conditions[index].takesValue, false
        )
    }

    private func apply() {
        let filter = Filter(column, Self.conditions[condition].test(entry.text))

        do {
            try Query(filter: filter).check(against: browser.file.table)
            if !entry.text.isEmpty || condition > 0 { browser.queries.change { $0.add(filter) } }
            onDone()
        } catch {
            (problem.text, problem.isVisible, entry.isWrong) = ("\(error).", true, true)
        }
    }
}
