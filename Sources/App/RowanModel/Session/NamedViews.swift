import RowanPlans
import RowanSupport
import Translation

/// Keeps the filters, the order and the columns under a name, and comes back to them.
@MainActor
package struct NamedViews {
    let session: TableSession

    package var names: [String] { session.state.namedViews.map(\.name) }

    /// The name of the one that is shown, if any is.
    package var current: String? {
        session.state.namedViews.first { $0 == view(named: $0.name) }?.name
    }

    package func askForName() {
        let question = TextQuestion(
            title: tr("Name This View"), label: tr("Name"), text: current ?? "",
            button: tr("_Keep"), hint: tr("It keeps the filters, the order and the columns."))
        session.tab?.host?.ask(question) { [weak session] in session?.views.keep(as: $0) }
    }

    /// It takes the place of any of that name.
    func keep(as typed: String) {
        guard let name = String(typed.trimmed).nonEmpty else { return }
        let new = view(named: name)
        session.change { $0.namedViews = $0.namedViews.filter { $0.name != name } + [new] }
    }

    package func show(_ name: String) {
        guard let view = session.state.namedViews.first(where: { $0.name == name }) else { return }
        session.change { state in
            state.query = view.rows.fitted(to: session.table)
            state.mode = view.mode.flatMap(ViewMode.init) ?? .table
            state.adoptGroupOfQuery()
        }
    }

    package func forget(_ name: String) {
        session.change { $0.namedViews.removeAll { $0.name == name } }
    }

    private func view(named name: String) -> NamedView {
        var rows = session.state.query
        rows.records = nil
        rows.search = nil
        return NamedView(name, rows: rows, mode: session.mode.rawValue)
    }
}
