import RowKitGtk
import RowanModel
import TableCore

/// The columns of the table mode: row numbers, and then one for each column that the session shows.
@MainActor
enum GridColumns {
    static func make(for session: TableSession) -> [TableColumn<RecordID>] {
        let table = session.openTable
        let numbers = TableColumn<RecordID>("#", alignment: .right) {
            RowNumberRenderer(row: table.table.row(of: $0)).marked(if: table.isNew($0))
        }
        return [numbers] + session.layout.shown.compactMap { column(for: $0, in: session) }
    }

    private static func column(for id: ColumnID, in session: TableSession) -> TableColumn<RecordID>?
    {
        let table = session.openTable
        guard let place = table.table.place(of: id) else { return nil }
        let type = table.table.columns[place].type
        let alignment: TextAlignment = type == .integer || type == .decimal ? .right : .left
        return TableColumn(table.table.columns.title(at: place), alignment: alignment) { record in
            let field = table.field(of: record, column: id) ?? Field("")
            let text = TextRenderer(
                field.placeholder ?? field.text, font: Font(isItalic: field.kind != .text),
                alignment: field.text.isRightToLeft ? .right : alignment,
                isSecondary: field.kind != .text)
            let picture = type == .image ? table.picture(of: record, column: id) : nil
            let content: any RowRenderer =
                picture.map { ThumbnailRenderer(picture: $0, label: text) } ?? text
            return content.markingMatches(with: session.marker(for: id)).marked(
                if: table.isUnsaved(record, column: id))
        }
    }
}
