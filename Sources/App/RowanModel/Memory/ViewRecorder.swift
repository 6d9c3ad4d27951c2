import FileSupport

/// Stores how a window shows its file, soon after each change.
@MainActor
final class ViewRecorder {
    private struct Entry: Equatable {
        let file: FileLocation
        let table: String?
        let zoom: Int
        let view: RememberedView
    }

    private unowned let window: WindowModel
    private var stored: Entry?
    private var delay: Ticker?

    init(window: WindowModel) { self.window = window }

    func recordSoon() { delay = delay ?? Ticker(every: 1000) { [weak self] in self?.record() } }

    func record() {
        delay = nil
        // A table that its document has let go of no longer says anything about the file.
        guard let session = window.session, let store = window.workspace.viewStore,
            session.document.version.stamp != nil,
            session.document.tables.contains(where: { $0 === session.openTable })
        else { return }
        let entry = Entry(
            file: session.document.version.location, table: session.openTable.name,
            zoom: window.zoom.percent,
            view: session.rememberedView())
        guard entry != stored else { return }
        stored = entry
        store.update(entry.file) { memory in
            memory.table = entry.table
            memory.zoom = entry.zoom
            memory.tables[entry.table ?? ""] = StoredView(entry.view)
        }
    }
}
