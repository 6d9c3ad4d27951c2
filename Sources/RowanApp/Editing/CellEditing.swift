import Records
import Translation

/// Opens an editor on one field at a time, in the table or in the record pane, and makes an edit of
/// what it ends with.
@MainActor
final class CellEditing {
    private(set) var editor: CellEditor?
    private let file: OpenDocument
    private let queue: EditQueue

    init(file: OpenDocument, queue: EditQueue) {
        (self.file, self.queue) = (file, queue)
    }

    /// `show` puts the editor in its place, and `didEnd` hears how the user left it.
    func begin(
        _ record: RecordID, column number: Int, show: @escaping (CellEditor) -> Void,
        didEnd: @escaping (CellEditor.Exit) -> Void
    ) {
        finish()
        guard let index = file.table.index(ofColumn: number) else { return }
        let (table, column) = (file.table, file.table.columns[index])
        let open: @MainActor (Result<Field, any Error>) -> Void = { [weak self] result in
            guard let self, editor == nil, file.table.row(of: record) != nil else { return }
            queue.explainRefusal {
                try file.abilities.requireEditable(column: number)
                let old = try Self.editableText(of: result.get())
                let editor = CellEditor(old, in: column, name: table.columns.shortTitle(at: index))
                { [weak self] text, exit in
                    self?.editor = nil
                    if let text { self?.queue.set(Field(text), column: number, of: record) }
                    didEnd(exit)
                }
                editor.input.content.onRefusal = { [queue] in
                    queue.explainRefusal { throw Self.tooLong }
                }
                self.editor = editor
                show(editor)
                editor.focus()
            }
        }
        if let cached = file.field(of: record, column: number),
            cached.text.utf8.count < CellCache.cellLimit
        {
            return open(.success(cached))
        }
        BriefWait.run(milliseconds: 80, { try table.read(record).fields[index] }, late: open).map(
            open)
    }

    /// Keeps what has been typed.
    func finish() { editor?.end(.accept) }

    private static var tooLong: RecordsError {
        .refused(
            tr(
                "A cell of more than %s can be replaced by pasting, but not edited",
                FoldedText.longest.counting(.bytes)))
    }

    private static func editableText(of field: Field) throws -> String {
        guard field.kind != .blob else {
            throw RecordsError.refused(tr("Binary data cannot be edited as text"))
        }
        guard field.text.utf8.count <= FoldedText.longest else { throw tooLong }
        return field.text
    }
}
