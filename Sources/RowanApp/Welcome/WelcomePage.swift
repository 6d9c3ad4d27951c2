import CGtkBridge
import Records
import RowKit
import RowKitGtk
import Translation

/// What a window without a file offers: Open, the recent files and the samples.
@MainActor
final class WelcomePage: Box {
    enum Offer: Hashable {
        case recent(FileLocation)
        case sample(Sample)
    }

    private nonisolated static let recentCount = 5

    var onChoose: (FileLocation) -> Void = { _ in }
    var onFailure: (String) -> Void = { _ in }
    let list: TableView<Offer>

    private let source = SectionedDataSource<Offer>(
        id: { $0 }, sectionKey: { if case .recent = $0 { 0 } else { 1 } },
        title: { $0 == 0 ? tr("Recent Files") : tr("Samples") })
    private let loader = DocumentLoader()

    init(showsRecentFiles: Bool, choose: @escaping (FileChooser.Purpose) -> Void) {
        list = TableView(source: source, rows: .making(Self.renderer))
        super.init(.vertical, spacing: 18)
        gtk_widget_set_halign(native, GTK_ALIGN_CENTER)
        gtk_widget_set_size_request(native, 560, -1)
        setMargins(x: 18, y: 24)

        let open = Button(tr("Open a File…")) { choose(.open) }
        open.addStyleClass("suggested-action")
        let buttons = Box(
            .horizontal, spacing: 8,
            [
                open, Button(tr("Open a Folder of Photos…")) { choose(.openFolder) },
                Button(tr("New Table")) { [weak self] in self?.onChoose(.untitled) },
            ])
        gtk_widget_set_halign(buttons.native, GTK_ALIGN_CENTER)
        for part in [Self.heading(), buttons] { add(part) }
        add(list, expands: true)

        list.applyStyle("box { border: 1px solid @borders }")
        list.setAccessibleName(tr("Recent Files and Samples"))
        (list.selectionMode, list.activatesOnSingleClick) = (.none, true)
        list.selectionDelegate = SelectionHandler(onActivate: { [weak self] in self?.take($0) })
        list.actionsDelegate = RowActionsHandler { [weak self] offer in
            guard case .recent(let file) = offer else { return [] }
            return [RowAction(tr("Forget This File and Its View")) { self?.forget(file) }]
        }
        let listsFiles = showsRecentFiles && DesktopSettings.allowsRecentFiles
        loader.load {
            (listsFiles
                ? FileMemory.queue.sync { FileMemory.recentFiles(limit: Self.recentCount) } : [])
                .map(Offer.recent) + Sample.installed.map(Offer.sample)
        } then: { [source] in
            source.items = (try? $0.get()) ?? []
        }
    }

    override func focus() { list.focus() }

    override func didDestroy() {
        (onChoose, onFailure) = ({ _ in }, { _ in })
    }

    private func take(_ offer: Offer) {
        loader.load {
            switch offer {
            case .recent(let file): file
            case .sample(let sample): try sample.copyForUser()
            }
        } then: { [weak self] result in
            // Opening destroys this page, which must first have done with the click.
            Task {
                do { self?.onChoose(try result.get()) } catch {
                    self?.onFailure(
                        tr(
                            "%s. A sample opens as a copy in “%s”, so make sure that this folder can be written.",
                            error, Sample.userFolder)
                    )
                }
            }
        }
    }

    private func forget(_ file: FileLocation) {
        FileMemory.queue.async { FileMemory.forget(file) }
        source.items.removeAll { $0 == .recent(file) }
    }

    private static func heading() -> Widget {
        let icon = Widget(gtk_image_new_from_icon_name(Product.identifier, GTK_ICON_SIZE_DIALOG))
        gtk_image_set_pixel_size(icon.object.pointer(), 96)
        let title = Label(tr("Welcome to Rowan"))
        title.applyStyle("label { font-size: 180%; font-weight: bold }")
        let hint = Label(
            tr("Open a CSV, JSON or SQLite file of any size, or drop one here."), fitting: .wrapped)
        return Box(.vertical, spacing: 6, [icon, title, hint])
    }

    private static func renderer(for offer: Offer) -> any RowRenderer {
        var row =
            switch offer {
            case .recent(let file): SubtitleRenderer(title: file.title, subtitle: file.folderTitle)
            case .sample(let sample): SubtitleRenderer(title: sample.title, subtitle: sample.detail)
            }
        row.showsInitial = true
        return row
    }
}
