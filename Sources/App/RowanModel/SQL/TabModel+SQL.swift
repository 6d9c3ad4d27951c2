import RowanPlans
import RowanSQL
import Translation

extension TabModel {
    /// Opens a tab with a query that asks for what this one shows. With `showsView` false, it is for the whole table.
    package func openSQL(showsView: Bool) {
        let records = pivot?.source?.session ?? session
        if let records, let server = records.table.remote {
            var whole = Query()
            whole.limit = 100
            do {
                let text = try server.sql(
                    for: showsView ? records.state.query : whole,
                    totalledBy: showsView ? pivot?.result?.pivot : nil)
                addSQLTab(text: text, on: ServerCatalog(of: records), runs: showsView)
            } catch { notices.report(error, as: .sql, tr("No query was made")) }
            return
        }
        let reference = records.flatMap {
            SQLCatalog(of: workspace, for: nil).reference(to: $0.openTable)
        }
        guard let records, let reference else { return addSQLTab(text: "", runs: false) }
        guard showsView else {
            return addSQLTab(text: "SELECT *\nFROM \(reference)\nLIMIT 100", runs: false)
        }
        do {
            let view = ViewQuery(of: records.table, reference: reference)
            guard let result = pivot?.result else {
                return addSQLTab(text: try view.text(for: records.state.query), runs: true)
            }
            var text = try view.text(for: result, shownBy: records.state.query)
            if let own = session?.state.query,
                !own.isPlain || own.shownColumns(in: result) != Array(result.columns.indices)
            {
                text =
                    "WITH pivoted AS (\n\(text)\n)\n"
                    + (try ViewQuery(of: result, reference: "pivoted").text(for: own))
            }
            addSQLTab(text: text, runs: true)
        } catch { notices.report(error, as: .sql, tr("No query was made")) }
    }

    func showNoResult() {
        derivation = Derivation(title: sql?.title ?? tr("SQL"), table: nil)
        show(.noResult)
    }

    private func addSQLTab(text: String, on server: ServerCatalog? = nil, runs: Bool) {
        window?.addTab { tab in
            tab.zoom = zoom
            tab.sql = SQLModel(text: text, on: server, in: tab)
            tab.showNoResult()
            if runs { tab.sql?.run() }
        }
    }
}
