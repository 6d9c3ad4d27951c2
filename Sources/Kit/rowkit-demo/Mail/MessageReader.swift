import RowKit
import RowKitGtk

/// A message's text, over a grid of its attachments. Files that are dropped there join them.
final class MessageReader: Screen {
    let attachments: TableView<String>

    private let names = ListDataSource<String> { $0 }
    private let paragraphs = ListDataSource<String> { $0 }

    init() {
        attachments = TableView(
            source: names, tiles: .making { TileRenderer(title: $0, picture: Photo().image) },
            size: Size(width: 110, height: 84))
        super.init(title: "")
        attachments.setAccessibleName("Attachments")
        attachments.selectionMode = .multiple
        attachments.dropDelegate = DropHandler(
            allows: { drop, target in if case .table = target { drop.hasFiles } else { false } },
            perform: { [names] drop, _ in names.items += drop.files.map(\.lastPathComponent) })
        let body = TableView(source: paragraphs, rows: .making { ParagraphRenderer(text: $0) })
        body.selectionMode = .none
        add(body, expands: true)
        add(attachments, expands: true)
    }

    func show(_ message: Message?) {
        title = message?.subject ?? ""
        paragraphs.items = message.map { [$0.body] } ?? []
        names.items = message?.attachments ?? []
    }
}
