import Documents
import QueryEngine
import TableCore
import Translation

/// The choices of appending another table's rows.
@MainActor
final class AppendingForm: ProposalForm {
    private unowned let model: ProposalModel
    private lazy var other = OtherTable(model: model) { _ in }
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
        return [other.line] + (hasUnmatchedColumns ? [FormLine("", [adding])] : [])
    }

    func work() throws -> Work {
        let (table, warnings) = try other.require()
        return { [addsColumns] own, _, progress in
            var proposal = try own.appending(table, addsColumns: addsColumns, progress: progress)
            proposal.findings += warnings.map { Finding(.doubt, $0) }
            return proposal
        }
    }

    private var hasUnmatchedColumns: Bool {
        let own = model.session.table
        return other.table.map { !Appending($0, to: own, columns: own.columnIDs).unmatched.isEmpty }
            == true
    }
}
