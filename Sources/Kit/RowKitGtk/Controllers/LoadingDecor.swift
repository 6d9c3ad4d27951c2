import RowKit
import Translation

/// What surrounds a controller's table: a strip above it during a refresh or after one has failed,
/// and a page over it while it has no rows. The table stays in place, and so keeps the keyboard.
@MainActor
final class LoadingDecor: Box {
    var onRetry: () -> Void = {}
    var onNewPage: (Widget) -> Void = { _ in }
    private(set) var shown: (content: Loader.Content, emptyMessage: String)?
    private let table: Widget
    private let overlay: Overlay
    private let strip = Box(.horizontal, spacing: 8)
    private let spinner = Spinner(size: 16)
    private let note = Label(fitting: .shortened)
    private var page: StatusPage?

    init(around table: Widget) {
        self.table = table
        overlay = Overlay(over: table)
        super.init(.vertical)
        strip.setMargins(x: 10, y: 6)
        strip.add(spinner)
        strip.add(note, expands: true)
        strip.isVisible = false
        add(strip)
        add(overlay, expands: true)
    }

    override func focus() {
        table.focus()
    }

    func show(_ content: Loader.Content, emptyMessage: String) {
        guard shown?.content != content || shown?.emptyMessage != emptyMessage else { return }
        shown = (content, emptyMessage)
        page?.destroy()
        page = makePage(for: content, emptyMessage: emptyMessage)
        if let page {
            overlay.add(page)
            overlay.letPointerThrough(page)
            onNewPage(page)
        }
        guard case .rows(let isRefreshing, let problem) = content else {
            strip.isVisible = false
            return
        }
        note.text = problem.map { tr("Could not refresh: %s", $0) } ?? tr("Refreshing…")
        spinner.isVisible = isRefreshing
        strip.isVisible = isRefreshing || problem != nil
    }

    private func makePage(for content: Loader.Content, emptyMessage: String) -> StatusPage? {
        switch content {
        case .rows: return nil
        case .loading: return StatusPage(tr("Loading…"), icon: nil)
        case .empty: return StatusPage(emptyMessage, icon: "view-list-symbolic")
        case .failure(let message):
            let retry = Button(tr("Try Again")) { [weak self] in
                self?.focus()
                self?.onRetry()
            }
            return StatusPage(
                tr("Could Not Load"), detail: message, icon: "dialog-error-symbolic", button: retry)
        }
    }
}
