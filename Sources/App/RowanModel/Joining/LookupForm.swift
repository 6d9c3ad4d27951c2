import Documents
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// The choices of looking columns up in another table.
@MainActor
final class LookupForm: ProposalForm {
    private unowned let model: ProposalModel
    private var key: ColumnID
    private var otherKey: ColumnID?
    private var taken: [ColumnID] = []
    private lazy var other = OtherTable(model: model) { [weak self] in self?.suggestColumns(of: $0)
    }

    init(key: ColumnID, model: ProposalModel) {
        self.key = key
        self.model = model
    }

    var title: String { tr("Look Up Columns") }
    var button: String { tr("Add Columns") }
    var addsColumns: Bool { true }

    func lines(rows: FormLine?) -> [FormLine] {
        guard let table = other.table else { return other.lines }
        let own = FormControl.column(tr("Key Here"), of: model.session.table, chosen: key) {
            [weak self] column in self?.change { $0.key = column ?? $0.key }
        }
        let theirs = FormControl.column(tr("Key There"), of: table, chosen: otherKey) {
            [weak self] column in self?.change { $0.otherKey = column }
        }
        let columns = FormControl.columns(tr("Columns to Take"), of: table, ticked: taken) {
            [weak self] ticked in
            self?.change { $0.taken = table.columnIDs.filter(Set(ticked).contains) }
        }
        return other.lines
            + [
                rows, FormLine(tr("Key in this table"), [own]),
                FormLine(tr("Key in the other"), [theirs]),
                FormLine(tr("Columns to take"), [columns]),
            ].compactMap { $0 }
    }

    func step() throws -> any Step {
        let ref = try other.require()[0]
        guard let table = other.table, let otherKey else {
            throw DataError.refused(tr("The other table has no columns"))
        }
        let names = try ([otherKey] + taken).map {
            table.columns.reference(at: try table.requirePlace(of: $0))
        }
        return LookUp(
            key, in: ref, by: names[0], taking: Array(names.dropFirst()), skipsAmbiguous: true)
    }

    private func change(_ change: (LookupForm) -> Void) {
        change(self)
        model.refresh()
    }

    /// Columns of one name are likely the key, and the other table's further ones what is wanted.
    private func suggestColumns(of table: any Table) {
        let own = model.session.table
        let shared = NameMatch(table, to: own)
        let pair = shared.pairs.first { $0.own == key } ?? shared.pairs.first
        key = pair?.own ?? key
        otherKey = pair?.other ?? table.columnIDs.first
        taken = Array(shared.unmatched.filter { $0 != otherKey }.prefix(5))
    }
}
