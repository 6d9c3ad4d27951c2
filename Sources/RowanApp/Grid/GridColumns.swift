import Records
import RowKitGtk

/// The table's columns: row numbers, then one for each of the document's.
@MainActor
enum GridColumns {
    /// How many columns come before the document's first.
    static let leadingCount = 1

    static func make(at places: [Int], of file: OpenDocument, marks: MatchMarks) -> [TableColumn<
        RecordID
    >] {
        let columns = file.table.columns
        let numbers = TableColumn<RecordID>("#", alignment: .right) {
            RowNumberRenderer(row: file.table.row(of: $0)).marked(if: file.isNew($0))
        }
        return [numbers]
            + places.map { index in
                let (number, type) = (file.table.columnNumbers[index], columns[index].type)
                let alignment: TextAlignment = [.integer, .decimal].contains(type) ? .right : .left
                return TableColumn(columns.title(at: index), alignment: alignment) { record in
                    let field = file.field(of: record, column: number) ?? Field("")
                    let text = TextRenderer(
                        field.placeholder ?? field.text, font: Font(isItalic: field.kind != .text),
                        alignment: field.text.isRightToLeft ? .right : alignment,
                        isSecondary: field.kind != .text)
                    let picture = type == .image ? file.picture(of: record, column: number) : nil
                    let content: any RowRenderer =
                        picture.map { ThumbnailRenderer(picture: $0, label: text) } ?? text
                    return marks.applied(to: content, column: number).marked(
                        if: file.isUnsaved(record, column: number))
                }
            }
    }
}
