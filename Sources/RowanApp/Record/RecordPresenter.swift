import FoundationEssentials
import Records
import RowKit

/// Every field of one record, each as the kind of cell that its column's type calls for.
///
/// A record too big to lay out at once ends in a cell that leads to the rest.
struct RecordPresenter: Presenter {
    private static let fieldsPerPage = 300
    private static let bytesPerPage = 24_000
    private static let shortValue = 60

    let record: RecordID
    let columns: [Column]
    let values: [String]
    let picture: (String) -> ImageSource?
    /// The first field of this page, and how many of its bytes earlier pages showed.
    var start: (field: Int, offset: Int) = (0, 0)

    var title: String { "Row \((record.row + 1).grouped)" + (start == (0, 0) ? "" : ", continued") }

    var cells: [Cell] {
        var (cells, room) = ([Cell](), Self.bytesPerPage)
        var (field, offset) = start
        while field < columns.count, cells.count < Self.fieldsPerPage, room > 0 {
            let value = field < values.count ? values[field] : ""
            let piece = Self.piece(of: value, from: offset, length: Self.bytesPerPage)
            let isWhole = piece.utf8.count == value.utf8.count
            cells.append(
                (isWhole ? typedCell(field: field, text: piece) : nil)
                    ?? plainCell(field: field, text: piece))
            room -= piece.utf8.count
            offset += piece.utf8.count
            if offset == value.utf8.count { (field, offset) = (field + 1, 0) }
        }
        guard field < columns.count else { return cells }
        var rest = self
        rest.start = (field, offset)
        return cells
            + [
                Cell.subtitle("More", "Continues with \(name(of: field))")?.leading { [rest] in rest
                }
            ].compactMap { $0 }
    }

    private func name(of field: Int) -> String { String(columns.title(at: field).prefix(300)) }

    private func plainCell(field: Int, text: String) -> Cell {
        let isShort = text.utf8.count <= Self.shortValue && !text.contains(where: \.isNewline)
        return (isShort ? Cell.keyValue : Cell.text)(name(of: field), text)
            ?? Cell(title: name(of: field), value: EmptyValue())
    }

    private func typedCell(field: Int, text: String) -> Cell? {
        let name = name(of: field)
        switch columns[field].value(of: text) {
        case .toggle(let isOn): return .toggle(name, isOn, text: text)
        case .rating(let stars): return .rating(name, stars, text: text)
        case .colour(let rgb): return .colour(name, Colour(rgb), text: text)
        case .date(let date):
            return .date(
                name, CalendarDate(year: date.year, month: date.month, day: date.day), text: text)
        case .link: return .link(name, URL(string: text), text: text)
        case .image: return .image(name, picture(text), text: text)
        case .number, .nested, nil: return nil
        }
    }

    /// Up to `length` bytes, not ending inside a character's encoding.
    private static func piece(of text: String, from offset: Int, length: Int) -> String {
        let bytes = text.utf8
        guard bytes.count > length else { return text }
        let start = bytes.index(bytes.startIndex, offsetBy: offset)
        var end = bytes.index(start, offsetBy: length, limitedBy: bytes.endIndex) ?? bytes.endIndex
        while end < bytes.endIndex, UTF8.isContinuation(bytes[end]) {
            end = bytes.index(before: end)
        }
        return String(decoding: bytes[start..<end], as: UTF8.self)
    }
}
