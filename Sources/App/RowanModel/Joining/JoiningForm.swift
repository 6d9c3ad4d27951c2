import RowanExecution
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// The choices of looking columns up in another table, or of joining the two.
@MainActor
final class JoiningForm: ProposalForm {
    private unowned let model: ProposalModel
    /// Nil for a look-up.
    private var kind: JoinTables.Kind?
    private var keys: [(own: ColumnID, other: ColumnID?)]
    private var taken: [ColumnID] = []
    private let matches: MatchChoices
    /// The choices of a step that is being changed, until its other table is open.
    private var earlier: (other: TableRef, keys: [KeyPair], taken: [String])?
    private lazy var other = OtherTable(model: model, chosen: earlier.map { [$0.other] }) {
        [weak self] in self?.suggestColumns(of: $0)
    }

    init(
        key: ColumnID, keeping kind: JoinTables.Kind?, matching: Matching = Matching(),
        earlier: (TableRef, [KeyPair], [String])? = nil, model: ProposalModel
    ) {
        self.model = model
        self.kind = kind
        self.earlier = earlier
        keys = [(key, nil)]
        matches = MatchChoices(model: model, like: matching)
    }

    var title: String { reshapes ? tr("Join with Another Table") : tr("Look Up Columns") }
    var button: String { reshapes ? tr("Join") : tr("Add Columns") }
    var addsColumns: Bool { !reshapes }
    var reshapes: Bool { kind != nil }

    func lines(rows: FormLine?) -> [FormLine] {
        guard let table = other.table else { return other.lines }
        guard let kind else {
            let columns = FormControl.columns(tr("Columns to Take"), of: table, ticked: taken) {
                [weak self] ticked in
                self?.change { $0.taken = table.columnIDs.filter(Set(ticked).contains) }
            }
            return other.lines + (rows.map { [$0] } ?? []) + keyLines(with: table) + [
                FormLine(tr("Columns to take"), [columns])
            ] + matches.lines
        }
        let kinds: [(String, JoinTables.Kind)] = [
            (tr("All rows of this table"), .ours), (tr("Only rows with a match"), .matched),
            (tr("Only rows with no match"), .unmatched),
            (tr("All rows of both tables"), .all),
        ]
        let choice = FormControl.choice(tr("Keep"), among: kinds, chosen: kind) {
            [weak self] kind in self?.change { $0.kind = kind }
        }
        return other.lines + keyLines(with: table) + [FormLine(tr("Keep"), [choice])]
            + matches.lines
    }

    func step() throws -> any Step {
        let ref = try other.require()[0]
        func name(_ column: ColumnID?) throws -> String {
            guard let table = other.table, let column else {
                throw DataError.refused(tr("Choose the key in the other table"))
            }
            return table.columns.reference(at: try table.requirePlace(of: column))
        }
        let pairs = try keys.map { KeyPair($0.own, equals: try name($0.other)) }
        guard let kind else {
            return LookUp(
                in: ref, on: pairs, taking: try taken.map(name), matching: matches.matching,
                skipsAmbiguous: true)
        }
        return JoinTables(with: ref, on: pairs, keep: kind, matching: matches.matching)
    }

    private func keyLines(with table: any Table) -> [FormLine] {
        let lines = keys.enumerated().flatMap { index, key in
            let suffix = index == 0 ? "" : " \(index + 1)"
            let own = FormControl.column(tr("Key Here") + suffix, of: model.table, chosen: key.own)
            { [weak self] column in
                self?.change { $0.keys[index].own = column ?? key.own }
            }
            let theirs = FormControl.column(tr("Key There") + suffix, of: table, chosen: key.other)
            { [weak self] column in
                self?.change { $0.keys[index].other = column }
            }
            let remove = FormControl.button(name: "✕") { [weak self] in
                self?.change { $0.keys.remove(at: index) }
            }
            return index == 0
                ? [
                    FormLine(tr("Key in this table"), [own]),
                    FormLine(tr("Key in the other"), [theirs]),
                ] : [FormLine(tr("And also"), [own, theirs, remove])]
        }
        let add = FormControl.button(name: tr("Add a Key")) { [weak self] in
            self?.change { form in
                let shared = NameMatch(table, to: form.model.table).pairs.first { pair in
                    !form.keys.contains { $0.own == pair.own }
                }
                form.keys.append((shared?.own ?? form.keys[0].own, shared?.other))
            }
        }
        return lines + [FormLine("", [add])]
    }

    private func change(_ change: (JoiningForm) -> Void) {
        change(self)
        model.refresh()
    }

    /// Columns of one name are likely the key, and the other table's further ones what is wanted.
    private func suggestColumns(of table: any Table) {
        if let earlier = earlier.take(), !earlier.keys.isEmpty {
            keys = earlier.keys.map { ($0.column, try? table.column(named: $0.equals)) }
            taken = earlier.taken.compactMap { try? table.column(named: $0) }
            return
        }
        let shared = NameMatch(table, to: model.table)
        let own = keys[0].own
        let alike = model.table.column(own).flatMap {
            table.columns.likelyPlace(ofRenamed: $0, from: nil, among: Array(table.columns.indices))
        }
        let pair =
            shared.pairs.first { $0.own == own } ?? shared.pairs.first
            ?? alike.map { (own, table.columnIDs[$0]) }
        keys = [(pair?.own ?? own, pair?.other ?? table.columnIDs.first)]
        taken = Array(shared.unmatched.filter { $0 != keys[0].other }.prefix(5))
    }
}
