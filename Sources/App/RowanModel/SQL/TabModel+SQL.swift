import RowanPlans
import RowanSQL
import Translation

extension TabModel {
    /// Opens a tab with a query that asks for what this one shows. With `showsView` false, it is for the whole table.
    package func openSQL(showsView: Bool) {
        guard let records = pivot?.source?.session ?? session else {
            return addSQLTab(text: "", runs: false)
        }
        do {
            let server = ServerCatalog(of: records)
            let reference =
                SQLCatalog(of: workspace, for: nil).reference(to: records.openTable) ?? ""
            var writer =
                try records.table.unedited.capability((any SQLSpeaking).self)?.shownWriter()
                ?? SQLWriter(showing: records.table, as: reference)
            var start = Query()
            start.limit = 100
            guard showsView, let result = pivot?.result else {
                return addSQLTab(
                    text: try writer.text(for: showsView ? records.state.query : start), on: server,
                    runs: showsView)
            }
            var text = try writer.text(for: result, shownBy: records.state.query)
            if server == nil, let own = session?.state.query,
                !own.isPlain || own.shownColumns(in: result) != Array(result.columns.indices)
            {
                var outer = SQLWriter(showing: result, as: "pivoted")
                text = "WITH pivoted AS (\n\(text)\n)\n" + (try outer.text(for: own))
            }
            addSQLTab(text: text, on: server, runs: true)
        } catch { notices.report(error, as: .sql, tr("No query was made")) }
    }

    private func addSQLTab(text: String, on server: ServerCatalog? = nil, runs: Bool) {
        window?.addTab { tab in
            tab.zoom = zoom
            tab.subject = .sql(SQLModel(text: text, on: server, in: tab))
            tab.show(.noResult)
            if runs { tab.sql?.run() }
        }
    }
}
