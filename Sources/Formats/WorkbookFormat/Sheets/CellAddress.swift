import RowanSupport

/// A cell's place in a sheet, counting from 0.
struct CellAddress: Hashable, CustomStringConvertible {
    static let rowLimit = 1 << 20
    static let columnLimit = 1 << 14

    var row: Int
    var column: Int

    static func letters(ofColumn column: Int) -> String {
        (column >= 26 ? letters(ofColumn: column / 26 - 1) : "")
            + String(Unicode.Scalar(UInt8(0x41 + column % 26)))
    }

    /// These two append to a sink that has room.
    static func write(column: Int, to sink: inout ByteSink) {
        if column >= 26 { write(column: column / 26 - 1, to: &sink) }
        sink.put(UInt8(0x41 + column % 26))
    }

    func write(to sink: inout ByteSink) {
        Self.write(column: column, to: &sink)
        sink.put(decimal: row + 1)
    }

    /// As `B7`.
    var description: String { Self.letters(ofColumn: column) + String(row + 1) }
}

extension CellAddress {
    @inline(__always)
    init?(_ text: UnsafeBufferPointer<UInt8>) {
        var row = 0
        var column = 0
        guard text.count <= 14 else { return nil }
        for byte in text where byte != UInt8(ascii: "$") {
            if byte.isDigit {
                row = row &* 10 &+ Int(byte &- 0x30)
            } else if byte.isLetter, row == 0, column <= Self.columnLimit {
                column = column &* 26 &+ Int(byte & 0x1F)
            } else {
                return nil
            }
        }
        guard row > 0, column > 0, column <= Self.columnLimit else { return nil }
        self.init(row: row &- 1, column: column &- 1)
    }
}

/// A rectangle of cells, which is not empty.
struct CellRange: Equatable, CustomStringConvertible {
    var rows: Range<Int>
    var columns: Range<Int>

    var first: CellAddress { CellAddress(row: rows.lowerBound, column: columns.lowerBound) }

    var isOneCell: Bool { rows.count == 1 && columns.count == 1 }

    /// As `A1:B7`.
    var description: String {
        "\(first):\(CellAddress(row: rows.upperBound - 1, column: columns.upperBound - 1))"
    }

    /// The same, but one cell as `A1`.
    var shortDescription: String { isOneCell ? first.description : description }

    func contains(_ cell: CellAddress) -> Bool {
        rows.contains(cell.row) && columns.contains(cell.column)
    }
}

/// A range in one of a workbook's sheets.
struct SheetArea {
    let sheet: Int
    let range: CellRange
}

extension CellRange {
    init(_ one: CellAddress, _ other: CellAddress) {
        self.init(
            rows: min(one.row, other.row)..<max(one.row, other.row) + 1,
            columns: min(one.column, other.column)..<max(one.column, other.column) + 1)
    }

    init?(_ text: String?) {
        let corners = (text ?? "").split(separator: ":").map {
            String($0).withBytes { CellAddress($0) }
        }
        guard case let first?? = corners.first, case let last?? = corners.last else { return nil }
        self.init(first, last)
    }
}
