import CGtkBridge
import Records
import RowKit
import RowKitGtk
import Translation

/// Lets the user choose the column for each role in the list and the sections.
@MainActor
final class ListOptionsButton: PopoverButton {
    weak var browser: RecordBrowser?
    let pages: Coordinator

    init() {
        pages = Coordinator(root: Screen(title: ""))
        gtk_widget_set_size_request(pages.native, 330, 290)
        super.init(
            tr("Choose Columns for the List and Sections (Ctrl+K)"),
            icon: "document-properties-symbolic", content: pages, margin: 2)
    }

    override func didOpen() {
        showRoles()
        pages.focus()
    }

    override func didClose() {
        browser?.focus()
    }

    private func showRoles() {
        guard let browser else { return }
        let table = TableView(
            source: ListDataSource(ColumnRole.allCases) { $0 },
            rows: .making { [weak self] role in
                KeyValueRenderer(
                    title: role.name, text: self?.name(of: self?.browser?.roles[role]) ?? "")
            })
        table.select([.title])
        let screen = TableController(title: tr("Columns"), table: table)
        if browser.mode == .sections {
            for (title, collapses) in [(tr("Collapse All"), true), (tr("Expand All"), false)] {
                screen.toolbar.add(
                    Button(title) { [weak browser] in
                        browser?.table.setAllSectionsCollapsed(collapses)
                    })
            }
        }
        if browser.roles[.group].map({ browser.columns[$0].type.isDate }) == true {
            screen.add(periodChoice(for: browser))
        }
        onChoice(in: table) { [weak self] in self?.showColumns(for: $0) }
        pages.setRoot(screen)
    }

    private func periodChoice(for browser: RecordBrowser) -> Widget {
        let (choice, periods) = (
            DropDown(name: tr("Sections of dates")), GroupColumn.Period.allCases
        )
        choice.show(
            [
                tr("A section for each day"), tr("A section for each month"),
                tr("A section for each year"),
            ],
            chosen: periods.firstIndex(of: browser.period ?? .day)
        ) { [weak browser] in
            browser?.choose(periods[$0])
        }
        choice.setMargins(x: 8, y: 8)
        return choice
    }

    private func showColumns(for role: ColumnRole) {
        guard let browser else { return }
        let choices: [Int?] = (role.isOptional ? [nil] : []) + browser.columns.indices.map { $0 }
        let table = TableView(
            source: ListDataSource(choices) { $0 },
            rows: .making { [weak self] in
                TextRenderer(self?.name(of: $0) ?? "", isSecondary: $0 == nil)
            })
        table.rowHeight = .uniform
        table.select([browser.roles[role]])
        table.scroll(to: browser.roles[role], at: .middle)
        onChoice(in: table) { [weak self] column in
            self?.browser?.choose(column, for: role)
            self?.showRoles()
        }
        pages.push(TableController(title: role.name, table: table))
    }

    private func onChoice<Item>(in table: TableView<Item>, _ choose: @escaping (Item) -> Void) {
        table.activatesOnSingleClick = true
        table.selectionDelegate = SelectionHandler(onActivate: choose)
    }

    private func name(of column: Int?) -> String {
        column.flatMap { browser?.columns.shortTitle(at: $0) } ?? tr("None")
    }

}
