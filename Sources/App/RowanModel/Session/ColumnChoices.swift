import RowanTables
import Translation

/// The columns of a session's table, to search by name and to show or hide.
@MainActor
package final class ColumnChoices {
    package private(set) var listed: [ColumnID]

    private let session: TableSession
    private let all: [ColumnID]
    private let search: NameSearch

    package init(session: TableSession) {
        self.session = session
        all = session.table.columnIDs
        listed = all
        search = NameSearch(session.table.columns.indices.map(session.table.columns.title))
    }

    package var status: String {
        tr("%s of %s shown", session.layout.shown.count.grouped, all.count.grouped)
    }

    package func find(_ text: String) { listed = search.indices(matching: text).map { all[$0] } }

    package func isShown(_ column: ColumnID) -> Bool { session.layout.shown.contains(column) }

    package func toggle(_ column: ColumnID) {
        session.viewing.arrangeColumns { isShown(column) ? $0.hide([column]) : $0.show([column]) }
    }

    /// Shows or hides all that are listed. One column always stays.
    package func setListed(areShown: Bool) {
        session.viewing.arrangeColumns {
            areShown ? $0.show($0.hidden.filter(Set(listed).contains)) : $0.hide(listed)
        }
    }
}
