import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Shows what a tab without a file offers.
@MainActor
final class WelcomePage: Box {
    let list: TableView<WelcomeModel.Offer>

    private let source = SectionedDataSource<WelcomeModel.Offer>(
        id: { $0 }, sectionKey: { if case .recent = $0 { 0 } else { 1 } },
        title: { $0 == 0 ? tr("Recent Files and Connections") : tr("Try It on a Sample") })

    init(_ model: WelcomeModel, in tab: TabModel) {
        list = TableView(source: source, rows: .making(Self.renderer))
        super.init(.vertical, spacing: 18)
        align(horizontally: .centre)
        setMinimumSize(width: 560)
        setMargins(x: 18, y: 24)
        for part in [Self.heading(), Self.buttons(for: tab)] { add(part) }
        add(list, expands: true)
        list.applyStyle("box { border: 1px solid @borders }")
        list.setAccessibleName(tr("Recent Files and Samples"))
        list.selectionMode = .none
        list.activatesOnSingleClick = true
        list.selectionDelegate = SelectionHandler(onActivate: model.take)
        list.actionsDelegate = RowActionsHandler { offer in
            guard case .recent(let file) = offer else { return [] }
            return [
                RowAction(
                    file.address == nil
                        ? tr("Forget This File and Its View") : tr("Forget This Connection")
                ) { model.forget(file) }
            ]
        }
        model.changed.observe(by: self) { [unowned model] in $0.source.items = model.offers }
        model.load(listsRecentFiles: DesktopSettings.allowsRecentFiles)
    }

    override func focus() { list.focus() }

    private static func heading() -> Widget {
        let title = Label(tr("Welcome to Rowan"))
        title.applyStyle("label { font-size: 180%; font-weight: bold }")
        let hint = Label(
            tr(
                "Open or drop a CSV, workbook, JSON, SQLite or Parquet file of any size.\nClean, total, check and compare it. Only what you change is saved."
            ),
            fitting: .wrapped)
        return Box(.vertical, spacing: 6, [Icon(Product.identifier, size: 72), title, hint])
    }

    private static func buttons(for tab: TabModel) -> Widget {
        let open = Button(tr("Open a File…")) { tab.askToOpen(.open) }
        open.addStyleClass("suggested-action")
        let folder = Button(tr("Open a Folder…")) { tab.askToOpen(.openFolder) }
        let new = Button(tr("New Table")) { tab.choose(.untitled) }
        let connect = Button(tr("Connect…")) { tab.connector.askToConnect() }
        let buttons = Box(.horizontal, spacing: 8, [open, folder, connect, new])
        buttons.align(horizontally: .centre)
        return buttons
    }

    private static func renderer(for offer: WelcomeModel.Offer) -> any RowRenderer {
        switch offer {
        case .recent(let file): SubtitleRenderer(title: file.title, subtitle: file.folderTitle)
        case .sample(let sample): SubtitleRenderer(title: sample.title, subtitle: sample.detail)
        }

    }
}
