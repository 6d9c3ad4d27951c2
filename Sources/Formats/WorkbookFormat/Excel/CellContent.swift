import RowanSupport
import RowanTables
import Translation

/// What a cell's text is stored as in a worksheet.
enum CellContent: Equatable {
    case text
    case number(String, places: Int, isPercent: Bool)
    case moment(Double, NumberFormat.Kind)
    case boolean(Bool)
    case error(String)

    private static let errors: Set<String> = [
        "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A",
    ]
    private static let valueReadings = [ColumnType.decimal, .datetime, .time, .toggle].map {
        let column = Column(name: "", type: $0)
        return (column: column, reader: CellReader(column))
    }

    /// It is text unless it fits the column's type, and a workbook can hold all that it says. What looks like a code, such
    /// as 12E3, is a number if its source says that it `isNumber`.
    init(
        _ cell: UnsafeBufferPointer<UInt8>, in column: Column, reader: CellReader,
        dates: DateSystem, isNumber: Bool = false
    ) {
        let marked =
            isNumber && cell.isCodeLikeExponent
            ? NumberParser.parse(cell, hasDecimalComma: false) : nil
        if let number = marked ?? reader.number(in: cell) {
            self = Self.content(of: number, in: cell) ?? .text
        } else if let date = reader.date(in: cell), let serial = dates.serial(of: date) {
            self = .moment(serial, date.nanoseconds == nil ? .date : .dateTime)
        } else if column.type == .time,
            let serial = TimeParser.parse(cell).flatMap(DateSystem.serial(ofTime:))
        {
            self = .moment(serial, .time)
        } else if column.type.isClock,
            let serial = DurationParser.parse(cell).flatMap(DateSystem.serial(ofSeconds:))
        {
            self = .moment(serial, .duration)
        } else if column.type == .toggle, let isOn = ColumnType.toggle(cell) {
            // "Yes" would come back as TRUE, so it stays as it is.
            let isWord = cell.lazy.map(\.lowercased).elementsEqual(String(isOn).utf8)
            self =
                isWord
                ? .boolean(isOn)
                : cell.count == 1 && cell[0].isDigit
                    ? .number(isOn ? "1" : "0", places: 0, isPercent: false) : .text
        } else {
            self = .text
        }
    }

    /// For a cell that was no text in the sheet that it comes from, whatever its column holds besides.
    init(sheetValue cell: UnsafeBufferPointer<UInt8>, dates: DateSystem) {
        let text = String(decoding: cell, as: UTF8.self)
        let content = Self.valueReadings.lazy.map {
            CellContent(cell, in: $0.column, reader: $0.reader, dates: dates)
        }.first { $0 != .text }
        if let content {
            self = content
        } else if cell.isShortestDouble {
            self = .number(text, places: 0, isPercent: false)
        } else {
            self = Self.errors.contains(text) ? .error(text) : .text
        }
    }

    /// The attribute that tells its type, if it needs one.
    var typeName: String? {
        switch self {
        case .text: "inlineStr"
        case .boolean: "b"
        case .error: "e"
        case .number, .moment: nil
        }
    }

    /// Appends what goes inside the cell's element. A text is always inline, so that no shared one is touched and
    /// none is ever taken for a formula.
    func write(_ cell: UnsafeBufferPointer<UInt8>, prefix: String, to sink: inout ByteSink) throws {
        switch self {
        case .number(let text, _, _), .error(let text):
            sink.append("<", prefix, "v>", text, "</", prefix, "v>")
        case .moment(let serial, _):
            sink.append("<", prefix, "v>", serial.shortestText, "</", prefix, "v>")
        case .boolean(let isOn):
            sink.append("<", prefix, "v>", isOn ? "1" : "0", "</", prefix, "v>")
        case .text:
            let text = String(decoding: cell, as: UTF8.self)
            guard cell.count <= ExcelText.lengthLimit || text.utf16.count <= ExcelText.lengthLimit
            else { throw DataError.longCell }
            let isPlain = cell.allSatisfy {
                $0 >= .space && $0 != 0xEF && $0 != 0x26 && $0 != 0x3C && $0 != 0x3E && $0 != 0x5F
            }
            let hasEdges = !isPlain || cell.first == .space || cell.last == .space
            sink.append("<", prefix, "is><", prefix, hasEdges ? "t xml:space=\"preserve\">" : "t>")
            sink.append(isPlain ? text : XMLText.escaped(ExcelText.encoded(text)))
            sink.append("</", prefix, "t></", prefix, "is>")
        }
    }

    private static func content(of number: NumberParser.Number, in cell: UnsafeBufferPointer<UInt8>)
        -> CellContent?
    {
        guard !number.value.isInfinite, !number.isCode(spelled: cell) else { return nil }
        let plain = number.plain
        // A spreadsheet keeps fifteen digits. A fraction with more is taken only if it is a double to begin with.
        guard
            plain.utf8.count(where: \.isDigit) <= 15
                || !number.isWhole
                    && Double(plain).flatMap({ ColumnType.number($0.description, Spelling()) })?
                        .value == number.value
        else { return nil }
        let isPercent = cell.contains(UInt8(ascii: "%"))
        return .number(
            plain, places: max(number.places - (isPercent ? 2 : 0), 0), isPercent: isPercent)
    }
}
