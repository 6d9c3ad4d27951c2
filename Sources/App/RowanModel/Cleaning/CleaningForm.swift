import Documents
import RowanEdits
import RowanSteps
import RowanSupport
import RowanTables
import Translation

package enum CleaningAction: String, CaseIterable, Sendable {
    case trim, changeCase, fillDown, rewrite, merge, split, join, removeDuplicates

    package var title: String {
        switch self {
        case .trim: tr("Trim Spaces")
        case .changeCase: tr("Change Case")
        case .fillDown: tr("Fill Empty Cells Down")
        case .rewrite: tr("Rewrite Dates or Numbers")
        case .merge: tr("Merge Similar Values")
        case .split: tr("Split Column")
        case .join: tr("Join Columns")
        case .removeDuplicates: tr("Remove Duplicates")
        }
    }
}

/// The choices of the commands that clean one table up.
@MainActor
final class CleaningForm: ProposalForm {
    private struct Choices {
        var action: CleaningAction
        /// Nil for all of them, which only some actions take.
        var column: ColumnID?
        /// Those to join, or to compare.
        var columns: [ColumnID]
        var letterCase = LetterCase.title
        var style = Respelling.Style()
        var separator = " "
    }

    private unowned let model: ProposalModel
    private var choices: Choices { didSet { model.refresh() } }
    private lazy var merging = MergeChoices(model: model)

    init(_ action: CleaningAction, column: ColumnID, model: ProposalModel) {
        self.model = model
        choices = Choices(action: action, column: column, columns: [])
        choices.columns = usualColumns(for: action, column: column)
    }

    var title: String { tr("Clean Up") }
    var button: String { tr("Apply") }
    var addsColumns: Bool { choices.action == .split || choices.action == .join }

    private var table: EditedTable { model.session.table }
    private var takesManyColumns: Bool { [.trim, .changeCase, .fillDown].contains(choices.action) }
    /// The selection says which columns are meant.
    private var followsSelection: Bool {
        (takesManyColumns || choices.action == .rewrite) && model.scope.kind == .selected
    }

    func lines(rows: FormLine?) -> [FormLine] {
        let action = FormControl.choice(
            tr("Action"), among: CleaningAction.allCases.map { ($0.title, $0) },
            chosen: choices.action
        ) { [weak self] in self?.choose($0) }
        let column = FormControl.column(
            tr("Column"), of: table, chosen: choices.column,
            none: takesManyColumns ? tr("All Columns") : nil
        ) { [weak self] in
            self?.choices.column = $0
        }
        let hasColumn =
            !followsSelection && choices.action != .join && choices.action != .removeDuplicates
        return [
            FormLine(tr("Action"), [action]), rows,
            hasColumn ? FormLine(tr("Column"), [column]) : nil,
        ].compactMap { $0 } + options
    }

    func step() throws -> any Step {
        let columns =
            choices.column.map { [$0] }
            ?? model.session.layout.shown.filter(model.session.openTable.isEditable)
        guard let column = columns.first else {
            throw DataError.refused(tr("No column can be edited"))
        }
        switch choices.action {
        case .trim: return TrimSpaces(in: columns)
        case .changeCase: return ChangeCase(in: columns, to: choices.letterCase)
        case .fillDown: return FillBlanks(in: columns)
        case .rewrite: return RewriteValues(in: columns, as: choices.style)
        case .merge: return MergeValues(in: column, try merging.replacements(in: column))
        case .split: return SplitColumn(column, at: choices.separator)
        case .join: return JoinColumns(choices.columns, with: choices.separator)
        case .removeDuplicates:
            guard !choices.columns.isEmpty else {
                throw DataError.refused(tr("Tick the columns to compare"))
            }
            return RemoveDuplicates(by: choices.columns)
        }
    }

    private var options: [FormLine] {
        let columns = FormControl.columns(tr("Columns"), of: table, ticked: choices.columns) {
            [weak self] in self?.choices.columns = $0
        }
        switch choices.action {
        case .trim, .fillDown: return []
        case .changeCase:
            let cases: [(String, LetterCase)] = [
                (tr("Title Case"), .title), (tr("UPPER CASE"), .upper), (tr("lower case"), .lower),
            ]
            return [
                FormLine(
                    tr("Case"),
                    [
                        .choice(tr("Case"), among: cases, chosen: choices.letterCase) {
                            [weak self] in self?.choices.letterCase = $0
                        }
                    ])
            ]
        case .rewrite:
            let orders: [(String, Spelling.DateOrder)] = [
                ("2024-12-31", .yearFirst), ("31/12/2024", .dayFirst), ("12/31/2024", .monthFirst),
            ]
            return [
                FormLine(
                    tr("Dates as"),
                    [
                        .choice(tr("Dates"), among: orders, chosen: choices.style.dateOrder) {
                            [weak self] in self?.choices.style.dateOrder = $0
                        }
                    ]),
                FormLine(
                    tr("Numbers as"),
                    [
                        .choice(
                            tr("Numbers"), among: [("1234.5", false), ("1234,5", true)],
                            chosen: choices.style.hasDecimalComma
                        ) { [weak self] in
                            self?.choices.style.hasDecimalComma = $0
                        }
                    ]),
            ]
        case .merge: return merging.lines
        case .split: return [separatorLine(tr("Split at"))]
        case .join:
            return [
                separatorLine(tr("Join with")),
                FormLine(tr("Columns, in the order that they are ticked"), [columns]),
            ]
        case .removeDuplicates:
            let buttons: [FormControl?] = [
                .button(name: tr("All")) { [weak self] in
                    self?.choices.columns = self?.table.columnIDs ?? []
                },
                .button(name: tr("None")) { [weak self] in self?.choices.columns = [] },
                .button(name: tr("Show Duplicates")) { [model, ticked = choices.columns] in
                    model.close()
                    model.session.cleaning.showDuplicates(by: ticked)
                },
            ]
            return [FormLine(tr("Columns to compare"), [columns]), FormLine("", buttons)]
        }
    }

    private func separatorLine(_ label: String) -> FormLine {
        let usual = [
            (tr("Space"), " "), (tr("Comma"), ","), (tr("Comma and space"), ", "),
            (tr("Semicolon"), ";"), (tr("Hyphen"), "-"), (tr("Line break"), "\n"),
            (tr("Tab"), "\t"),
        ]
        let isUsual = usual.contains { $0.1 == choices.separator }
        return FormLine(
            label,
            [
                .choice(
                    label, among: usual + [(tr("Other"), isUsual ? "" : choices.separator)],
                    chosen: choices.separator
                ) { [weak self] in self?.choices.separator = $0 },
                .text(name: tr("Separator"), value: choices.separator) { [weak self] in
                    self?.choices.separator = $0
                },
            ])
    }

    private func choose(_ action: CleaningAction) {
        guard let column = choices.column ?? model.session.navigator.currentColumn else { return }
        var next = choices
        next.action = action
        next.column = column
        next.columns = usualColumns(for: action, column: column)
        choices = next
    }

    /// Rows that are the same in every column are the only ones that are surely safe to remove.
    private func usualColumns(for action: CleaningAction, column: ColumnID) -> [ColumnID] {
        guard action == .join else { return model.scope.selectedColumns ?? table.columnIDs }
        return model.scope.selectedColumns.flatMap { $0.count > 1 ? $0 : nil }
            ?? Array(model.session.layout.shown.drop { $0 != column }.prefix(2))
    }
}
