import FileSupport
import JSONGrammar
import TableCore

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
        // Spreadsheets paste a quote as it is, unless it starts the cell.
        let needsQuotes =
            cell.contains { $0 == delimiter || $0.isLineEnd }
            || (style.isForClipboard ? cell.first == .doubleQuote : cell.contains(.doubleQuote))
        if needsQuotes { sink.put(.doubleQuote) }
        var formulas = isProtected ? formulaStarts(in: cell)[...] : []
        for (index, byte) in cell.enumerated() {
            if index == formulas.first {
                formulas.removeFirst()
                sink.put(.singleQuote)
            }
            if needsQuotes, byte == .doubleQuote { sink.put(byte) }
            sink.put(byte)
        }
        if needsQuotes { sink.put(.doubleQuote) }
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
    static func isJSON(_ cell: UnsafeBufferPointer<UInt8>, of type: ColumnType, spelling: Spelling)
        -> Bool
    {
        switch type {
        case .integer, .decimal, .rating:
            JSONScanner.isNumber(cell) && !(spelling.hasDecimalComma && cell.contains(.period))
        case .toggle: cell.elementsEqual("true".utf8) || cell.elementsEqual("false".utf8)
        case .nested:
            cell.first?.opensJSON == true && JSONText.isOneValue(ArraySlice(cell), isFinal: true)
                && !JSONText.isLax(cell)
        default: false
        }
    }

    static func json(_ cell: UnsafeBufferPointer<UInt8>, to sink: inout ByteSink) {
        sink.put(.doubleQuote)
        for byte in cell {
            switch Unicode.Scalar(byte) {
            case "\"": sink.put("\\\"")
            case "\\": sink.put("\\\\")
            case "\n": sink.put("\\n")
            case "\r": sink.put("\\r")
            case "\t": sink.put("\\t")
            case ..<" ":
                sink.put("\\u00")
                for digit in [byte].hexadecimal { sink.put(digit) }
            default: sink.put(byte)
            }
        }
        sink.put(.doubleQuote)
    }

    /// Where a spreadsheet might start a formula: at the start of the cell, or of a piece of it, since the
    /// spreadsheet may split the file at another delimiter than it was written with.
    static func formulaStarts(in cell: UnsafeBufferPointer<UInt8>) -> [Int] {
        func splits(_ byte: UInt8) -> Bool {
            byte == .semicolon || byte == .comma || byte == .tab || byte.isLineEnd
        }
        func isNumber(_ text: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
            text.contains(where: \.isDigit)
                && [false, true].contains {
                    NumberParser.parse(.init(rebasing: text), hasDecimalComma: $0) != nil
                }
        }
        var starts = [Int]()
        var start = 0
        while start < cell.count {
            // Spreadsheets pass over white space and quotes before they look for the sign.
            let rest = cell[start...].drop {
                $0 <= .space && (start == 0 || !splits($0)) || $0 == .doubleQuote
            }
            let piece = rest.prefix { !splits($0) }
            // As one cell, "-1,200" is a number and "-1,2+3" is not.
            if let first = piece.first, first < 0x41 && !first.isDigit || first == 0xEF,
                formulaSigns.contains(where: piece.starts),
                !isNumber(start == 0 ? rest : piece)
            {
                starts.append(start)
            }
            start = piece.endIndex + 1
        }
        return starts
    }

}
