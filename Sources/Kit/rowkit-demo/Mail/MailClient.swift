import RowKit
import RowKitGtk

/// Joins the three screens, none of which knows another.
final class MailClient: SplitView {
    let folders: FolderList
    let messages: MessageList
    let reader = MessageReader()

    init(server: MailServer = MailServer()) {
        folders = FolderList(server: server)
        messages = MessageList(server: server)
        let panes = SplitView(
            start: Coordinator(root: messages), end: Coordinator(root: reader), sidebar: .start,
            sidebarWidth: 340)
        super.init(
            start: Coordinator(root: folders), end: panes, sidebar: .start, sidebarWidth: 200)
        folders.table.select([messages.folder])
        folders.onSelect = { [messages] in messages.folder = $0 }
        folders.onDrop = messages.move
        // A message may be selected before it has come, and is displayed again when it does.
        let showSelected = { [messages, reader] in
            reader.show(messages.table.selection.first?.value)
        }
        messages.table.selectionDelegate = SelectionHandler(onChange: { _ in showSelected() })
        messages.table.displayDelegate = DisplayHandler(willDisplay: { [messages, reader] row in
            if row.position == messages.table.selection.first?.position, reader.title.isEmpty {
                showSelected()
            }
        })
        addConnectionButton(for: server)
    }

    private func addConnectionButton(for server: MailServer) {
        folders.toolbar.add(
            Button("Go Offline or Online", icon: "network-offline-symbolic") { [folders] in
                server.isOnline.toggle()
                folders.title = server.isOnline ? "Folders" : "Offline"
            })
    }
}
