import Documents
import RowanSteps
import RowanTables
import Translation

/// The choices of appending the rows of another table, or of several files.
@MainActor
final class AppendingForm: ProposalForm {
    private unowned let model: ProposalModel
    private lazy var other = OtherTable(model: model, takesSeveralFiles: true) { _ in }
    private var wantsAllColumns = false

    init(model: ProposalModel) { self.model = model }

    var title: String { tr("Append Rows") }
    var button: String { tr("Append") }
    var addsColumns: Bool { wantsAllColumns && hasUnmatchedColumns }

    func lines(rows: FormLine?) -> [FormLine] {
        let adding = FormControl.checkBox(
            name: tr("Add the columns that this table lacks"), isOn: wantsAllColumns
        ) { [weak self] isOn in
            self?.wantsAllColumns = isOn
            self?.model.refresh()
        }
        return other.lines + (hasUnmatchedColumns ? [FormLine("", [adding])] : [])
    }

    func step() throws -> any Step { AppendRows(of: try other.require(), addsColumns: addsColumns) }

    private var hasUnmatchedColumns: Bool {
        let own = model.session.table
        return other.tables.contains {
            !NameMatch($0, to: own).unmatched.isEmpty
        }
    }
}
