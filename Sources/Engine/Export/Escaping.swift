import Glibc
import RowanSupport
import RowanTables

/// Keeps a cell's text from being taken for a format's own marks.
enum Escaping {
    static let maximumBytesPerByte = 6
    /// East Asian spreadsheets take the full-width ones too.
    private static let formulaSigns = "=+-@＝＋－＠".map { Array($0.utf8) }

    static func delimited(
        _ cell: UnsafeBufferPointer<UInt8>, style: ExportStyle, isProtected: Bool,
        to sink: inout ByteSink
    ) {
        let delimiter: UInt8 = style.format == .csv ? .comma : .tab
        let hasQuote =
            cell.baseAddress.flatMap { memchr($0, Int32(UInt8.doubleQuote), cell.count) } != nil
        // Spreadsheets paste a quote as it is, unless it starts the cell.
        let needsQuotes =
            (style.isForClipboard ? cell.first == .doubleQuote : hasQuote)
            || cell.contains { $0 == delimiter || $0.isLineEnd }
        if needsQuotes { sink.put(.doubleQuote) }
        defer { if needsQuotes { sink.put(.doubleQuote) } }
        guard hasQuote || isProtected else { return sink.copy(cell) }
        var formulas = isProtected ? formulaStarts(in: cell)[...] : []
        for (index, byte) in cell.enumerated() {
            if index == formulas.first {
                formulas.removeFirst()
                sink.put(.singleQuote)
            }
            if needsQuotes, byte == .doubleQuote { sink.put(byte) }
            sink.put(byte)
        }
    }

    static func markdown(_ cell: UnsafeBufferPointer<UInt8>, to sink: inout ByteSink) {
        for (index, byte) in cell.enumerated() {
            switch Unicode.Scalar(byte) {
            case "\n" where index > 0 && cell[index - 1] == .carriageReturn: break
            case "\n", "\r": sink.put("<br>")
            case "<": sink.put("&lt;")
            case ">": sink.put("&gt;")
            case "&": sink.put("&amp;")
            case "\\", "|", "*", "_", "[", "]", "`", "~":
                sink.put(.backslash)
                sink.put(byte)
            default: sink.put(byte)
            }
        }
    }

    /// Whether a cell, just as it is written, is a JSON value of its column's type.
    static func isJSON(_ cell: UnsafeBufferPointer<UInt8>, of type: ColumnType) -> Bool {
        switch type {
        case .integer, .decimal, .rating:
            JSONScanner.isNumber(cell)
        case .toggle: (cell.count == 4 ? "true" : "false").withBytes(cell.compare) == 0
        case .nested: cell.first?.opensJSON == true && isJSONValue(cell)
        default: false
        }
    }

    static func isJSONValue(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        !cell.isEmpty && JSONText.isOneValue(ArraySlice(cell), isFinal: true)
            && !JSONText.isLax(cell)
    }

    static func mayBeFormulaSign(_ byte: UInt8) -> Bool { formulaSigns.contains { $0[0] == byte } }

    /// Whether some spreadsheet ends a cell at this byte.
    static func splitsCell(_ byte: UInt8) -> Bool {
        byte == .semicolon || byte == .comma || byte == .tab || byte.isLineEnd
    }

    /// Whether a spreadsheet might run any part of a cell.
    static func hasFormula(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        !isPlainNegative(cell) && !formulaStarts(in: cell).isEmpty
    }

    /// Whether it is a minus before digits and their marks, which is common and is no formula.
    @inline(__always)
    static func isPlainNegative(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        cell.first == UInt8(ascii: "-")
            && cell.dropFirst().allSatisfy { $0.isDigit || $0 == .period || $0 == .comma }
    }

    /// Where a spreadsheet might start a formula: at the start of the cell, or of a piece of it, since the
    /// spreadsheet may split the file at another delimiter than it was written with.
    static func formulaStarts(in cell: UnsafeBufferPointer<UInt8>) -> [Int] {
        func isNumber(_ text: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
            text.contains(where: \.isDigit)
                && [false, true].contains {
                    NumberParser.parse(.init(rebasing: text), hasDecimalComma: $0) != nil
                } || DurationParser.parse(.init(rebasing: text)) != nil
        }
        var starts = [Int]()
        var start = 0
        while start < cell.count {
            // Spreadsheets pass over white space and quotes before they look for the sign.
            let rest = cell[start...].drop {
                $0 <= .space && (start == 0 || !splitsCell($0)) || $0 == .doubleQuote
            }
            let piece = rest.prefix { !splitsCell($0) }
            // As one cell, "-1,200" is a number and "-1,2+3" is not. A sign alone is only text.
            if let first = piece.first, first < 0x41 && !first.isDigit || first == 0xEF,
                formulaSigns.contains(where: piece.starts),
                (start == 0 ? rest : piece).count > 1, !isNumber(start == 0 ? rest : piece)
            {
                starts.append(start)
            }
            start = piece.endIndex + 1
        }
        return starts
    }

}
