import RowKit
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
            (type.isNumber || type == .duration) && type != .rating
            && formatter.column.foreignKey == nil
            && session.viewing.display(of: id)?.isDate != true && session.tab?.comparison == nil
        let alignment: TextAlignment = isNumber ? .right : .left
        let wraps = session.state.wrapsRows && !isNumber
        let marker = CellMarker(id, in: session)
        let isEditable = table.abilities.allows(.setCells)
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
                    labelled(
                        .picture(picture, size: Size(width: 20, height: 20), cornerRadius: 3),
                        wording.text)
                } else if let key = wording.key {
                    CellPart.text(wording.text).noting(key)
                } else if kind == nil,
                    let sign = sign(
                        for: wording, in: formatter.column, isEditable: isEditable,
                        tick: { session.cellCommands.tick(record, in: id, isOn: $0) })
                {
                    labelled(sign, wording.text)
                } else if wraps {
                    WrappedText(text)
                } else {
                    text
                }
            let marked = content.markingMatches(with: session.marker(for: id)).marked(
                with: kind == nil ? marker.marks(of: record) : nil
            ).shaded(
                if: kind != nil
            ).marked(
                if: table.isUnsaved(record, column: id)
            ).previewing(session.proposal?.cells?.change(of: record, column: id))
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

    /// Stars for a rating, a tick for a toggle or a swatch for a colour. Nil for a cell that does not fit such a type.
    private static func sign(
        for wording: CellFormatter.Wording, in column: Column, isEditable: Bool,
        tick: @escaping @MainActor (Bool) -> Void
    ) -> CellPart? {
        guard [.rating, .toggle, .colour].contains(column.type), !wording.isPlaceholder else {
            return nil
        }
        return switch column.value(of: wording.text) {
        case .rating(let stars)?: .stars(stars)
        case .toggle(let isOn)?: .checkBox("", isOn: isOn, onChange: isEditable ? tick : nil)
        case .colour(let rgb)?: .swatch(Colour(rgb))
        default:
            column.type == .toggle && wording.text.isEmpty && isEditable
                ? .checkBox("", isOn: false, onChange: tick) : nil
        }
    }

    /// The cell's own text stays beside its sign, since that is what the file holds and what a search finds.
    private static func labelled(_ sign: CellPart, _ text: String) -> CellPart {
        CellPart.hStack(spacing: 6) {
            sign.described(as: "")
            CellPart.text(text)
        }
    }
}
