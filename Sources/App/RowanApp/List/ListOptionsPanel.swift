import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import RowanPlans
import RowanTables
import Translation

/// Lets the user choose the column for each role in the list, the sections and the gallery.
@MainActor
final class ListOptionsPanel: Coordinator {
    private weak var session: TableSession?

    init(session: TableSession) {
        self.session = session
        super.init(root: Screen(title: ""))
        setMinimumSize(width: 330, height: 380)
        showRoles()
    }

    private func showRoles() {
        guard let session else { return }
        let table = TableView(
            source: ListDataSource(
                session.mode == .gallery
                    ? [.title, .picture, .group]
                    : ColumnRole.allCases.filter { $0 != .total || session.mode == .sections }
            ) { $0 },
            rows: .making { [weak self] role in
                KeyValueRenderer(
                    title: role.name, text: self?.title(of: self?.shownColumn(for: role)) ?? "")
            })
        table.select([.title])
        let screen = TableController(title: tr("Columns"), table: table)
        if shownColumn(for: .group).flatMap(session.table.column)?.type.isDate == true {
            screen.add(periodChoice(for: session))
        }
        if session.mode == .sections, session.column(for: .total) != nil {
            screen.add(functionChoice(for: session))
        }
        onChoice(in: table) { [weak self] in self?.showColumns(for: $0) }
        setRoot(screen)
    }

    private func periodChoice(for session: TableSession) -> Widget {
        let choice = DropDown(name: tr("Sections of dates"))
        let periods = DatePeriod.allCases
        choice.show(
            [
                tr("A section for each day"), tr("A section for each week"),
                tr("A section for each month"), tr("A section for each quarter"),
                tr("A section for each year"),
            ],
            chosen: periods.firstIndex(
                of: session.state.period ?? (session.mode == .gallery ? .month : .day))
        ) { [weak session] in
            session?.viewing.choose(periods[$0])
        }
        choice.setMargins(x: 8, y: 8)
        return choice
    }

    private func functionChoice(for session: TableSession) -> Widget {
        let choice = DropDown(name: tr("Function of the Total"))
        let all = Total.Function.allCases
        choice.show(all.map(\.title), chosen: all.firstIndex(of: session.state.sectionFunction)) {
            [weak session] index in
            session?.change { $0.sectionFunction = all[index] }
        }
        choice.setMargins(x: 8, y: 4)
        return choice
    }

    private func showColumns(for role: ColumnRole) {
        guard let session else { return }
        let choices: [ColumnID?] = (role.isOptional ? [nil] : []) + session.table.columnIDs
        let table = TableView(
            source: ListDataSource(choices) { $0 },
            rows: .making { [weak self] in
                TextRenderer(self?.title(of: $0) ?? "", isSecondary: $0 == nil)
            })
        table.rowHeight = .uniform
        table.select([shownColumn(for: role)])
        table.scroll(to: shownColumn(for: role), at: .middle)
        onChoice(in: table) { [weak self] column in
            self?.session?.viewing.choose(column, for: role)
            self?.showRoles()
        }
        push(TableController(title: role.name, table: table))
    }

    private func onChoice<Item>(in table: TableView<Item>, _ choose: @escaping (Item) -> Void) {
        table.activatesOnSingleClick = true
        table.selectionDelegate = SelectionHandler(onActivate: choose)
    }

    private func title(of column: ColumnID?) -> String {
        column.flatMap { session?.table.shortTitle(of: $0) } ?? tr("None")
    }

    private func shownColumn(for role: ColumnRole) -> ColumnID? {
        role == .group && session?.mode == .gallery
            ? session?.gallery.gallerySectionColumn : session?.column(for: role)
    }
}
