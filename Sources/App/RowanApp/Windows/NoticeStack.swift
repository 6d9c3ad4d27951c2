import GtkToolkit
import RowKitGtk
import RowanModel

/// A bar for each of a tab's notices.
@MainActor
final class NoticeStack: Box {
    /// A bar is hidden and not destroyed, since its own button may have withdrawn its notice.
    private(set) var bars: [Notice.ID: MessageBar] = [:]

    private let model: TabModel

    init(model: TabModel) {
        self.model = model
        super.init(.vertical)
    }

    override func focus() { focusFirstControl() }

    func update() {
        let notices = model.details.allNotices
        for (id, bar) in bars where !notices.contains(where: { $0.id == id }) {
            bar.isVisible = false
        }
        for notice in notices {
            let severity: MessageBar.Severity =
                switch notice.severity {
                case .note: .note
                case .warning: .warning
                case .error: .error
                }
            bar(for: notice.id).show(
                notice.summary, inFull: notice.text, as: severity,
                buttons: notice.actions.map(\.title))
        }
    }

    private func bar(for id: Notice.ID) -> MessageBar {
        if let bar = bars[id] { return bar }
        let bar = MessageBar { [model] in model.details.respond(to: id, withAction: $0) }
        bars[id] = bar
        add(bar)
        return bar
    }
}
