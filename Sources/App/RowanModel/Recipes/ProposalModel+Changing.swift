import RowanSteps
import RowanTables
import Translation

extension ProposalModel {
    /// What makes the form of a step that has been taken. Nil for one that has no choices.
    static func formMaker(for scoped: ScopedStep) -> (
        @MainActor (ProposalModel) -> any ProposalForm
    )? {
        func first(_ model: ProposalModel) -> ColumnID {
            model.table.columnIDs.first ?? ColumnID(place: 0)
        }
        switch scoped.step {
        case let step as ComputeColumn: return { ComputingForm(model: $0, like: step) }
        case let step as AppendRows: return { AppendingForm(model: $0, like: step) }
        case let step as LookUp:
            return {
                JoiningForm(
                    key: first($0), keeping: nil, matching: step.matching,
                    earlier: (step.other, step.keys, step.taken), model: $0)
            }
        case let step as JoinTables:
            return {
                JoiningForm(
                    key: first($0), keeping: step.keep, matching: step.matching,
                    earlier: (step.other, step.keys, []), model: $0)
            }
        case let step as Unpivot: return { UnpivotingForm(model: $0, like: step) }
        case let step as Categorize:
            return { CategorizingForm(column: first($0), like: step, model: $0) }
        case is DeleteRows:
            return {
                DeletingForm(column: first($0), conditions: scoped.scope.query.filters, model: $0)
            }
        case let step as Corrections: return { CorrectionsForm(step, model: $0) }
        case let step as RenameColumn:
            return {
                FieldsForm(step, texts: [(tr("New name"), \.name)], column: \.column, model: $0)
            }
        case let step as DeleteColumn:
            return { FieldsForm(step, texts: [], column: \.column, model: $0) }
        case let step as AddColumn:
            return { FieldsForm(step, texts: [(tr("Name"), \.name)], model: $0) }
        case let step as SetCells:
            return { FieldsForm(step, texts: [(tr("Value"), \.field.text)], model: $0) }
        case let step as ReplaceText:
            return {
                FieldsForm(
                    step,
                    texts: [
                        (tr("Find"), \.search.pattern.text), (tr("Replace with"), \.replacement),
                    ], model: $0)
            }
        default:
            guard let choices = CleaningForm.Choices(of: scoped.step) else { return nil }
            return { CleaningForm(choices, like: scoped.step, model: $0) }
        }
    }
}

/// The choices of a step that has only some texts, and perhaps a column.
@MainActor
private final class FieldsForm<Changed: Step>: ProposalForm {
    private unowned let model: ProposalModel
    private let texts: [(label: String, path: WritableKeyPath<Changed, String>)]
    private let column: WritableKeyPath<Changed, ColumnID>?
    private var choices: Changed { didSet { model.refresh() } }

    init(
        _ step: Changed, texts: [(String, WritableKeyPath<Changed, String>)],
        column: WritableKeyPath<Changed, ColumnID>? = nil, model: ProposalModel
    ) {
        choices = step
        self.texts = texts
        self.column = column
        self.model = model
    }

    var title: String { tr("Change the Step") }
    var button: String { tr("Apply") }

    func lines(rows: FormLine?) -> [FormLine] {
        let columnLine = column.map { path in
            FormLine(
                tr("Column"),
                [
                    .column(tr("Column"), of: model.table, chosen: choices[keyPath: path]) {
                        [weak self] in $0.map { self?.choices[keyPath: path] = $0 }
                    }
                ])
        }
        return (columnLine.map { [$0] } ?? [])
            + texts.map { label, path in
                FormLine(
                    label,
                    [
                        .text(name: label, value: choices[keyPath: path]) { [weak self] in
                            self?.choices[keyPath: path] = $0
                        }
                    ])
            }
    }

    func step() -> any Step { choices }
}

/// Lists corrections by hand, so that one which no longer holds can be dropped.
@MainActor
private final class CorrectionsForm: ProposalForm {
    private unowned let model: ProposalModel
    private let changes: [Corrections.Change]
    private var dropped: Set<Int> = [] { didSet { model.refresh() } }

    init(_ step: Corrections, model: ProposalModel) {
        changes = step.changes
        self.model = model
    }

    var title: String { tr("Corrections by Hand") }
    var button: String { tr("Apply") }

    func lines(rows: FormLine?) -> [FormLine] {
        let list = FormControl.list(
            name: tr("Corrections"), count: changes.count,
            item: { [changes, dropped] in
                FormItem(title: changes[$0].wording, isOn: !dropped.contains($0))
            },
            choose: { [weak self] in self?.dropped.formSymmetricDifference([$0]) })
        return [FormLine(tr("Untick those that no longer hold"), [list])]
    }

    func step() -> any Step {
        Corrections(changes.indices.filter { !dropped.contains($0) }.map { changes[$0] })
    }
}
