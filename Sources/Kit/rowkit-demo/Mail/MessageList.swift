import RowKit
import RowKitGtk

/// The messages of one folder that match the search, fetched a page at a time.
final class MessageList: TableController<Paged<Message>> {
    private(set) lazy var searchField = SearchField { [weak self] in self?.search = $0 }

    var folder: Folder { didSet { showFolder() } }

    private let server: MailServer
    private var source: PagedDataSource<Message>?
    private var search = "" { didSet { source?.reload() } }

    init(server: MailServer) {
        self.server = server
        folder = server.folders[0]
        super.init(
            title: "",
            table: TableView(
                source: ListDataSource { $0.position }, rows: .paged(MessageRenderer.init)))
        emptyMessage = "No Messages"
        table.selectionMode = .multiple
        table.estimatedRowHeight = 70
        table.dragDelegate = DragHandler {
            DragContent(text: $0.compactMap(\.value?.subject).joined(separator: "\n"))
        }
        searchField.onSubmit = table.focus
        toolbar.add(searchField)
        showFolder()
    }

    func move(_ positions: RangeSet<Int>, to destination: Folder?) {
        server.move(positions, of: folder, matching: search, to: destination)
        source?.apply(Changeset(removed: positions))
    }

    private func showFolder() {
        let paged = PagedDataSource { [weak self, server, folder] positions in
            try await server.page(positions, of: folder, matching: self?.search ?? "")
        }
        paged.editor = EditHandler(delete: { [weak self] _ in self?.confirmDeleting() })
        source = paged
        title = folder.name
        table.clearSelection()
        table.dataSource = paged
    }

    private func confirmDeleting() {
        Alert.confirm(
            "Delete the Selected Messages?", detail: "They cannot be brought back.",
            button: "Delete", isDestructive: true, over: self
        ) { [weak self] in
            if let self { move(table.selection.positions, to: nil) }
        }
    }
}
