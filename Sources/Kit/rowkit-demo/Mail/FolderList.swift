import RowKit
import RowKitGtk

/// The outline of folders. Each can be renamed in place, and takes the messages that are dropped on it.
final class FolderList: TableController<Folder> {
    var onSelect: (Folder) -> Void = { _ in }
    var onDrop: (RangeSet<Int>, Folder) -> Void = { _, _ in }

    init(server: MailServer) {
        let source = OutlineDataSource<Folder> { $0?.children ?? server.folders }
        super.init(
            title: "Folders",
            table: TableView(source: source, rows: .registered(FolderRenderer.self)))
        table.selectionDelegate = SelectionHandler(allows: { !$0.isEmpty })
        table.typeSelect = .text(\.name)
        table.cellEditDelegate = CellEditHandler { folder, _ in
            .text(folder.name) { try server.rename(folder, to: $0) }
        }
        table.actionsDelegate = RowActionsHandler { [table] folder in
            [
                RowAction("Rename") { table.beginEditing(folder) },
                RowAction("Expand All", perform: source.expandAll),
            ]
        }
        table.dropDelegate = DropHandler(
            allows: { [table] drop, target in
                guard case .on(let folder) = target else { return false }
                return drop.items(of: Paged<Message>.self) != nil
                    && folder !== table.selection.first
            },
            perform: { [weak self] drop, target in
                guard case .on(let folder) = target,
                    let messages = drop.items(of: Paged<Message>.self)
                else { return }
                self?.onDrop(messages.positions, folder)
            })
    }

    override func didSelect(_ selection: Selection<Folder>) { selection.first.map(onSelect) }

    override func didDestroy() {
        super.didDestroy()
        onSelect = { _ in }
        onDrop = { _, _ in }
    }
}
