import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// A condition as the user is filling it in.
@MainActor
struct ConditionDraft {
    var column: ColumnID
    /// Its index in `FilterCondition.all`.
    private var condition: Int
    private var value = ""
    /// A test that the controls cannot show, such as a list of values. It stays until another is chosen.
    private var kept: Filter.Test?

    init(column: ColumnID, in table: any Table) {
        self.column = column
        condition = FilterCondition.suggestion(for: table.column(column)?.type ?? .text)
    }

    init(_ filter: Filter) {
        column = filter.column
        switch filter.test {
        case .compares(_, let text), .contains(let text), .lacks(let text), .starts(let text),
            .ends(let text), .matches(let text):
            value = text
        default: break
        }
        let known = FilterCondition.all.firstIndex { [value] in $0.test(value) == filter.test }
        condition = known ?? 0
        kept = known == nil || value.isEmpty ? filter.test : nil
    }

    /// Nil until it has a value, if it takes one.
    var filter: Filter? {
        let chosen = FilterCondition.all[condition]
        return (kept ?? (chosen.takesValue && value.isEmpty ? nil : chosen.test(value))).map {
            Filter(column, $0)
        }
    }

    /// `number` tells its controls from those of the others.
    func controls(
        number: Int, in table: any Table, change: @escaping @MainActor (ConditionDraft) -> Void
    ) -> [FormControl?] {
        func changed(_ edit: (inout ConditionDraft) -> Void) {
            var next = self
            next.kept = nil
            edit(&next)
            change(next)
        }
        let isShown = kept == nil || kept == FilterCondition.all[condition].test(value)
        let titles = FilterCondition.all.map(\.title) + (isShown ? [] : [kept?.wording ?? ""])
        return [
            .column(tr("Column %s", number), of: table, chosen: column) { column in
                changed { $0.column = column ?? $0.column }
            },
            .choice(
                name: tr("Condition %s", number), titles: titles,
                chosen: isShown ? condition : titles.count - 1
            ) { index in
                if index < FilterCondition.all.count { changed { $0.condition = index } }
            },
            isShown && FilterCondition.all[condition].takesValue
                ? .text(name: tr("Value %s", number), value: value) { text in
                    changed { $0.value = text }
                } : nil,
        ]
    }
}

/// The choices of deleting the rows that meet some conditions.
@MainActor
final class DeletingForm: ProposalForm {
    private unowned let model: ProposalModel
    private var drafts: [ConditionDraft] { didSet { model.refresh() } }

    init(column: ColumnID, conditions: [Filter], model: ProposalModel) {
        self.model = model
        drafts =
            conditions.nonEmpty?.map(ConditionDraft.init) ?? [
                ConditionDraft(column: column, in: model.table)
            ]
    }

    var title: String { tr("Delete Rows by a Condition") }
    var button: String { tr("Delete") }
    var conditions: [Filter] { drafts.compactMap(\.filter) }

    func lines(rows: FormLine?) -> [FormLine] {
        let lines = drafts.enumerated().map { index, draft in
            let remove =
                drafts.count == 1
                ? nil
                : FormControl.button(name: "✕") { [weak self] in self?.drafts.remove(at: index) }
            return FormLine(
                index == 0 ? tr("Delete the rows where") : tr("and"),
                draft.controls(number: index + 1, in: model.table) { [weak self] in
                    self?.drafts[index] = $0
                } + [remove])
        }
        let add = FormControl.button(name: tr("Add a Condition")) { [weak self] in
            guard let self else { return }
            drafts.append(ConditionDraft(column: drafts[0].column, in: model.table))
        }
        return lines + [FormLine("", [add])]
    }

    func step() throws -> any Step {
        guard conditions.count == drafts.count else {
            throw DataError.refused(tr("Type the value to compare with"))
        }
        return DeleteRows()
    }
}

/// The choices of filling a column by rules.
@MainActor
final class CategorizingForm: ProposalForm {
    private struct Choices {
        var name: String
        var rules: [(when: ConditionDraft, gives: String)]
        /// For the rows that meet no rule. Nil leaves them as they are.
        var otherwise: String?
    }

    private unowned let model: ProposalModel
    private let column: ColumnID
    private var choices: Choices { didSet { model.refresh() } }

    init(column: ColumnID, like step: Categorize? = nil, model: ProposalModel) {
        self.model = model
        self.column = column
        choices = Choices(
            name: step?.column ?? tr("category"),
            rules: step?.rules.compactMap { rule in
                rule.when.map { (ConditionDraft($0), rule.gives) }
            } ?? [(ConditionDraft(column: column, in: model.table), "")],
            otherwise: step?.rules.first { $0.when == nil }?.gives)
    }

    var title: String { tr("Categories by Rules") }
    var button: String { tr("Fill Column") }
    var addsColumns: Bool { (try? model.table.column(named: choices.name)) == nil }

    func lines(rows: FormLine?) -> [FormLine] {
        let rules = choices.rules.enumerated().flatMap { index, rule in
            let gives = FormControl.text(name: tr("Gives %s", index + 1), value: rule.gives) {
                [weak self] in self?.choices.rules[index].gives = $0
            }
            let remove = FormControl.button(name: "✕") { [weak self] in
                self?.choices.rules.remove(at: index)
            }
            return [
                FormLine(
                    index == 0 ? tr("If") : tr("Or else, if"),
                    rule.when.controls(number: index + 1, in: model.table) { [weak self] in
                        self?.choices.rules[index].when = $0
                    }),
                FormLine(tr("gives"), [gives, remove]),
            ]
        }
        let add = FormControl.button(name: tr("Add a Rule")) { [weak self] in
            guard let self else { return }
            choices.rules.append(
                (
                    ConditionDraft(
                        column: choices.rules.last?.when.column ?? column, in: model.table), ""
                ))
        }
        let name = FormControl.text(name: tr("Name"), value: choices.name) { [weak self] in
            self?.choices.name = $0
        }
        let otherwise = FormControl.text(name: tr("Otherwise"), value: choices.otherwise ?? "") {
            [weak self] in self?.choices.otherwise = $0.nonEmpty
        }
        return [FormLine(tr("Column to fill"), [name])] + rules + [
            FormLine("", [add]), FormLine(tr("All other rows get"), [otherwise]),
        ]
    }

    func step() throws -> any Step {
        let rules =
            choices.rules.compactMap { rule in
                rule.when.filter.map { Categorize.Rule(when: $0, gives: rule.gives) }
            } + (choices.otherwise.map { [.init(gives: $0)] } ?? [])
        guard !choices.name.trimmed.isEmpty, !rules.isEmpty else {
            throw DataError.refused(tr("Write a rule, such as: payee contains “shop” gives Food"))
        }
        return Categorize(choices.name, by: rules)
    }
}
