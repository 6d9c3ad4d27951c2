import Records
import RowKit
import RowKitGtk

/// A document as the main thread sees it: a status that changes only between events, a data source
/// and cached cells.
@MainActor
final class OpenDocument {
    let document: Document
    let cells: CellCache
    let source: RecordsSource
    private(set) var status: DocumentStatus

    let images = ImageCache()

    var onStatusChange: (_ old: DocumentStatus) -> Void = { _ in }
    private var poll: RepeatingTimer?

    init(_ document: Document) {
        self.document = document
        status = document.status
        cells = CellCache(document: document)
        source = RecordsSource(count: status.rowCount)
        if status.isLoading { poll = RepeatingTimer(every: 50) { [weak self] in self?.refresh() } }
    }

    /// The picture that a cell names, by a path from the file's folder. An address is never fetched.
    func picture(named path: String) -> ImageSource? {
        guard !path.isEmpty, !path.contains("://") else { return nil }
        return .file(
            path.hasPrefix("/") ? path : document.location.folder.appending(path).description)
    }

    /// The first page needs no more rows, and comes sooner with the cores to itself.
    func pauseLoading(untilPainted widget: Widget) {
        document.setLoadingPaused(true)
        let resume = { [weak document] in _ = document?.setLoadingPaused(false) }
        widget.afterPaint(resume)
        // A window that opens out of sight is not painted.
        Task {
            try? await Task.sleep(for: .milliseconds(400))
            resume()
        }
    }

    private func refresh() {
        let old = status
        status = document.status
        if !status.isLoading { poll = nil }
        source.count = status.rowCount
        onStatusChange(old)
    }
}
