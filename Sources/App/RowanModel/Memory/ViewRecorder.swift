import RowanFiles

/// Stores how a tab shows its file, soon after each change.
@MainActor
final class ViewRecorder {
    private struct Entry: Equatable {
        let file: FileLocation
        let table: String?
        let zoom: Int
        let view: RememberedView
    }

    private unowned let tab: TabModel
    private var stored: Entry?
    private var delay: Ticker?

    init(tab: TabModel) { self.tab = tab }

    func recordSoon() { delay = delay ?? Ticker(every: 1000) { [weak self] in self?.record() } }

    func record() {
        delay = nil
        // A table that its document has let go of no longer says anything about the file.
        guard let session = tab.session, let store = tab.workspace.viewStore,
            tab.subject.title == nil,
            session.document.version.stamp != nil,
            session.document.tables.contains(where: { $0 === session.openTable })
        else { return }
        let entry = Entry(
            file: session.document.version.location, table: session.openTable.name,
            zoom: tab.zoom.percent,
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
