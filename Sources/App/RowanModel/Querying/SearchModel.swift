import RowKit
import RowanPlans
import RowanSteps
import Translation

/// What a session's search bar does: finding, stepping through the matches, and replacing.
@MainActor
package final class SearchModel {
    /// Why what has been typed cannot be searched for.
    package private(set) var problem: String?

    private unowned let session: TableSession
    /// What is in the bar, which the query has too unless it is not valid or was stopped.
    private var typed: Search?
    /// What is said in place of the count, until the next search or replacement.
    private var note: String?

    init(session: TableSession) { self.session = session }

    package var status: String {
        if let text = problem ?? note { return text }
        guard typed != nil else { return "" }
        let query = session.state.query
        guard typed == query.search else { return tr("The search was stopped") }
        return StatusLine.matches(
            session.shown.query == query ? session.shown.matchCount : nil,
            isFinal: !session.isQuerying && session.shown.isFullyFetched != false)
    }

    /// Nil ends the search.
    package func find(_ search: Search?) {
        typed = search
        note = nil
        do {
            try Query(search: search).check(against: session.table)
            problem = nil
            session.changeQuery { $0.search = search }
        } catch {
            problem = "\(error)"
        }
        session.changed.send()
    }

    /// Selects the next match, or with -1 the one before. It goes round to the other end.
    package func step(_ distance: Int) {
        let shown = session.shown
        guard shown.count > 0 else { return }
        let position = session.rows.cursorItem.flatMap(shown.position).map {
            ($0 + distance + shown.count) % shown.count
        }
        session.navigator.select(shown.record(at: position ?? 0), at: .nearest)
    }

    /// Replaces the matches in the selected rows, or `everywhere` in the rows that are shown.
    package func replace(with text: String, everywhere: Bool) {
        guard problem == nil, let search = typed else { return }
        var query = session.state.query
        query.search = search
        let all = everywhere ? query : session.navigator.unfinishedSelection
        let next =
            all == nil ? session.rows.cursorItem.flatMap { session.rows.item(1, after: $0) } : nil
        session.editor.perform { [cells = SelectedCells(in: session)] _ in
            let step = ReplaceText(search, with: text)
            var order = all.map { StepOrder(step, in: Scope($0)) } ?? cells.order(step)
            order.selection = next.map(RangeSet.init)
            return order
        } then: { session, title in
            session.search.note = title ?? tr("Nothing was replaced")
            title.map(session.editor.offerUndo)
            session.changed.send()
        }
    }
}
