import CGtkBridge
import RowKitGtk

/// The line under the records: what the file holds, where the cursor is, and any work under way.
@MainActor
package final class StatusBar: Box {
    package let summary: Label = Label()
    package let position: Label = Label(fitting: .shortened)
    private let progress = Widget(gtk_progress_bar_new())
    private let activity = Label()
    private let work = Box(.horizontal, spacing: 8)
    private var cancel: () -> Void = {}

    init() {
        super.init(.horizontal, spacing: 18)
        setMargins(x: 10, y: 0)
        gtk_widget_set_size_request(native, -1, 28)
        let stop = Button("Stop", icon: "process-stop-symbolic") { [unowned self] in cancel() }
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

    func showProgress(_ title: String, fraction: Double, cancel: @escaping () -> Void) {
        activity.text = title
        progress.setAccessibleName(title)
        gtk_progress_bar_set_fraction(progress.object.pointer(), fraction)
        self.cancel = cancel
        work.isVisible = true
    }

    func hideProgress() {
        cancel = {}
        work.isVisible = false
    }

    package override func didDestroy() {
        cancel = {}
    }
}
