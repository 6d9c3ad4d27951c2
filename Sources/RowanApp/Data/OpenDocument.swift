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

    /// The picture that a whole field holds, or names by a path from the file's folder. An address is
    /// never fetched.
    func picture(in field: Field) -> ImageSource? {
        guard field.kind != .blob else {
            return field.pictureFormat == nil
                ? nil : ImageSource(key: "blob \(field.text.hashValue)") { field.blobBytes }
        }
        guard !field.text.isEmpty, !field.text.contains("://") else { return nil }
        return .file(
            field.text.hasPrefix("/")
                ? field.text : document.baseFolder.appending(field.text).description)
    }

    /// The same for a cell, of whose blob the cache has only the start.
    func picture(row: Int, column: Int) -> ImageSource? {
        guard let field = cells.field(row: row, column: column) else { return nil }
        guard field.pictureFormat != nil else { return picture(in: field) }
        return ImageSource(key: "cell \(row) \(column)") { [document] in
            try? document.batch(containing: row).field(row: row, column: column).blobBytes
        }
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
