import RowKitGtk
import RowanModel
import Translation

/// The line under the records: what the file holds, where the cursor is, and any work under way.
@MainActor
final class StatusBar: Box {
    let summary = Label()
    let position = Label(fitting: .shortened)
    let activity = Label()

    private let progress = ProgressBar()
    private let work = Box(.horizontal, spacing: 8)
    private var task: RunningTask?

    init() {
        super.init(.horizontal, spacing: 18)
        setMargins(x: 10, y: 0)
        setMinimumSize(height: 28)
        let stop = Button(tr("Stop"), icon: "process-stop-symbolic") { [unowned self] in
            task?.stop()
        }
        stop.addStyleClass("flat")
        stop.applyStyle("button { padding: 0 4px; min-height: 20px; margin: 2px 0; }")
        progress.align(vertically: .centre)
        position.addStyleClass("dim-label")
        for part in [activity, progress, stop] { work.add(part) }
        add(summary)
        add(position, expands: true)
        add(work)
        work.isVisible = false
    }

    var showsProgress: Bool { work.isVisible }

    func show(_ next: RunningTask?) {
        task = next
        work.isVisible = next != nil
        guard let next else { return }
        if activity.text != next.title { progress.setAccessibleName(next.title) }
        activity.text = next.title
        progress.show(fraction: next.fraction)
    }

    override func didDestroy() { task = nil }
}
