/// Which of a column's cells with digits on both sides of an E are codes, as wells, lots and genes are named. Such a cell
/// is no number. With a sign or a decimal point, as in 1.2E4 and 12E+3, it is a number in any column.
package enum ExponentCodes: Sendable {
    /// The column plainly holds scientific numbers.
    case none
    /// All but those in the form that programs write, such as 1e9.
    case unusual
    case all

    /// Decides from a sample of cells. `isNumeric` is whether the format or the user says that they are numbers.
    init(among cells: [String], isNumeric: Bool) {
        var found = ExponentCodes.unusual
        for cell in cells where !isNumeric && cell.utf8.contains(where: Self.isE) {
            if cell.withBytes(Self.isScientific) {
                self = .none
                return
            }
            if cell.withBytes(ExponentCodes.unusual.contains) { found = .all }
        }
        self = isNumeric ? .none : found
    }

    package func contains(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        guard self != .none, cell.reduce(0, |) >= 0x40, cell.isCodeLikeExponent else {
            return false
        }
        let text = cell.trimmed
        return self == .all || text[0] == 0x30 || text[1] != UInt8(ascii: "e") || text[2] == 0x30
    }

    private static func isE(_ byte: UInt8) -> Bool { byte.lowercased == UInt8(ascii: "e") }

    private static func isScientific(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        guard let letter = cell.firstIndex(where: isE), !cell.isCodeLikeExponent else {
            return false
        }
        return cell.indices.allSatisfy { $0 == letter || !cell[$0].isLetter }
            && [false, true].contains { NumberParser.parse(cell, hasDecimalComma: $0) != nil }
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// Whether it is digits on both sides of an E, and nothing else.
    package var isCodeLikeExponent: Bool {
        let text = trimmed
        guard let letter = text.firstIndex(where: { !$0.isDigit }), letter > 0,
            letter < text.count - 1, text[letter].lowercased == UInt8(ascii: "e")
        else { return false }
        return text[(letter + 1)...].allSatisfy(\.isDigit)
    }
}
