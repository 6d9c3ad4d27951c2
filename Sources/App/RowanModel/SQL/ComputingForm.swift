import Documents
import RowanSQL
import RowanSteps
import RowanSupport
import Translation

/// The choices of a computed column.
@MainActor
final class ComputingForm: ProposalForm {
    private unowned let model: ProposalModel
    private var name = tr("Computed")
    private var expression = ""

    init(model: ProposalModel, like step: ComputeColumn? = nil) {
        self.model = model
        name = step?.name ?? name
        expression = step?.expression ?? ""
    }

    var title: String { tr("Computed Column") }

    var button: String { tr("Add Column") }

    var addsColumns: Bool { true }

    func lines(rows: FormLine?) -> [FormLine] {
        let names = Array(model.table.columns.sqlNames.prefix(1000))
        let expressionControl = FormControl.text(name: tr("Expression"), value: expression) {
            [weak self] text in self?.change { $0.expression = text }
        }
        let nameControl = FormControl.text(name: tr("Name"), value: name) { [weak self] text in
            self?.change { $0.name = text }
        }
        let columns = FormControl.choice(
            name: tr("Insert a Column"),
            titles: [tr("Insert a Column…")] + names.map { $0.shortened(to: 40) }, chosen: 0
        ) { [weak self] index in
            guard index > 0 else { return }
            self?.change {
                $0.expression +=
                    ($0.expression.last?.isWhitespace == false && $0.expression.last != "("
                        ? " " : "") + SQLText.name(names[index - 1])
            }
        }
        return [
            FormLine(tr("SQL expression"), [expressionControl]), FormLine("", [columns]),
            FormLine(tr("Name of the new column"), [nameControl]),
        ]
    }

    func step() throws -> any Step {
        guard !expression.trimmed.isEmpty else {
            throw DataError.refused(tr("Type an expression, such as price * quantity"))
        }
        return ComputeColumn(named: name, as: expression)
    }

    private func change(_ change: (ComputingForm) -> Void) {
        change(self)
        model.refresh()
    }
}
