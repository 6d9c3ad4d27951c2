import RowanFormatKit

/// Judges a table that is split at spaces, colons or the like. These are everywhere in text, and delimit
/// only a regular table with something other than words in it.
struct RareDelimiter {
    let table: [SampleRow]
    let titles: Int
    let agreement: Double
    let dialect: Dialect

    /// 0 for no table, and over 1 where quotes bear the delimiter out.
    var plausibility: Double {
        // Quotes that open and close just at the delimiter are hardly there by chance.
        let quotedRows = table.count {
            $0.cells.count > 1 && $0.cells.contains { $0.quoting == .proper }
        }
        let quotedCells = table.reduce(0) { $0 + $1.cells.count { $0.quoting == .proper } }
        let isRegular =
            agreement > 0.9 && (titles == 0 || table.count > 5 * titles && table[0].cells.count > 3)
        if quotedRows * 5 >= table.count * 4,
            quotedCells > table.count || isRegular && table.count > 1, titles <= 1
        {
            return 1.3
        }
        guard table.count > 1, isRegular, isConvincing else { return 0 }
        // A usual delimiter in nearly every row is the real one, and this mark is part of the cells.
        let split = table.count { row in row.cells.contains(where: Self.holdsUsualDelimiter) }
        return split * 10 >= table.count * 9 ? 0.7 : 1
    }

    private var isConvincing: Bool {
        switch dialect.delimiter {
        case .space: isSpacedTable
        case UInt8(ascii: ":"): isColonTable
        default: table.contains { !$0.cells[0].text.isEmpty }
        }
    }

    private var body: [SampleCell] { table.dropFirst().flatMap(\.cells) }

    private var isSpacedTable: Bool {
        let first = table[0].cells
        guard !table.suffix(3).allSatisfy(isOneValue) else { return false }
        if body.count(where: { $0.quoting == .proper }) * 5 > body.count { return true }
        // Sentences do not all have the same number of words.
        if first.count > 4, table.count > 5, agreement == 1 { return true }
        let values = valueColumns
        guard !first.contains(where: \.isData) else {
            // "Bed 1" and "Bed 2" are names, where "oak 31" and "elm 9" are records.
            let labels = Set(table.map(\.cells[0].text))
            return values.count > 1
                || values.first ?? 0 > 0 && table.count > 4 && labels.count * 2 > table.count
        }
        // "Start time" is one name, where "start time" and "Start Time" may be two.
        let isCapital = first.map { $0.string.first?.isUppercase == true }
        return !values.isEmpty
            && !(first.count <= 3 && isCapital[0] && !isCapital.dropFirst().contains(true))
    }

    /// Addresses, times and names with a prefix have colons too.
    private var isColonTable: Bool {
        let first = table[0].cells
        let body = body
        let isPunctuation =
            first.count < 4 && body.contains { "/\\ ".utf8.contains($0.text.first ?? 0) }
        let isAddress = body.allSatisfy {
            $0.text.count <= 4 && $0.text.allSatisfy { $0.hexadecimalValue != nil }
        }
        let hasOnePrefix = table.count > 2 && Set(table.map(\.cells[0].text)).count == 1
        let hasNames = !first.contains(where: \.isData) && !valueColumns.isEmpty
        guard !isPunctuation, !hasOnePrefix, !table.suffix(3).allSatisfy(isOneValue) else {
            return false
        }
        return hasNames
            || first.count > 2 && !isAddress && !first.allSatisfy { $0.text.last?.isDigit == true }
    }

    private var valueColumns: [Int] {
        table[0].cells.indices.prefix(60).filter { column in
            let filled = table.dropFirst().compactMap { $0.cells.dropFirst(column).first }.filter {
                !$0.hasNoValue
            }
            return !filled.isEmpty && filled.count(where: \.isValue) * 10 >= filled.count * 9
        }
    }

    /// Whether the row is one date, time or amount that has been cut up.
    private func isOneValue(_ row: SampleRow) -> Bool {
        let whole = SampleCell(
            text: ArraySlice(
                row.cells.prefix(12).map(\.text).joined(separator: [dialect.delimiter])),
            quoting: .none)
        return whole.isDate || whole.isTime || whole.isNumber && !row.cells.allSatisfy(\.isNumber)
    }

    private static func holdsUsualDelimiter(_ cell: SampleCell) -> Bool {
        cell.quoting == .none && !cell.isValue
            && zip(cell.text, cell.text.dropFirst()).contains {
                DialectFit.commonDelimiters.contains($0) && $1 != .space
            }
    }
}
