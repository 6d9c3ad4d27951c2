/// Spells records as delimited UTF-8.
package struct DelimitedWriter: Sendable {
    package enum Style: Sendable {
        /// RFC 4180.
        case csv
        /// What spreadsheets put on the clipboard: tabs, and quotes only where they are needed.
        case clipboard
    }

    private let style: Style
    private let delimiter: UInt8
    private var cellsInRecord = 0
    private var recordStart = 0
    private var bytes: [UInt8] = []

    /// How many cells had bytes that were not UTF-8, and were written with U+FFFD in their place.
    package private(set) var repairedCellCount: Int = 0

    package init(style: Style) {
        self.style = style
        delimiter = style == .csv ? .comma : .tab
    }

    package var byteCount: Int { bytes.count }

    /// Hands over what has been written. Call it between records.
    package mutating func takeBytes() -> [UInt8] {
        defer { (bytes, recordStart) = ([], 0) }
        return bytes
    }

    package mutating func write(record cells: [String]) {
        for var cell in cells { cell.withUTF8 { write(cell: $0) } }
        endRecord()
    }

    package mutating func write(row: Int, of batch: RecordBatch, columns: [Int]) {
        for column in columns { batch.withBytes(row: row, column: column) { write(cell: $0) } }
        endRecord()
    }

    private mutating func write(cell: UnsafeBufferPointer<UInt8>) {
        if cellsInRecord > 0 { bytes.append(delimiter) }
        cellsInRecord += 1
        if cell.allSatisfy({ $0 < 0x80 }) || String(validating: cell, as: UTF8.self) != nil {
            append(cell)
        } else {
            repairedCellCount += 1
            var repaired = String(decoding: cell, as: UTF8.self)
            repaired.withUTF8 { append($0) }
        }
    }

    private mutating func append(_ cell: UnsafeBufferPointer<UInt8>) {
        guard needsQuotes(cell) else { return bytes.append(contentsOf: cell) }
        bytes.append(.doubleQuote)
        for byte in cell {
            if byte == .doubleQuote { bytes.append(byte) }
            bytes.append(byte)
        }
        bytes.append(.doubleQuote)
    }

    private func needsQuotes(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        let delimiter = delimiter
        if cell.contains(where: { $0 == delimiter || $0.isLineEnd }) { return true }
        return style == .csv ? cell.contains(.doubleQuote) : cell.first == .doubleQuote
    }

    private mutating func endRecord() {
        if style == .csv {
            // Readers skip an empty line, so a lone empty cell needs its quotes.
            if bytes.count == recordStart { bytes += [.doubleQuote, .doubleQuote] }
            bytes.append(.carriageReturn)
        }
        bytes.append(.lineFeed)
        (cellsInRecord, recordStart) = (0, bytes.count)
    }
}
