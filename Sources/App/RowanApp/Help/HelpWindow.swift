import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Shows the manual: the list of its pages, and one of them.
@MainActor
final class HelpWindow: Window {
    let manual = Manual()
    private let source = ListDataSource<ManualPage>(id: \.name)
    private let list: TableView<ManualPage>
    private let stage = Box(.vertical)
    private var page: Widget?

    init(in application: Application) {
        list = TableView(source: source, rows: .making { TextRenderer($0.title) })
        super.init(
            application: application, title: tr("Rowan Help"), width: 980, height: 700,
            content: SplitView(start: list, end: stage, sidebar: .start, sidebarWidth: 200))
        list.setAccessibleName(tr("Pages"))
        list.selectionDelegate = SelectionHandler(
            allows: { !$0.isEmpty }, onChange: { [manual] in $0.first.map { manual.open($0.name) } }
        )
        for key in ["Escape", "<Control>w"] { addShortcut(key) { [weak self] in self?.close() } }
        manual.changed.observe(by: self) { $0.update() }
        manual.load()
    }

    private func update() {
        guard !isDestroyed else { return }
        if source.items.isEmpty { source.items = manual.pages }
        if let old = page {
            old.isVisible = false
            // One of its links may have been clicked just now.
            Task { old.destroy() }
        }
        let next: Widget =
            manual.current.map(makeFrame)
            ?? StatusPage(
                tr("The Manual Is Missing"), detail: manual.problem, icon: "dialog-warning-symbolic"
            )
        page = next
        stage.add(next, expands: true)
        if let current = manual.current, list.selection.first?.name != current.name {
            list.select([current])
        }
    }

    private func makeFrame(for page: ManualPage) -> Widget {
        let view = ManualPageView(page, manual: manual)
        let frame = ScrolledFrame(.vertical, view)
        // The heading has its place only once the page has been laid out.
        afterPaint { [weak frame] in
            guard let frame, !frame.isDestroyed, let target = view.target else { return }
            frame.scroll(toHeight: target.origin(in: view).y - 18)
        }
        return frame
    }
}
