import RowanSteps
import RowanTables
import Translation

/// The choices of making a wide table long.
@MainActor
final class UnpivotingForm: ProposalForm {
    private unowned let model: ProposalModel
    private var choices: Unpivot { didSet { model.refresh() } }

    init(model: ProposalModel, like step: Unpivot? = nil) {
        self.model = model
        let table = model.table
        // The columns to unpivot are usually a run of one kind at the end, or before the one for the file.
        let free = zip(table.columnIDs, table.columns).filter {
            table.abilities.lockedColumns[$0.0] == nil
        }
        let run = free.dropFirst().reversed().prefix {
            $0.1.type.isNumber || $0.1.profile.filledCount == 0
        }.map(\.0)
        let unpivoted = Set(run.count > 1 ? run : free.dropFirst().map(\.0))
        let areDates = Column(name: "").typed(
            by: unpivoted.compactMap(table.column).map { Field($0.name) }, number: 1
        ).type.isMeasured
        choices =
            step
            ?? Unpivot(
                keeping: table.columnIDs.filter { !unpivoted.contains($0) },
                names: areDates ? tr("period") : tr("name"), values: tr("value"))
    }

    var title: String { tr("Unpivot Columns") }
    var button: String { tr("Unpivot") }
    var reshapes: Bool { true }

    func lines(rows: FormLine?) -> [FormLine] {
        let table = model.table
        let kept = FormControl.columns(tr("Columns to Keep"), of: table, ticked: choices.kept) {
            [weak self] in
            self?.choices.kept = table.columnIDs.filter(Set($0).contains)
        }
        return [
            FormLine(tr("Keep these columns, and give a row for each other cell"), [kept]),
            FormLine(
                tr("Column for their names"),
                [
                    .text(name: tr("Names"), value: choices.names) { [weak self] in
                        self?.choices.names = $0
                    }
                ]),
            FormLine(
                tr("Column for their values"),
                [
                    .text(name: tr("Values"), value: choices.values) { [weak self] in
                        self?.choices.values = $0
                    }
                ]),
        ]
    }

    func step() -> any Step { choices }
}

/// Transposing has no choices, but is still shown before it is done.
@MainActor
final class TransposingForm: ProposalForm {
    var title: String { tr("Transpose") }
    var button: String { tr("Transpose") }
    var reshapes: Bool { true }

    func lines(rows: FormLine?) -> [FormLine] {
        [FormLine(tr("Rows become columns, and the first column becomes the header."), [])]
    }

    func step() -> any Step { Transpose() }
}
