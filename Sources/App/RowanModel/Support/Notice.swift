import RowanSupport
import RowanTables

/// A message that stays above the rows until it is withdrawn, or the user deals with it.
package struct Notice {
    /// What a notice is about. A newer notice replaces the older one with its identity.
    package enum ID: Hashable, Sendable {
        case opening, recovery, conflict, saving, journal, exporting, copying
        case reading, cells, record, link, editing, query, caveats, totals, pivot, sections, sql,
            comparing, server, subtotals, layout, untrueTotals, rules, following, steps, files,
            results
    }

    package enum Severity: Sendable {
        case note, warning, error
    }

    package struct Action {
        package let title: String
        /// Whether the notice has done its job once this is taken.
        let withdraws: Bool
        /// It is given the tab in which the user chose it.
        let perform: @MainActor (TabModel) -> Void

        init(
            _ title: String, withdraws: Bool = true,
            perform: @escaping @MainActor (TabModel) -> Void
        ) {
            self.title = title
            self.withdraws = withdraws
            self.perform = perform
        }
    }

    package let id: ID
    package let text: String
    package let severity: Severity
    package let actions: [Action]

    /// What is shown until the user asks for more. A doubt has to be seen, so a warning keeps a few lines.
    package var summary: String {
        text.split(separator: "\n").prefix(severity == .note ? 1 : 3).joined(separator: "\n")
    }
}

/// The notices of one tab, document or session.
@MainActor
final class NoticeBoard {
    let changed = Event<Void>()

    private(set) var notices: [Notice] = []

    subscript(id: Notice.ID) -> Notice? { notices.first { $0.id == id } }

    func post(
        _ id: Notice.ID, _ text: String, as severity: Notice.Severity, actions: [Notice.Action] = []
    ) {
        notices.removeAll { $0.id == id }
        let lines = text.split(separator: "\n", maxSplits: 11).map {
            String($0).shortened(to: 1000)
        }
        notices.append(
            Notice(
                id: id, text: lines.joined(separator: "\n"), severity: severity, actions: actions))
        changed.send()
    }

    /// A line for each finding, if there are any. Only a note is folded to its first, so any doubt among them makes it a warning.
    func post(_ id: Notice.ID, findings: [Finding], actions: [Notice.Action] = []) {
        guard !findings.isEmpty else { return }
        post(
            id, findings.sentences, as: findings.allSatisfy(\.isNote) ? .note : .warning,
            actions: actions)
    }

    /// Says what failed and why, unless the user stopped it.
    func report(
        _ error: any Error, as id: Notice.ID, _ outcome: String, actions: [Notice.Action] = []
    ) {
        if !error.isCancellation { post(id, "\(outcome). \(error).", as: .error, actions: actions) }
    }

    func withdraw(_ id: Notice.ID) {
        guard self[id] != nil else { return }
        notices.removeAll { $0.id == id }
        changed.send()
    }
}

extension Error {
    var isCancellation: Bool { self as? DataError == .cancelled }
}
