import RowKit
import RowKitGtk
import RowanModel
import TableCore
import Translation

/// A popover in which the user chooses the column for each role in the list and the sections.
@MainActor
final class ListOptionsPanel {
    let button: PopoverButton
    weak var session: TableSession?

    private let pages = Coordinator(root: Screen(title: ""))

    init() {
        pages.setMinimumSize(width: 330, height: 290)
        button = PopoverButton(
            tr("Choose Columns for the List and Sections (Ctrl+K)"),
            icon: "document-properties-symbolic", content: pages, margin: 2)
        button.onOpen = { [weak self] in
            self?.showRoles()
            self?.pages.focus()
        }
    }

    private func showRoles() {
        guard let session else { return }
        let table = TableView(
            source: ListDataSource(ColumnRole.allCases) { $0 },
            rows: .making { [weak self] role in
                KeyValueRenderer(
                    title: role.name, text: self?.title(of: self?.session?.column(for: role)) ?? "")
            })
        table.select([.title])
        let screen = TableController(title: tr("Columns"), table: table)
        if session.mode == .sections {
            for (title, collapses) in [(tr("Collapse All"), true), (tr("Expand All"), false)] {
                screen.toolbar.add(
                    Button(title) { [weak session] in
                        session?.rows.setAllSectionsCollapsed(collapses)
                    })
            }
        }
        if session.column(for: .group).flatMap(session.table.column)?.type.isDate == true {
            screen.add(periodChoice(for: session))
        }
        onChoice(in: table) { [weak self] in self?.showColumns(for: $0) }
        pages.setRoot(screen)
    }

    private func periodChoice(for session: TableSession) -> Widget {
        let choice = DropDown(name: tr("Sections of dates"))
        let periods = GroupColumn.Period.allCases
        choice.show(
            [
                tr("A section for each day"), tr("A section for each month"),
                tr("A section for each year"),
            ],
            chosen: periods.firstIndex(of: session.state.period ?? .day)
        ) { [weak session] in
            session?.choose(periods[$0])
        }
        choice.setMargins(x: 8, y: 8)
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
        table.select([session.column(for: role)])
        table.scroll(to: session.column(for: role), at: .middle)
        onChoice(in: table) { [weak self] column in
            self?.session?.choose(column, for: role)
            self?.showRoles()
        }
        pages.push(TableController(title: role.name, table: table))
    }

    private func onChoice<Item>(in table: TableView<Item>, _ choose: @escaping (Item) -> Void) {
        table.activatesOnSingleClick = true
        table.selectionDelegate = SelectionHandler(onActivate: choose)
    }

    private func title(of column: ColumnID?) -> String {
        column.flatMap { session?.table.shortTitle(of: $0) } ?? tr("None")
    }
}
