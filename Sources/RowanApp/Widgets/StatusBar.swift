import CGtkBridge
import RowKitGtk
import Translation

/// The line under the records: what the file holds, where the cursor is, and any work under way.
@MainActor
package final class StatusBar: Box {
    let summary = Label()
    let position = Label(fitting: .shortened)
    private let progress = Widget(gtk_progress_bar_new())
    private let activity = Label()
    private let work = Box(.horizontal, spacing: 8)
    private var activities:
        [(title: String, label: String, fraction: Double, yieldsToEscape: Bool, cancel: () -> Void)] =
            []

    init() {
        super.init(.horizontal, spacing: 18)
        setMargins(x: 10, y: 0)
        gtk_widget_set_size_request(native, -1, 28)
        let stop = Button(tr("Stop"), icon: "process-stop-symbolic") { [unowned self] in
            activities.last?.cancel()
        }
        stop.addStyleClass("flat")
        stop.applyStyle("button { padding: 0 4px; min-height: 20px; margin: 2px 0; }")
        gtk_widget_set_focus_on_click(stop.native, 0)
        gtk_widget_set_valign(progress.native, GTK_ALIGN_CENTER)
        position.addStyleClass("dim-label")
        for part in [activity, progress, stop] { work.add(part) }
        add(summary)
        add(position, expands: true)
        add(work)
        work.isVisible = false
    }

    package var showsProgress: Bool { work.isVisible }

    /// Of several pieces of work, the one that began last is shown.
    func showProgress(
        _ title: String, label: String? = nil, fraction: Double, yieldsToEscape: Bool = true,
        cancel: @escaping () -> Void
    ) {
        let index = activities.firstIndex { $0.title == title }
        activities.replaceSubrange(
            index.map { $0..<$0 + 1 } ?? activities.count..<activities.count,
            with: [(title, label ?? title, fraction, yieldsToEscape, cancel)])
        showLatest()
    }

    /// Stops the latest work that Escape may stop, and returns whether there was any.
    func escape() -> Bool {
        activities.last(where: \.yieldsToEscape)?.cancel() != nil
    }

    func hideProgress(_ title: String) {
        activities.removeAll { $0.title == title }
        showLatest()
    }

    package override func didDestroy() {
        activities = []
    }

    private func showLatest() {
        guard !isDestroyed else { return }
        work.isVisible = !activities.isEmpty
        guard let latest = activities.last else { return }
        activity.text = latest.label
        progress.setAccessibleName(latest.label)
        gtk_progress_bar_set_fraction(progress.object.pointer(), latest.fraction)
    }
}
