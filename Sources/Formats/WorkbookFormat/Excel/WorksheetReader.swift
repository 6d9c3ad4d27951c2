import RowanSupport
import Translation

/// Follows the rows and cells of a worksheet part, and gathers its formulas. A subclass hears of each cell.
///
/// The sheet's stated dimension is often wrong, and is not looked at.
class WorksheetReader: XMLReader {
    enum CellType {
        case number, sharedText, inlineText, formulaText, boolean, error, isoDate

        var isText: Bool { self == .sharedText || self == .inlineText || self == .formulaText }
    }

    struct Cell {
        var address = CellAddress(row: -1, column: -1)
        var type = CellType.number
        var style = 0
        /// Whether there is an element for its value, even an empty one.
        var hasValue = false
        var hasFormula = false
    }

    /// What the attributes of a cell's formula say.
    struct FormulaTag {
        var kind: String?
        var range: CellRange?
        /// The number of the shared formula that it is part of.
        var group: String?
    }

    private enum Capture {
        case nothing, value, formula, pronunciation
    }

    @exclusivity(unchecked) private(set) final var cell = Cell()
    /// The cell's value as it is written.
    @exclusivity(unchecked) private(set) final var value = ByteSink()
    private(set) final var formulaTag = FormulaTag()
    private(set) final var formulaText: [UInt8] = []
    private(set) final var formulas = SheetFormulas()
    private(set) final var sharedFormulas: [String: Formula] = [:]
    private(set) final var mergedRanges: [CellRange] = []
    /// Other elements, far down in extensions, have the same names as those in the data.
    @exclusivity(unchecked) private(set) final var isInData = false
    @exclusivity(unchecked) private var capture = Capture.nothing
    /// The formula of the last cell that had one.
    private(set) final var formula = Formula()

    /// Whether the cell's value is the result of a formula, which may be that of an array around it.
    final var isResult: Bool { cell.hasFormula || enclosingArray != nil }

    /// Nil unless the cell's value is a result.
    final var resultOrigin: ZeroResults.Origin? {
        (enclosingArray?.first.hashValue ?? (cell.hasFormula ? formula.hashValue : nil)).map {
            ZeroResults.Origin(column: cell.address.column, formulaHash: $0)
        }
    }

    /// Whether the cell's value is 0, as libraries spell it.
    final var isZero: Bool {
        (cell.type == .number || cell.type == .formulaText)
            && (value.count == 1 && value.bytes[0] == 0x30
                || value.count == 3 && value.bytes.elementsEqual("0.0".utf8))
    }

    /// Nil unless the cell's value is a shared text.
    final var sharedStringIndex: Int? {
        cell.type == .sharedText ? value.bytes.withoutSpace.smallNumber : nil
    }

    private var enclosingArray: CellRange? {
        formulas.arrays.isEmpty
            ? nil : formulas.arrays.suffix(100).last { $0.contains(cell.address) }
    }

    override var repeatedElement: String? { "row" }

    func didRead(_ cell: Cell) throws {}

    override func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
        guard isInData else {
            if "sheetData" ~= name, depth == 2 { isInData = true }
            if "mergeCell" ~= name, let range = CellRange(attributes["ref"]) {
                mergedRanges.append(range)
            }
            guard mergedRanges.count < 10_000_000 else { throw DataError.expandsTooMuch }
            return
        }
        switch name {
        case "c": try startCell(attributes)
        case "v", "t":
            guard capture != .pronunciation else { return }
            // An inline text has the last word over a value beside it.
            capture = cell.type == .inlineText && "v" ~= name && cell.hasValue ? .nothing : .value
            cell.hasValue = true
        case "is": value.count = 0
        case "row":
            var number: Int?
            attributes.visit { if "r" ~= $0 { number = $1.smallNumber } }
            cell.address = CellAddress(
                row: number.map { max($0 - 1, 0) } ?? cell.address.row + 1, column: -1)
        case "f":
            capture = .formula
            cell.hasFormula = true
            formulaText = []
            formulaTag = FormulaTag(
                kind: attributes["t"], range: CellRange(attributes["ref"]), group: attributes["si"])
        case "rPh": capture = .pronunciation
        default: break
        }
    }

    override func end(_ name: XMLName) throws {
        guard isInData else { return }
        if capture != .pronunciation || "rPh" ~= name { capture = .nothing }
        if "c" ~= name {
            if cell.hasFormula { try noteFormula() }
            try didRead(cell)
        } else if depth == 2 {
            isInData = false
        }
    }

    override func text(_ bytes: UnsafeBufferPointer<UInt8>) throws {
        if capture == .value {
            guard value.count < Self.tokenLimit else { throw DataError.expandsTooMuch }
            value.reserve(bytes.count)
            value.put(bytes)
        } else if capture == .formula {
            guard formulaText.count < 1 << 20 else { throw DataError.expandsTooMuch }
            formulaText += bytes
        }
    }

    private func startCell(_ attributes: XMLAttributes) throws {
        var next = Cell(
            address: CellAddress(row: max(cell.address.row, 0), column: cell.address.column &+ 1))
        try attributes.visit { name, text in
            switch name {
            case "r":
                guard let address = CellAddress(text) else {
                    throw DataError.damagedWorkbook(
                        tr("“%s” is no cell", String(decoding: text, as: UTF8.self).excerpt))
                }
                next.address = address
            case "s": next.style = text.smallNumber ?? 0
            case "t":
                switch text.first.map(Unicode.Scalar.init) {
                case "s": next.type = text.count == 1 ? .sharedText : .formulaText
                case "i": next.type = .inlineText
                case "b": next.type = .boolean
                case "e": next.type = .error
                case "d": next.type = .isoDate
                default: break
                }
            default: break
            }
        }
        guard next.address.column < CellAddress.columnLimit else { throw DataError.expandsTooMuch }
        cell = next
        value.count = 0
    }

    private func noteFormula() throws {
        let address = cell.address
        let unknown = Formula(isOpaque: true)
        switch formulaTag.kind {
        case "shared" where formulaText.isEmpty:
            formula = formulaTag.group.flatMap { sharedFormulas[$0] } ?? unknown
            try formulas.add(formula, at: address)
        case "array" where formulaTag.range?.isOneCell != false && !formulaText.isEmpty:
            formula = FormulaParser.parse(formulaText, at: address)
            formula.isArray = true
            try formulas.add(formula, at: address)
        case "array", "dataTable":
            if formulaTag.kind == "dataTable" {
                formulas.dataTables.append(formulaTag.range ?? CellRange(address, address))
            }
            formula =
                formulaText.isEmpty ? unknown : FormulaParser.parse(formulaText, at: address)
            try formulas.add(
                formula, over: formulaTag.range ?? CellRange(address, address), isArray: true)
        default:
            // The other cells of an array may have an empty formula.
            guard !formulaText.isEmpty else { return }
            formula = FormulaParser.parse(formulaText, at: address)
            if formulaTag.kind == "shared", let group = formulaTag.group {
                sharedFormulas[group] = formula
            }
            try formulas.add(formula, at: address)
        }
    }
}
