import Documents
import RowanFiles
import RowanFormatKit
import RowanServers
import Translation

/// How a tab comes to show a server's tables.
@MainActor
package final class ServerConnector {
    private unowned let tab: TabModel
    private var keepingPassword: Job?

    init(tab: TabModel) { self.tab = tab }

    package func askToConnect(suggesting text: String = "") {
        let examples = tab.workspace.settings.formats.compactMap(\.addresses?.example)
        let question = TextQuestion(
            title: tr("Connect to a Server"), label: tr("Address"), text: text,
            button: tr("C_onnect"),
            hint: tr("Such as %s", examples.joined(separator: "\n" + tr("or") + " ")))
        tab.host?.ask(question) { [weak self] typed in
            guard let address = ServerAddress(String(typed.trimmed)) else {
                // What was typed may have a password in it, so it is not shown.
                let again = Notice.Action(tr("Connect…")) { $0.connector.askToConnect() }
                self?.tab.notices.post(
                    .opening,
                    tr("That is no server's address. One looks like %s.", examples.first ?? ""),
                    as: .error, actions: [again])
                return
            }
            self?.tab.choose(FileLocation(address))
        }
    }

    /// The password is kept in memory, and in the keyring only if the user says so and the server takes it.
    func askForPassword(
        to location: FileLocation, because reason: String, options: ReadOptions,
        start: StartingPoint
    ) {
        guard let address = location.address else { return }
        tab.host?.ask(
            PasswordQuestion(
                title: tr("Log In to “%s”", location.title), detail: "\(address.text)\n\(reason).")
        ) { [weak self] password, isKept in
            let login = address.with(password: password)
            self?.tab.opener.open(
                FileLocation(login), options: options, start: start,
                onSuccess: { [weak self] in
                    if isKept { self?.keepPassword(of: login) }
                })
        }
    }

    /// Says once for each connection where the work is done, and by whose rules.
    func introduceServer() {
        guard let session = tab.session, let rules = session.table.executor?.ownRules else {
            return
        }
        session.document.notices.post(
            .server,
            tr("The server filters, sorts and totals by its own rules.") + "\n" + rules + ".",
            as: .note,
            actions: session.document.isLocked ? [.unlock] : [])
    }

    private func keepPassword(of address: ServerAddress) {
        keepingPassword = Job { _ in
            try Keyring.storePassword(of: address)
        } onEnd: { [weak self] result in
            if case .failure(let error) = result {
                self?.tab.notices.report(error, as: .opening, tr("The password was not stored"))
            }
        }
    }
}

extension Notice.Action {
    @MainActor static var unlock: Notice.Action {
        Notice.Action(tr("Unlock for Editing")) { $0.session?.document.unlock() }
    }
}
