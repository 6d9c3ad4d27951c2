import Documents
import RowanEdits
import RowanSteps
import RowanSupport
import RowanTables
import Translation

package enum CleaningAction: String, CaseIterable, Sendable {
    case trim, squeeze, changeCase, fillDown, rewrite, merge, split, splitRows, join,
        removeDuplicates, removeEmptyRows

    package var title: String {
        switch self {
        case .trim: tr("Trim Spaces")
        case .squeeze: tr("Squeeze Inner Spaces")
        case .splitRows: tr("Split into Rows")
        case .removeEmptyRows: tr("Remove Empty Rows")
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
    /// What the separator of a split stands for.
    enum Cutting {
        case text, places, pattern
    }

    struct Choices {
        var action: CleaningAction
        /// Nil for all of them, which only some actions take.
        var column: ColumnID?
        /// Those to join, or to compare.
        var columns: [ColumnID]
        var letterCase = LetterCase.title
        var style = Respelling.Style()
        var separator = " "
        var cutting = Cutting.text
        /// The columns of a step that is being changed, if it has several.
        var keptColumns: [ColumnID]?
    }

    private unowned let model: ProposalModel
    private var choices: Choices { didSet { model.refresh() } }
    private let merging: MergeChoices
    private let matches: MatchChoices

    init(_ choices: Choices, like step: (any Step)? = nil, model: ProposalModel) {
        self.model = model
        self.choices = choices
        merging = MergeChoices(model: model, like: step as? MergeValues)
        matches = MatchChoices(
            model: model, like: (step as? RemoveDuplicates)?.matching ?? Matching())
    }

    convenience init(_ action: CleaningAction, column: ColumnID, model: ProposalModel) {
        var choices = Choices(action: action, column: column, columns: [])
        if action == .splitRows { choices.separator = "," }
        choices.columns = Self.usualColumns(for: action, column: column, in: model)
        self.init(choices, model: model)
    }

    var title: String { tr("Clean Up") }
    var button: String { tr("Apply") }
    var addsColumns: Bool { choices.action == .split || choices.action == .join }

    var reshapes: Bool { choices.action == .splitRows }
    private var table: EditedTable { model.table }
    private var takesManyColumns: Bool {
        [.trim, .squeeze, .changeCase, .fillDown].contains(choices.action)
    }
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
            !followsSelection
            && ![.join, .removeDuplicates, .removeEmptyRows].contains(choices.action)
        return [
            FormLine(tr("Action"), [action]),
            reshapes || choices.action == .removeEmptyRows ? nil : rows,
            hasColumn ? FormLine(tr("Column"), [column]) : nil,
        ].compactMap { $0 } + options
    }

    func step() throws -> any Step {
        let columns =
            choices.column.map { [$0] }
            ?? choices.keptColumns
            ?? model.session.layout.shown.filter {
                model.session.openTable.isEditable($0) && table.place(of: $0) != nil
            }
        guard let column = columns.first else {
            throw DataError.refused(tr("No column can be edited"))
        }
        switch choices.action {
        case .trim: return TrimSpaces(in: columns)
        case .changeCase: return ChangeCase(in: columns, to: choices.letterCase)
        case .fillDown: return FillBlanks(in: columns)
        case .rewrite: return RewriteValues(in: columns, as: choices.style)
        case .squeeze: return SqueezeSpaces(in: columns)
        case .removeEmptyRows: return RemoveEmptyRows()
        case .merge: return try merging.step(in: column)
        case .split: return SplitColumn(column, by: try cut())
        case .splitRows: return SplitRows(column, by: try cut())
        case .join: return JoinColumns(choices.columns, with: choices.separator)
        case .removeDuplicates:
            guard !choices.columns.isEmpty else {
                throw DataError.refused(tr("Tick the columns to compare"))
            }
            return RemoveDuplicates(by: choices.columns, matching: matches.matching)
        }
    }

    private func cut() throws -> Cut {
        switch choices.cutting {
        case .text: return .separator(text: choices.separator)
        case .pattern: return .pattern(text: choices.separator)
        case .places:
            guard let cut = Cut(places: choices.separator) else {
                throw DataError.refused(
                    tr(
                        "Type after how many characters to cut, such as 3, 7. A negative number counts from the end"
                    ))
            }
            return cut
        }
    }

    private var cuttingLines: [FormLine] {
        let ways: [(String, Cutting)] = [
            (tr("At a separator"), .text), (tr("After so many characters"), .places),
            (tr("At a pattern"), .pattern),
        ]
        let way = FormControl.choice(tr("How"), among: ways, chosen: choices.cutting) {
            [weak self] way in
            guard var next = self?.choices else { return }
            next.cutting = way
            next.separator = way == .text ? " " : ""
            self?.choices = next
        }
        let label = choices.cutting == .places ? tr("Places") : tr("Regular expression")
        let text = FormControl.text(name: label, value: choices.separator) { [weak self] in
            self?.choices.separator = $0
        }
        return [
            FormLine(tr("How"), [way]),
            choices.cutting == .text ? separatorLine(tr("Split at")) : FormLine(label, [text]),
        ]
    }

    private var options: [FormLine] {
        let columns = FormControl.columns(tr("Columns"), of: table, ticked: choices.columns) {
            [weak self] in self?.choices.columns = $0
        }
        switch choices.action {
        case .trim, .squeeze, .fillDown, .removeEmptyRows: return []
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
        case .split, .splitRows: return cuttingLines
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
                + matches.lines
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
        next.columns = Self.usualColumns(for: action, column: column, in: model)
        choices = next
    }

    /// Rows that are the same in every column are the only ones that are surely safe to remove.
    private static func usualColumns(
        for action: CleaningAction, column: ColumnID, in model: ProposalModel
    ) -> [ColumnID] {
        let table = model.table
        guard action == .join else { return model.scope.selectedColumns ?? table.columnIDs }
        return model.scope.selectedColumns.flatMap { $0.count > 1 ? $0 : nil }
            ?? Array(model.session.layout.shown.drop { $0 != column }.prefix(2))
    }
}

extension CleaningForm.Choices {
    /// Nil for a step that is none of its actions.
    init?(of step: any Step) {
        func choices(_ action: CleaningAction, _ columns: [ColumnID], cut: Cut? = nil) -> Self {
            var choices = Self(
                action: action, column: columns.count == 1 ? columns[0] : nil, columns: columns,
                keptColumns: columns)
            switch cut {
            case .separator(let text): choices.separator = text
            case .pattern(let text): (choices.cutting, choices.separator) = (.pattern, text)
            case .places(let places):
                (choices.cutting, choices.separator) = (
                    .places, places.map(String.init).joined(separator: ", ")
                )
            case nil: break
            }
            return choices
        }
        switch step {
        case let step as TrimSpaces: self = choices(.trim, step.columns)
        case let step as SqueezeSpaces: self = choices(.squeeze, step.columns)
        case let step as FillBlanks: self = choices(.fillDown, step.columns)
        case let step as MergeValues: self = choices(.merge, [step.column])
        case let step as SplitColumn: self = choices(.split, [step.column], cut: step.cut)
        case let step as SplitRows: self = choices(.splitRows, [step.column], cut: step.cut)
        case let step as JoinColumns:
            self = choices(.join, step.columns, cut: .separator(text: step.separator))
        case let step as RemoveDuplicates: self = choices(.removeDuplicates, step.columns)
        case let step as ChangeCase:
            self = choices(.changeCase, step.columns)
            letterCase = step.letterCase
        case let step as RewriteValues:
            self = choices(.rewrite, step.columns)
            style = step.style
        default: return nil
        }
    }
}
