import RowanPlans
import RowanSteps
import RowanTables
import Translation

/// The commands that find what is untidy, and those that propose to change many cells.
@MainActor
package final class CleaningCommands {
    private unowned let session: TableSession
    var duplicateSearch: Job?

    init(session: TableSession) { self.session = session }

    /// It is for the selected cells if the column has any, and otherwise for that column of the rows on show.
    package func propose(_ action: CleaningAction, in column: ColumnID) -> ProposalModel {
        let scopes = RowScope.all(in: session)
        let scope = scopes.first { $0.selectedColumns?.contains(column) != false } ?? scopes[0]
        return ProposalModel(in: session, scope: scope) {
            CleaningForm(action, column: column, model: $0)
        }
    }

    package func proposeLookup(by column: ColumnID) -> ProposalModel {
        proposeForAllRows { JoiningForm(key: column, keeping: nil, model: $0) }
    }

    package func proposeJoining(by column: ColumnID) -> ProposalModel {
        proposeForAllRows { JoiningForm(key: column, keeping: .ours, model: $0) }
    }

    package func proposeAppending() -> ProposalModel {
        proposeForAllRows { AppendingForm(model: $0) }
    }

    package func proposeComputing() -> ProposalModel {
        proposeForAllRows { ComputingForm(model: $0) }
    }

    package func proposeCategories(by column: ColumnID) -> ProposalModel {
        proposeForAllRows { CategorizingForm(column: column, model: $0) }
    }

    /// It starts with the filters that are set.
    package func proposeDeleting(by column: ColumnID) -> ProposalModel {
        proposeForAllRows {
            DeletingForm(column: column, conditions: session.state.query.filters, model: $0)
        }
    }

    package func proposeUnpivoting() -> ProposalModel {
        proposeForAllRows { UnpivotingForm(model: $0) }
    }

    package func proposeTransposing() -> ProposalModel {
        proposeForAllRows { _ in TransposingForm() }
    }

    private func proposeForAllRows(makeForm: (ProposalModel) -> any ProposalForm) -> ProposalModel {
        ProposalModel(
            in: session, scope: RowScope.all(in: session).reversed()[0], makeForm: makeForm)
    }

    /// It goes by the selected columns if they take in this one.
    package func showDuplicates(in column: ColumnID) {
        let selected =
            session.mode == .table && !session.rows.selection.isEmpty
            ? session.selectedColumns ?? session.table.columnIDs : []
        showDuplicates(by: selected.contains(column) ? selected : [column])
    }

    /// Shows only the rows that have the same texts as another in these columns, with the like ones together.
    func showDuplicates(by columns: [ColumnID]) {
        guard !columns.isEmpty else { return }
        let title =
            columns.count == session.table.columns.count
            ? tr("Duplicate rows")
            : tr(
                "Duplicates in %s",
                columns.map(session.table.shortTitle).joined(separator: ", ").shortened(to: 60))
        duplicateSearch = session.tab?.tasks.start(tr("Finding")) {
            [rows = ShownRows(in: session, reading: nil)] progress in
            let whole = try rows.table.whenCounted(progress: progress.part(0, 0.1))
            return try Duplicates(
                by: columns, among: rows.read(progress: progress.part(0.1, 0.2)), of: whole,
                progress: progress.rest
            ).all
        } onEnd: { [weak self, weak source = session.openTable.source] result in
            guard let self, source === session.openTable.source else { return }
            do {
                let numbers = try result.get()
                guard !numbers.isEmpty else {
                    return session.notices.post(.query, tr("%s: there are none.", title), as: .note)
                }
                session.changeQuery { query in
                    query.records = RecordChoice(title: title, numbers: numbers)
                    query.sort = columns.filter { session.table.place(of: $0) != nil }.prefix(3).map
                    {
                        SortColumn($0)
                    }
                }
            } catch {
                session.notices.report(error, as: .query, tr("The duplicates were not found"))
            }
        }
    }

    /// A column of text is first read as what many of its cells look like.
    package func showMisfits(in id: ColumnID) {
        guard let column = session.table.column(id) else { return }
        if column.type == .text {
            guard
                let choice = column.profile.lookalike.flatMap({
                    TypeChoice(for: id, text: $0.rawValue)
                })
            else {
                return session.notices.post(
                    .query,
                    tr(
                        "“%s” is read as text, which every cell fits. Change its type first.",
                        session.table.shortTitle(of: id)), as: .note)
            }
            session.viewing.choose(choice)
        }
        session.changeQuery { $0.add(Filter(id, .isMisfit)) }
    }
}
