import RowanExecution
import RowanExport
import RowanSupport
import RowanTables
import Translation

/// Decides on all cores how each cell of a new workbook is stored, and packs that for the one thread that writes.
struct WorkbookRowEncoder: RowEncoder {
    /// What comes before each cell's bytes.
    struct Header: BitwiseCopyable {
        enum Kind: UInt8, BitwiseCopyable { case text, number, longNumber, boolean, error }

        let row: Int32
        let column: UInt16
        let kind: Kind
        /// An index in `formatCodes`.
        let format: UInt8
        let number: Double
        /// Of the text that follows, with its closing zero.
        let length: Int
    }

    /// What becomes of the currencies and units that a column's amounts are written with.
    enum Units {
        case lost
        /// The column has a format that shows it.
        case inFormat
        /// They differ, so those amounts stay text.
        case inText
    }

    private static let placeLimit = 9
    static let formatCodes =
        ["", "yyyy\\-mm\\-dd", "yyyy\\-mm\\-dd\\ hh:mm:ss", "hh:mm:ss", "[h]:mm:ss", "@"]
        + ["", "%"].flatMap { sign in
            (0...placeLimit).map {
                ($0 == 0 ? "0" : "0." + String(repeating: "0", count: $0)) + sign
            }
        }

    let columns: [(place: Int, column: Column, reader: CellReader, units: Units)]
    let firstRow: Int
    /// Nil unless the rows come from a sheet.
    let origins: CellOrigins?
    private(set) var lostUnits = CellTally()
    private(set) var repairedCount = 0

    init(
        _ columns: [(place: Int, column: Column, reader: CellReader, units: Units)],
        firstRow: Int, origins: CellOrigins?
    ) {
        self.columns = columns
        self.firstRow = firstRow
        self.origins = origins
    }

    mutating func encode(row: Int, of cells: BatchCells, at position: Int, to sink: inout ByteSink)
        throws
    {
        for (index, (place, column, reader, units)) in columns.enumerated() {
            let cell = cells[row, place]
            guard !cell.isEmpty else { continue }
            let notation = cells.notation(row: row, column: place)
            var content = CellContent(
                cell, in: column, reader: reader, dates: .from1900, isNumber: notation == .bare)
            switch (origins?.storage(row: row, column: place), content) {
            case (.text, _): content = .text
            case (.value, .text) where !column.profile.isMeantAsText:
                content = CellContent(sheetValue: cell, dates: .from1900)
            // JSON has nothing but strings to write a date in.
            case (nil, .number), (nil, .boolean): if notation == .string { content = .text }
            default: break
            }
            if case .number(_, _, false) = content, units != .inFormat, cell.hasUnit {
                if units == .inText { content = .text } else { lostUnits.add(cell, row: row) }
            }
            if content == .text, cell.reduce(0, |) >= 0x80,
                (try? UTF8Span(validating: cell.span)) == nil
            {
                repairedCount += 1
            }
            let address = CellAddress(row: firstRow + position, column: index)
            do { try Self.pack(cell, as: content, at: address, to: &sink) } catch let error
                as DataError
            {
                throw error.located(in: tr("cell %s", address))
            }
        }
    }

    private static func pack(
        _ cell: UnsafeBufferPointer<UInt8>, as content: CellContent, at address: CellAddress,
        to sink: inout ByteSink
    ) throws {
        let (kind, number, text): (Header.Kind, Double, String) =
            switch content {
            case .text: (.text, 0, try XlsxWriter.encoded(String(decoding: cell, as: UTF8.self)))
            case .number(let plain, _, _):
                (
                    plain.utf8.drop { $0 < 0x31 }.count(where: \.isDigit) > 15
                        ? .longNumber : .number, Double(plain) ?? 0, ""
                )
            case .moment(let serial, _): (.number, serial, "")
            case .boolean(let isOn): (.boolean, isOn ? 1 : 0, "")
            case .error(let name): (.error, 0, name)
            }
        sink.reserve(MemoryLayout<Header>.size + text.utf8.count + 1)
        sink.put(
            value: Header(
                row: Int32(address.row), column: UInt16(address.column), kind: kind,
                format: UInt8(format(of: content)), number: number,
                length: text.utf8.count + 1))
        text.withBytes { sink.copy($0) }
        sink.put(0 as UInt8)
    }

    private static func format(of content: CellContent) -> Int {
        switch content {
        case .boolean, .error: 0
        case .moment(_, let kind): [.date: 1, .dateTime: 2, .duration: 4][kind] ?? 3
        case .text: 5
        case .number(_, let places, true): 7 + placeLimit + min(places, placeLimit)
        case .number(_, let places, false): places > placeLimit ? 0 : 6 + places
        }
    }
}
