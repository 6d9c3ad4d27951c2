/// Respells the formulas of Excel 2003's XML, whose references count rows and columns, as in `R[-3]C:R[-1]C`.
struct RowColumnNotation {
    private var rest: ArraySlice<UInt8>
    private let cell: CellAddress

    /// The formula in a cell with references such as `B2:B4`, and without its equals sign.
    static func formula(_ text: String, at cell: CellAddress) -> String {
        var notation = RowColumnNotation(
            rest: Array(text.utf8).dropFirst(text.hasPrefix("=") ? 1 : 0), cell: cell)
        var result: [UInt8] = []
        while let byte = notation.rest.first {
            if let reference = notation.takeReference() {
                result += reference.utf8
                continue
            }
            let length =
                byte == .doubleQuote || byte == .singleQuote
                ? notation.rest.dropFirst().prefix { $0 != byte }.count + 2
                : max(notation.rest.prefix(while: isInWord).count, 1)
            result += notation.rest.prefix(length)
            notation.rest = notation.rest.dropFirst(length)
        }
        return String(decoding: result, as: UTF8.self)
    }

    private static func isInWord(_ byte: UInt8) -> Bool {
        byte.isLetter || byte.isDigit || byte >= 0x80 || "_.".utf8.contains(byte)
    }

    private mutating func takeReference() -> String? {
        guard let first = takeCorner() else { return nil }
        var ahead = self
        if ahead.rest.popFirst() == UInt8(ascii: ":"), let last = ahead.takeCorner() {
            self = ahead
            return first.text + ":" + last.text
        }
        // One whole row or column is a range from itself to itself.
        return first.isCell ? first.text : first.text + ":" + first.text
    }

    private mutating func takeCorner() -> (text: String, isCell: Bool)? {
        var ahead = self
        let row = ahead.takeBound("R", from: cell.row, limit: CellAddress.rowLimit) {
            String($0 + 1)
        }
        let column = ahead.takeBound(
            "C", from: cell.column, limit: CellAddress.columnLimit, spell: CellAddress.letters)
        let next = ahead.rest.first ?? .space
        guard row != nil || column != nil, !Self.isInWord(next), !"(!".utf8.contains(next) else {
            return nil
        }
        self = ahead
        return ((column ?? "") + (row ?? ""), row != nil && column != nil)
    }

    private mutating func takeBound(
        _ letter: Unicode.Scalar, from own: Int, limit: Int, spell: (Int) -> String
    ) -> String? {
        guard rest.first == UInt8(ascii: letter) else { return nil }
        rest.removeFirst()
        let isInBrackets = rest.first == UInt8(ascii: "[")
        let digits = rest.dropFirst(isInBrackets ? 1 : 0).prefix(9).prefix {
            $0.isDigit || isInBrackets && $0 == UInt8(ascii: "-")
        }
        rest = rest.dropFirst(digits.count + (isInBrackets ? 2 : 0))
        let number = Int(String(decoding: digits, as: UTF8.self)) ?? 0
        let isFixed = !isInBrackets && !digits.isEmpty
        let place = isFixed ? number - 1 : own + number
        return (isFixed ? "$" : "") + spell((place % limit + limit) % limit)
    }
}
