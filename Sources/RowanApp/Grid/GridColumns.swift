import Records
import RowKitGtk

/// The table's columns: row numbers, then one for each of the document's.
@MainActor
enum GridColumns {
    /// How many columns come before the document's first.
    static let leadingCount = 1

    static func make(for file: OpenDocument) -> [TableColumn<RecordID>] {
        let columns = file.status.columns
        let numbers = TableColumn<RecordID>(
            "#", alignment: .right, renderer: RowNumberRenderer.init)
        return [numbers]
            + columns.indices.map { index in
                let alignment: TextAlignment =
                    [.integer, .decimal].contains(columns[index].type) ? .right : .left
                return TableColumn(columns.title(at: index), alignment: alignment) { record in
                    let field = file.cells.field(row: record.row, column: index) ?? Field("")
                    let text = TextRenderer(
                        field.placeholder ?? field.text, font: Font(isItalic: field.kind != .text),
                        alignment: alignment, isSecondary: field.kind != .text)
                    guard columns[index].type == .image,
                        let picture = file.picture(row: record.row, column: index)
                    else { return text }
                    return ThumbnailRenderer(picture: picture, label: text)
                }
            }
    }
}

extension [Column] {
    /// A column's name, or its number if it has none.
    func title(at index: Int) -> String {
        self[index].name.isEmpty ? "Column \(index + 1)" : self[index].name
    }
}

extension Field {
    /// What is shown in place of a field that is not text.
    var placeholder: String? {
        switch kind {
        case .text: nil
        case .null: "NULL"
        case .blob: pictureFormat.map { "\($0) picture" } ?? "Binary data"
        }
    }
}
