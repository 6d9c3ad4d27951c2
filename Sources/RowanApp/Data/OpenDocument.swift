import Records
import RowKit
import RowKitGtk
import Translation

/// A document as the main thread sees it: its edits, a status that changes only between events, and
/// cached cells.
@MainActor
final class OpenDocument {
    private(set) var document: Document
    let cells: CellCache
    let images = ImageCache()
    let isReadOnly: Bool
    private(set) var status: DocumentStatus
    private(set) var history = EditHistory()
    private(set) var table: EditedTable
    /// Where the document is saved, which Save As changes.
    var version: FileVersion

    /// Goes up with each change to the history.
    private(set) var revision = 0

    var onStatusChange: (_ old: DocumentStatus) -> Void = { _ in }
    /// Called after each edit, undo and save.
    var onEdit: (_ old: EditedTable) -> Void = { _ in }
    private var poll: RepeatingTimer?

    init(_ document: Document, isReadOnly: Bool = false) {
        (self.document, self.isReadOnly) = (document, isReadOnly)
        status = document.status
        table = EditedTable(document, status: status)
        version = FileVersion(of: document)
        cells = CellCache(document: document)
        if status.isLoading { poll = RepeatingTimer(every: 50) { [weak self] in self?.refresh() } }
    }

    var abilities: EditAbilities {
        isReadOnly
            ? .readOnly(because: tr("The file was opened with --read-only")) : document.abilities
    }

    func isEditable(column: Int) -> Bool { (try? abilities.requireEditable(column: column)) != nil }

    func adopt(_ next: EditHistory) {
        // The edit may have waited for rows that have not been heard of here.
        if status.isLoading { refresh() }
        revision += 1
        let old = table
        (history, table) = (next, EditedTable(document, edits: next.current, status: status))
        onEdit(old)
    }

    func adopt(_ reread: Rereading) {
        (document, status, poll) = (reread.table.document, reread.status, nil)
        (history, version) = (reread.history ?? history, FileVersion(of: document))
        table = EditedTable(document, edits: history.current, status: status)
        revision += 1
        cells.start(over: document)
    }

    /// Nil until the record has been read. A long text from the file is cut short.
    func field(of record: RecordID, column: Int) -> Field? {
        if let edited = table.edits.value(of: record, column: column) { return edited }
        guard let row = record.storedRow else { return Field("") }
        return cells.field(row: row, column: column)
    }

    func isUnsaved(_ record: RecordID, column: Int) -> Bool {
        history.hasUnsavedChanges
            && history.current.value(of: record, column: column)
                != history.saved.value(of: record, column: column)
    }

    func isNew(_ record: RecordID) -> Bool {
        history.hasUnsavedChanges && history.saved.rows.position(of: record.number) == nil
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
    func picture(of record: RecordID, column: Int) -> ImageSource? {
        guard let field = field(of: record, column: column) else { return nil }
        guard field.pictureFormat != nil, let row = record.storedRow,
            table.edits.value(of: record, column: column) == nil
        else { return picture(in: field) }
        return ImageSource(key: "cell \(row) \(column) \(document.stamp?.text ?? "")") {
            [document] in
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
        table = EditedTable(document, edits: history.current, status: status)
        if !status.isLoading {
            poll = nil
            // The whole file may have shown that it has to be read another way than its start.
            cells.start(over: document)
        }
        onStatusChange(old)
    }
}
