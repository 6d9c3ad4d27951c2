import Documents
import RowanSQL
import RowanTables
import Translation

/// A server, as an SQL tab knows it. It outlasts the tab that it was taken from.
@MainActor
struct ServerCatalog {
    /// A result is kept on this machine, so a longer one is cut.
    private nonisolated static let rowLimit = 1_000_000

    let title: String
    /// The name of the kind of server.
    let kind: String
    let entries: [SQLCatalog.Entry]
    let ask: @Sendable (String) throws -> SQLQuery.Answer

    /// Nil unless the session shows a server's table.
    init?(of session: TableSession) {
        guard let server = session.table.remote else { return nil }
        title = session.document.version.location.title
        kind = session.document.format.name
        entries = (session.tab?.details.tableEntries ?? []).map { entry in
            SQLCatalog.Entry(
                schema: entry.schema, name: entry.title, columnNames: entry.columns.map(\.name))
        }
        let notes =
            session.document.hasUnsavedChanges
            ? [tr("The server does not see unsaved changes")] : []
        ask = { sql in
            let (table, isWhole) = try server.run(sql).spooled(upTo: Self.rowLimit)
            let cut = tr(
                "These are only the first %s of the result. 'rowan sql' writes them all",
                table.rowCount.counting(.rows))
            return SQLQuery.Answer(
                table: table, findings: (notes + (isWhole ? [] : [cut])).map { Finding(.doubt, $0) }
            )
        }
    }
}
