import RowKitGtk
import RowanModel
import RowanTables

/// The columns of the table mode: row numbers, and then one for each column that the session shows.
@MainActor
enum GridColumns {
    static func make(for session: TableSession) -> [TableColumn<RecordID>] {
        let table = session.openTable
        let numbers = TableColumn<RecordID>("#", alignment: .right) {
            [weak session] in
            RowNumberRenderer(
                row: session?.navigator.rowNumber(of: $0), kind: table.table.nonRecords.kind(of: $0)
            ).marked(if: table.isNew($0))
        }
        return [numbers] + session.layout.shown.compactMap { column(for: $0, in: session) }
    }

    private static func column(for id: ColumnID, in session: TableSession) -> TableColumn<RecordID>?
    {
        let table = session.openTable
        guard let place = table.table.place(of: id), let formatter = CellFormatter(id, in: session)
        else { return nil }
        let type = formatter.column.type
        let isNumber =
            (type.isNumber || type == .duration) && formatter.column.foreignKey == nil
            && session.viewing.display(of: id)?.isDate != true && session.tab?.comparison == nil
        let alignment: TextAlignment = isNumber ? .right : .left
        let wraps = session.state.wrapsRows && !isNumber
        var column = TableColumn<RecordID>(
            table.table.columns.title(at: place), alignment: alignment
        ) { record in
            let wording = formatter.wording(of: record)
            let kind = table.table.nonRecords.kind(of: record)
            let text = TextRenderer(
                wording.text,
                font: Font(
                    isBold: kind == .total, isItalic: wording.isPlaceholder || kind == .note),
                alignment: wording.text.isRightToLeft ? .right : alignment,
                isSecondary: wording.isPlaceholder || kind == .note || kind == .repeatedHeader)
            let content: any RowRenderer =
                if type == .image, let picture = table.picture(of: record, column: id) {
                    ThumbnailRenderer(picture: picture, label: text)
                } else if let key = wording.key {
                    TrailingText(text, key)
                } else if wraps {
                    WrappedText(text)
                } else {
                    text
                }
            let marked = content.markingMatches(with: session.marker(for: id)).shaded(
                if: kind != nil
            ).marked(
                if: table.isUnsaved(record, column: id))
            if let comparison = session.tab?.comparison {
                return marked.marking(
                    comparison.kind(of: record), text: wording.text, isFirstColumn: place == 0)
            }
            return session.tab?.pivot?.grandTotal(in: id).map {
                RoomForTotal(content: marked, total: $0)
            } ?? marked
        }
        column.detail = session.wording.typeTitle(of: id)
        return column
    }
}
