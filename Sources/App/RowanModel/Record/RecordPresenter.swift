import Documents
import FoundationEssentials
import RowKit
import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Every field of one record, each as the kind of cell that its column's type calls for.
///
/// A long text is cut into pieces, and a record too big to lay out at once ends in a cell that leads
/// to the rest.
package struct RecordPresenter: Presenter {
    private static let cellsPerPage = 300
    private static let bytesPerPage = 24_000
    /// Pango's time to wrap a paragraph grows with the square of its length.
    private static let bytesPerPiece = 1500
    /// A line break costs as much to lay out as so many bytes.
    private static let bytesPerLine = 40
    private static let shortValue = 60

    /// Which record this is, in a table that can be edited.
    struct Origin {
        let record: RecordID
        let columns: [ColumnID]
        let set: @MainActor (_ text: String, _ column: ColumnID) -> Void
    }

    package var title: String
    let details: RecordDetails
    let table: OpenTable
    /// Opens the tabs that the record leads to.
    weak var tab: TabModel?
    var origin: Origin?
    var references: [Reference] = []
    /// The first field of this page, and how many of its bytes earlier pages showed.
    var start: (field: Int, offset: Int) = (0, 0)

    package var cells: [Cell] { page.cells }

    /// The cells as a tree, followed by the rows that refer to the record.
    package var items: [RecordItem] {
        let (cells, fields) = page
        var piece = 0
        var rows = cells.enumerated().map {
            number, cell -> (path: ArraySlice<String>, item: RecordItem) in
            guard number < fields.count, case let index = fields[number] else {
                return ([], RecordItem(id: "more", cell: cell))
            }
            piece = number > 0 && fields[number - 1] == index ? piece + 1 : 0
            var item = RecordItem(id: "\(index).\(piece)", cell: cell, target: target(at: index))
            if let nested = (cell.unmarkedValue as? BranchValue)?.whole {
                item = RecordItem(
                    nested, title: cell.title, id: item.id, cell: item.target, openTable: open)
                item = RecordItem(
                    id: item.id, cell: marked(item.cell, at: index), target: item.target,
                    children: item.children)
            }
            return (record.columns[index].keyPath.dropLast(), item)
        }
        for (number, index) in fields.enumerated().reversed()
        where fields.dropFirst(number + 1).first != index {
            guard let formula = details.formulas[index] else { continue }
            let cell = Cell(
                title: tr("Formula"),
                value: LeafValue(text: formula.shortened(to: 600), whole: formula))
            rows.insert(([], RecordItem(id: "\(index).formula", cell: cell)), at: number + 1)
        }
        return RecordItem.nesting(rows) + (start == (0, 0) ? referenceItems : [])
    }

    private var record: Record { details.record }

    private var referenceItems: [RecordItem] {
        references.enumerated().map { index, reference in
            let isAmbiguous = references.count { $0.table == reference.table } > 1
            let name =
                isAmbiguous
                ? tr("%s by %s", reference.table, reference.columns.joined(separator: ", "))
                : reference.table
            let link = CommandValue(text: "\(name) (\(reference.count.grouped))") { [weak tab] in
                tab?.offshoots.showRows(of: reference)
            }
            return RecordItem(
                id: "reference \(index)",
                cell: Cell(title: index == 0 ? tr("Related") : "", value: link))
        }
    }

    private func target(at index: Int) -> RecordItem.Target? {
        origin.flatMap {
            table.isEditable($0.columns[index])
                ? RecordItem.Target(record: $0.record, column: $0.columns[index]) : nil
        }
    }

    private func open(_ array: NestedValue, named name: String) {
        tab?.offshoots.showCopy(
            "\(name)  ·  \(title)",
            explanation: tr("This table is a copy of one cell. Edit that in the record pane")
        ) {
            try TableSource(text: array.text)
        }
    }

    private var page: (cells: [Cell], fields: [Int]) {
        var cells = [Cell]()
        var fields = [Int]()
        var room = Self.bytesPerPage
        var (index, offset) = start
        while index < record.fields.count, cells.count < Self.cellsPerPage, room > 0 {
            let field = record.fields[index]
            fields.append(index)
            if field.kind == .text, offset == 0, let nested = NestedValue(field.text) {
                cells.append(
                    Cell(title: name(at: index), value: BranchValue(text: "", whole: nested)))
                room -= field.text.utf8.count / 200
                index += 1
                continue
            }
            guard field.text.utf8.count > Self.bytesPerPiece, field.kind == .text else {
                cells.append(
                    marked(
                        linked(
                            controlCell(at: index) ?? typedCell(at: index) ?? plainCell(at: index),
                            at: index), at: index))
                room -= field.kind == .text ? Self.cost(of: field.text) : 0
                index += 1
                continue
            }
            let piece = Self.piece(of: field.text, from: offset)
            let cell = Cell(
                title: cells.isEmpty || offset == 0 ? name(at: index) : "",
                value: PieceValue(text: piece, whole: field.text))
            cells.append(marked(cell, at: index))
            room -= Self.cost(of: piece)
            offset += piece.utf8.count
            if offset == field.text.utf8.count {
                index = index + 1
                offset = 0
            }
        }
        guard index < record.fields.count else { return (cells, fields) }
        var rest = self
        rest.title = start == (0, 0) ? tr("%s, continued", title) : title
        rest.start = (index, offset)
        let more = Cell.subtitle(tr("More"), tr("Continues with %s", name(at: index)))?.leading {
            [rest] in
            rest
        }
        return (cells + [more].compactMap { $0 }, fields)
    }

    private func name(at index: Int) -> String {
        String((record.columns[index].keyPath.last ?? record.columns.title(at: index)).prefix(300))
    }

    private func plainCell(at index: Int) -> Cell {
        let field = record.fields[index]
        guard field.kind == .text, !field.text.isEmpty else {
            let size =
                field.kind == .blob ? ", " + (field.text.utf8.count / 2).counting(.bytes) : ""
            return Cell(
                title: name(at: index),
                value: PlaceholderValue(text: (field.placeholder ?? tr("Empty")) + size))
        }
        let isShort =
            field.text.utf8.count <= Self.shortValue && !field.text.contains(where: \.isNewline)
        return (isShort ? Cell.keyValue(name(at: index), field.text) : nil)
            ?? Cell(title: name(at: index), value: PieceValue(text: field.text, whole: field.text))
    }

    private func typedCell(at index: Int) -> Cell? {
        let name = name(at: index)
        let field = record.fields[index]
        let text = record.fields[index].text
        guard field.kind == .text else {
            return .image(name, table.picture(in: field), text: field.placeholder ?? "")
        }
        switch record.columns[index].value(of: text) {
        case .toggle(let isOn): return .toggle(name, isOn, text: text)
        case .rating(let stars): return .rating(name, stars, text: text)
        case .colour(let rgb): return .colour(name, Colour(rgb), text: text)
        case .date(let date):
            return .date(
                name, CalendarDate(year: date.year, month: date.month, day: date.day), text: text)
        case .link: return .link(name, URL(string: text), text: text)
        case .image: return .image(name, table.picture(in: field), text: text)
        case .number, .time, .duration, .nested, nil: return nil
        }
    }

    /// A toggle or stars that change the field when they are clicked.
    private func controlCell(at index: Int) -> Cell? {
        let column = record.columns[index]
        let text = record.fields[index].text
        guard let origin, case let id = origin.columns[index], table.isEditable(id)
        else { return nil }
        switch column.value(of: text) ?? (text.isEmpty && column.type == .rating ? .rating(0) : nil)
        {
        case .toggle(let isOn):
            return Cell(
                title: name(at: index),
                value: ToggleControl(isOn: isOn, text: text) {
                    origin.set(column.text(forToggle: $0, replacing: text), id)
                })
        case .rating(let stars):
            // A click on the rating that is there takes it away.
            return Cell(
                title: name(at: index),
                value: StarsControl(stars: stars, text: text) {
                    origin.set(
                        column.text(forStars: Double($0) == stars ? 0 : $0, replacing: text), id
                    )
                })
        default:
            return nil
        }
    }

    private func marked(_ cell: Cell, at index: Int) -> Cell {
        guard let origin, table.isUnsaved(origin.record, column: origin.columns[index]) else {
            return cell
        }
        var marked = cell
        marked.destination = nil
        marked.value = UnsavedValue(cell: marked)
        marked.destination = cell.destination
        return marked
    }

    /// A foreign key leads to its record.
    private func linked(_ cell: Cell, at index: Int) -> Cell {
        guard let key = record.columns[index].foreignKey, record.fields[index].kind != .null else {
            return cell
        }
        return Cell(
            title: cell.title,
            value: KeyLinkValue(
                text: cell.value.text,
                name: details.keyNames[index] ?? "\(key.table) \(cell.value.text)")
        )
        .leading { LinkedRecord(key: key, origin: record, table: table, tab: tab) }
    }

    private static func cost(of text: String) -> Int {
        text.utf8.count + text.utf8.count { $0 == 0x0A } * bytesPerLine
    }

    /// Ends after a line or a word if one is near, and never inside a character's encoding.
    private static func piece(of text: String, from offset: Int) -> String {
        let bytes = text.utf8
        let start = bytes.index(bytes.startIndex, offsetBy: offset)
        guard var end = bytes.index(start, offsetBy: bytesPerPiece, limitedBy: bytes.endIndex),
            end < bytes.endIndex
        else {
            return String(decoding: bytes[start...], as: UTF8.self)
        }
        let near = bytes[start..<end].suffix(bytesPerPiece / 2)
        if let gap = near.lastIndex(of: 0x0A) ?? near.lastIndex(of: 0x20) {
            end = bytes.index(after: gap)
        }
        while UTF8.isContinuation(bytes[end]) { end = bytes.index(before: end) }
        return String(decoding: bytes[start..<end], as: UTF8.self)
    }
}
