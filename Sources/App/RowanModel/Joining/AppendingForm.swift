import Documents
import RowanSteps
import RowanTables
import Translation

/// The choices of appending the rows of another table, or of several files.
@MainActor
final class AppendingForm: ProposalForm {
    private unowned let model: ProposalModel
    private lazy var other = OtherTable(
        model: model, takesSeveralFiles: true, chosen: earlier?.others
    ) { _ in }
    private var wantsAllColumns = false

    private var aliases: [ColumnAlias]
    private let earlier: AppendRows?

    init(model: ProposalModel, like step: AppendRows? = nil) {
        self.model = model
        earlier = step
        aliases = step?.aliases ?? []
        wantsAllColumns = step?.addsColumns == true
    }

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
        return other.lines + mappingLines + (hasUnmatchedColumns ? [FormLine("", [adding])] : [])
    }

    func step() throws -> any Step {
        AppendRows(of: try other.require(), addsColumns: addsColumns, aliases: aliases)
    }

    private var hasUnmatchedColumns: Bool {
        let own = model.table
        return other.tables.contains {
            !NameMatch($0, to: own, aliases: aliases).unmatched.isEmpty
        }
    }

    /// For each of their columns that has no namesake here, the one that it goes into.
    private var mappingLines: [FormLine] {
        let own = model.table
        var seen = Set<String>()
        let names = other.tables.flatMap { table in
            NameMatch(table, to: own).unmatched.compactMap { table.column($0)?.name }
        }
        return names.filter { !$0.isEmpty && seen.insert($0).inserted }.prefix(30).map { name in
            let chosen = aliases.first { $0.other == name }.flatMap {
                try? own.column(named: $0.name)
            }
            let control = FormControl.column(
                tr("Put %s Into", name), of: own, chosen: chosen, none: tr("No column")
            ) { [weak self] column in
                self?.aliases.removeAll { $0.other == name }
                if let place = column.flatMap(own.place) {
                    self?.aliases.append(ColumnAlias(own.columns.reference(at: place), other: name))
                }
                self?.model.refresh()
            }
            return FormLine(tr("Put “%s” into", name.shortened(to: 40)), [control])
        }
    }
}
