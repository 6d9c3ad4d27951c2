import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Shows one record in full, with buttons for the one before and the one after. Its links lead on to others.
@MainActor
final class RecordPane: Coordinator {
    let detail: RecordScreen
    private let session: TableSession
    private var stepButtons: [Int: Button] = [:]

    init(session: TableSession, images: ImageCache) {
        self.session = session
        detail = RecordScreen(session: session, images: images)
        super.init(root: detail)
        connect(detail)
        detail.emptyMessage = tr("No Record Selected")
        for (distance, title, icon) in [
            (-1, tr("Previous Record (Alt+Page Up)"), "go-up-symbolic"),
            (1, tr("Next Record (Alt+Page Down)"), "go-down-symbolic"),
        ] {
            let button = Button(title, icon: icon) { session.pane.step(distance) }
            stepButtons[distance] = button
            detail.toolbar.add(button)
        }
        session.pane.changed.observe(by: self) { pane, isOtherRecord in
            guard !pane.isDestroyed else { return }
            if isOtherRecord { pane.setRoot(pane.detail) }
            pane.detail.presenter = pane.session.pane.presenter
        }
    }

    func updateButtons() {
        for (distance, button) in stepButtons { button.isEnabled = session.pane.canStep(distance) }
    }

    private func connect(_ screen: RecordScreen) {
        screen.onNavigate = { [weak self] destination in
            guard let self else { return }
            let next = RecordScreen(
                session: session, images: detail.table.images, link: destination as? LinkedRecord)
            next.presenter = destination as? RecordPresenter
            connect(next)
            push(next)
        }
    }
}
