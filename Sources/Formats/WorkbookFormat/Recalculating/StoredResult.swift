import RowanSupport
import RowanTables

/// By sheet and cell.
typealias WorkbookResults = [Int: [CellAddress: StoredResult]]

/// A formula's result as a worksheet stores it.
struct StoredResult: Sendable {
    private final class Reader: WorksheetReader {
        var results: [CellAddress: StoredResult] = [:]
        var strings: SharedStrings?
        /// The other cells of an array have no formula, in what LibreOffice writes.
        var wanted = SheetCells()

        /// LibreOffice writes a function that it does not know in lower case. IFERROR may hide that it failed.
        private var callsUnknownFunction: Bool {
            var quote: UInt8?
            return zip(formulaText, formulaText.dropFirst()).contains { byte, next in
                if byte == quote {
                    quote = nil
                } else if quote == nil, byte == .doubleQuote || byte == .singleQuote {
                    quote = byte
                }
                return quote == nil && byte.isLetter && byte == byte.lowercased
                    && next == UInt8(ascii: "(")
            }
        }

        override func didRead(_ cell: Cell) throws {
            guard cell.hasValue, cell.type.isText || value.count > 0, wanted.contains(cell.address)
            else { return }
            guard !cell.hasFormula || !callsUnknownFunction else { return }
            let shared = try sharedStringIndex.flatMap { try strings?.text(at: $0) }
            let text = String(decoding: shared ?? value.bytes, as: UTF8.self)
            results[cell.address] = StoredResult(
                typeName: cell.type.isText
                    ? "str" : cell.type == .boolean ? "b" : cell.type == .error ? "e" : nil,
                value: shared != nil
                    ? ExcelText.encoded(text) : cell.type.isText ? text : String(text.trimmed))
        }
    }

    /// Nil for a number.
    let typeName: String?
    /// A text still has Excel's escapes.
    let value: String

    /// Those of some cells of one sheet. A cell that has none is left out.
    static func read(_ cells: SheetCells, inSheet sheet: Int, of package: ExcelPackage) throws
        -> [CellAddress: StoredResult]
    {
        guard let part = package.sheetParts[sheet], !cells.isEmpty else { return [:] }
        let archive = try ZipArchive(package.bytes)
        let reader = try Reader(part, in: archive)
        reader.strings = try package.part(ofKind: "sharedStrings", in: archive).map {
            try SharedStrings($0, in: archive)
        }
        reader.wanted = cells
        try reader.readToEnd()
        return reader.results
    }

    /// Programs add in different orders, and so differ in a number's last digits. They also store truth values as numbers.
    func isSame(as other: StoredResult) -> Bool {
        guard let number = Double(value), let otherNumber = Double(other.value),
            typeName != "str" || other.typeName != "str"
        else {
            return ExcelText.decoded(value) == ExcelText.decoded(other.value)
        }
        return abs(number - otherNumber) <= 1e-11 * max(abs(number), 1)
    }

    /// As the sheet's reader would spell it.
    func field(in format: NumberFormat, dates: DateSystem) -> Field {
        guard typeName != "b" else { return Field(value == "0" ? "FALSE" : "TRUE") }
        guard typeName == nil, let number = Double(value), number.isFinite else {
            return Field(ExcelText.decoded(value))
        }
        return Field(format.text(for: number, in: dates, isResult: true))
    }
}
