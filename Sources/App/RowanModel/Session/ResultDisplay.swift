import RowKit
import RowanExecution
import RowanPlans
import RowanTables

/// Puts one query result after another into a session's rows, and keeps the user's place across them.
@MainActor
final class ResultDisplay {
    let selection: SelectionKeeper

    private let rows: TableModel<RecordID>
    private let editor: RowEditor
    private var source: RecordsSource
    private var marking: (search: Search, marker: MatchMarker?)?

    init(rows: TableModel<RecordID>, of table: any Table, editor: RowEditor) {
        self.rows = rows
        self.editor = editor
        selection = SelectionKeeper(rows: rows)
        source = RecordsSource(Arrangement(table), editor: editor)
    }

    var shown: any QueryResult { source.shown }

    /// What finds the parts of a text to mark as matches. `column` is nil for a text made of several.
    func marker(for column: ColumnID?) -> MatchMarker? {
        guard let marking,
            column == nil || marking.search.column == nil || marking.search.column == column
        else { return nil }
        return marking.marker
    }

    func contentDidChange() { source.changes.contentDidChange() }

    /// Runs a change that may give the same rows other heights.
    func restyle(alongside change: () -> Void) {
        selection.carry(from: shown, to: shown) { rows.setSource(source, alongside: change) }
    }

    func present(_ next: any QueryResult, isPartial: Bool) {
        let old = shown
        if next.query.search != marking?.search {
            marking = next.query.search.map { ($0, try? MatchMarker($0.pattern)) }
        }
        guard !next.extends(old) else {
            source.grow(to: next)
            return selection.rowsDidGrow(to: next)
        }
        let isNewQuery = next.query != old.query
        // Whoever sorts or searches from the top wants to see the top of the result.
        let staysAtTop =
            isNewQuery && next.query.group == old.query.group
            && !next.query.isLooser(than: old.query)
            && (old.count == 0 || rows.visibleItems.first == old.record(at: 0))
        let isRegrouped = next.query.group != old.query.group
        let followed =
            isNewQuery && !isRegrouped
            ? nil : rows.cursorItem.flatMap { rows.visibleItems.contains($0) ? $0 : nil }
        if next.query.search != nil, next.query.search != old.query.search { selection.dropGuess() }
        selection.carry(from: old, to: next, isPartial: isPartial) {
            guard isNewQuery else { return source.reload(with: next) }
            source = RecordsSource(next, editor: editor)
            rows.setSource(source)
        }
        if staysAtTop, next.count > 0 { rows.scroll(to: next.record(at: 0), at: .top) }
        // An edit may have moved its record far away, and a section's heading may cover it.
        if let followed, followed == rows.cursorItem { rows.scroll(to: followed) }
    }
}

extension TableSession {
    /// What finds the parts of a text to mark as matches. `column` is nil for a text made of several.
    package func marker(for column: ColumnID?) -> MatchMarker? { results.marker(for: column) }
}
