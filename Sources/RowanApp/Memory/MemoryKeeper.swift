import Records
import RowKitGtk

/// Stores how a window shows its file, soon after each change.
@MainActor
final class MemoryKeeper {
    private struct Note: Equatable {
        let file: FileLocation
        let table: String?
        let zoom: Int
        let state: ViewState
    }

    weak var screen: DocumentScreen?

    private let zoom: TextZoom
    private var stored: Note?
    private var timer: RepeatingTimer?

    init(zoom: TextZoom) {
        self.zoom = zoom
        timer = RepeatingTimer(every: 1000) { [weak self] in self?.store() }
    }

    func store() {
        guard let screen, !screen.table.isDestroyed, screen.file.version.stamp != nil else {
            return
        }
        let note = Note(
            file: screen.file.version.location, table: screen.file.document.format.table,
            zoom: zoom.percent, state: screen.viewState)
        guard note != stored else { return }
        stored = note
        FileMemory.queue.async {
            // A view that cannot be stored is not worth interrupting the user for.
            try? FileMemory.update(note.file) { memory in
                (memory.table, memory.zoom) = (note.table, note.zoom)
                memory.tables[note.table ?? ""] = StoredView(note.state)
            }
        }
    }
}
