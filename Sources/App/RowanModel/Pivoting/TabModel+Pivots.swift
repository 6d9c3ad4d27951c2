import RowanPlans
import RowanTables

/// The tabs of the pivots that are part of this tab's view. They open and close with it.
extension TabModel {
    var pivotTabs: [TabModel] { window?.tabs.filter { $0.pivot?.source === self } ?? [] }

    /// Starts a pivot that suits a column, and selects its tab. A column of amounts is added up, and any other is a key.
    package func addPivot(for column: ColumnID?) {
        guard let session else { return }
        let table = session.table
        let described = column.flatMap(table.column)
        let isAmount =
            described?.type == .decimal
            || described?.type == .integer && described?.foreignKey == nil
                && (described?.profile.categories.isEmpty == true || column == table.amountColumn)
        let key =
            isAmount || column == nil
            ? session.column(for: .group).flatMap { $0 == column ? nil : $0 } : column
        let pivot = Pivot(
            keys: key.map { [GroupColumn(suiting: $0, in: table)] } ?? [],
            totals: [isAmount ? Total(.sum, of: column) : .count])
        let id = (session.state.pivots.map(\.id).max() ?? -1) + 1
        session.change { $0.pivots.append(PivotView(id: id, pivot: pivot)) }
        pivotTabs.first { $0.pivot?.id == id }.map { window?.select($0) }
    }

    /// Gives each pivot of the view a tab, and takes away the others.
    func updatePivotTabs() {
        let wanted = session?.state.pivots.map(\.id) ?? []
        for tab in pivotTabs
        where !wanted.contains(where: { $0 == tab.pivot?.id })
            || tab.pivot?.tableName != session?.openTable.name
        {
            tab.leaveWindow()
        }
        for id in wanted where !pivotTabs.contains(where: { $0.pivot?.id == id }) {
            window?.addTab(behind: pivotTabs.last ?? self) { tab in
                tab.zoom = zoom
                tab.subject = .pivot(PivotModel(id: id, of: self, in: tab))
                tab.pivot?.start()
            }
        }

    }

    /// Removes the tab with those of its pivots. They stay in its remembered view.
    func leaveWindow(then action: @escaping () -> Void = {}) {
        for tab in pivotTabs { tab.leaveWindow() }
        window?.remove(self, then: action)
    }
}
