import Glibc
import RowanFiles
import RowanSupport

/// Reads the values of one sheet of Excel 2003's XML. All its sheets are in one text, so their names and their formulas
/// are found on the way.
final class ExcelXMLParser: XMLReader, SheetParser {
    private struct Cell {
        let address: CellAddress
        let style: String?
        let hasFormula: Bool
        var type: String?
    }

    private(set) var sheets: [Sheet] = []
    private(set) var chosen: Int?
    private let source: ScannableText
    private let builder: SheetBuilder
    /// Whether the sheet of a name is the one to read, if none has been so far.
    private let isWanted: (String) -> Bool
    private var workbook = WorkbookFormulas()
    private var dates = DateSystem.from1900
    private var styles: [String: (format: NumberFormat?, parent: String?)] = [:]
    private var currentStyle = ""
    private var tableStyle: String?
    private var rowStyle: String?
    private var columnStyles: [String?] = []
    private var rows = 0..<0
    private var nextColumn = 0
    private var cell: Cell?
    private var content: [UInt8] = []
    /// The depth of the element whose text is wanted.
    private var contentDepth: Int?
    private var isInSheet = false

    /// Without a name it takes the first sheet that is not hidden.
    convenience init(_ text: ScannableText, sheet name: String?, into builder: SheetBuilder) throws
    {
        var wanted = name
        // That a sheet is hidden is said only after its cells.
        if name == nil, try Self.mayHideSheets(text) {
            let survey = try ExcelXMLParser(text, into: builder) { _ in false }
            try survey.readToEnd()
            wanted = survey.sheets[try survey.sheets.index(ofSheet: nil)].name
        }
        try self.init(text, into: builder) { [wanted] in wanted == nil || $0 == wanted }
    }

    private init(
        _ text: ScannableText, into builder: SheetBuilder, isWanted: @escaping (String) -> Bool
    ) throws {
        source = text
        self.builder = builder
        self.isWanted = isWanted
        // Programs often write empty lines before the declaration, where XML allows none.
        let head = try text.source.bytes(in: text.start..<text.start + 64 << 10)
        super.init("XML", utf8: text.source, from: text.start + head.prefix { $0 <= .space }.count)
    }

    func formulas(needsOtherSheets: Bool) -> WorkbookFormulas { workbook }

    override func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
        guard contentDepth == nil else { return }
        switch (name, depth) {
        case ("Cell", 5) where isInSheet: try startCell(attributes)
        case ("Data", 6) where cell != nil:
            cell?.type = attributes["Type"] ?? "String"
            contentDepth = depth
        case ("Row", 4):
            let first = attributes.number("Index").map { max($0 - 1, 0) } ?? rows.upperBound
            guard first < 1 << 30 else { throw DataError.beyondSheet }
            rows = first..<first + 1 + (attributes.number("Span") ?? 0)
            rowStyle = attributes["StyleID"]
            nextColumn = 0
        case ("Column", 4):
            let first = attributes.number("Index").map { $0 - 1 } ?? columnStyles.count
            addColumns(upTo: first, style: nil)
            addColumns(
                upTo: first + 1 + (attributes.number("Span") ?? 0), style: attributes["StyleID"])
        case ("Table", 3): tableStyle = attributes["StyleID"]
        case ("Worksheet", 2):
            try sheets.append(sheetNamed: attributes["Name"], isHidden: false)
            if chosen == nil, isWanted(sheets[sheets.count - 1].name) { chosen = sheets.count - 1 }
            isInSheet = true
            rows = 0..<0
            columnStyles = []
        case ("Visible", 4) where isInSheet: contentDepth = depth
        case ("Style", 3):
            currentStyle = attributes["ID"] ?? ""
            styles[currentStyle] = (nil, attributes["Parent"])
        case ("NumberFormat", 4):
            styles[currentStyle]?.format = NumberFormat(
                nameOrCode: attributes["Format"] ?? "General")
        case ("NamedRange", _):
            workbook.define(
                attributes["Name"] ?? "",
                as: RowColumnNotation.formula(
                    attributes["RefersTo"] ?? "", at: CellAddress(row: 0, column: 0)))
        case ("Date1904", 3): dates = .from1904
        default: break
        }
    }

    override func end(_ name: XMLName) throws {
        if depth == contentDepth { contentDepth = nil }
        switch (name, depth) {
        case ("Cell", 5):
            if let cell = cell.take() { try add(cell) }
            content.removeAll(keepingCapacity: true)
        case ("Visible", 4) where isInSheet:
            let name = sheets.removeLast().name
            sheets.append(Sheet(name: name, isHidden: content.containsText("Hidden")))
            content = []
        case ("Worksheet", 2):
            if isInChosenSheet {
                builder.facts.formulas = workbook.sheets[sheets.count - 1] ?? SheetFormulas()
                builder.facts.warnings = source.warnings
            }
            isInSheet = false
        default: break
        }
    }

    override func text(_ bytes: UnsafeBufferPointer<UInt8>) throws {
        guard contentDepth != nil else { return }
        guard content.count < Self.tokenLimit else { throw DataError.expandsTooMuch }
        content += bytes
    }

    private var isInChosenSheet: Bool { chosen == sheets.count - 1 }

    private static func mayHideSheets(_ text: ScannableText) throws -> Bool {
        var offset = 0
        while case let piece = try text.source.bytes(in: offset..<offset + 1 << 20 + 16),
            !piece.isEmpty
        {
            try WorkProgress.checkCurrent()
            if piece.containsText("Hidden</") { return true }
            offset += 1 << 20
        }
        return false
    }

    private func addColumns(upTo end: Int, style: String?) {
        let count = min(end, CellAddress.columnLimit) - columnStyles.count
        columnStyles += repeatElement(style, count: max(count, 0))
    }

    private func startCell(_ attributes: XMLAttributes) throws {
        let address = CellAddress(
            row: rows.lowerBound,
            column: attributes.number("Index").map { max($0 - 1, 0) } ?? nextColumn)
        let last = CellAddress(
            row: address.row + min(attributes.number("MergeDown") ?? 0, CellAddress.rowLimit),
            column: address.column + (attributes.number("MergeAcross") ?? 0))
        guard last.column < CellAddress.columnLimit else { throw DataError.beyondSheet }
        nextColumn = last.column + 1
        let formula = attributes["Formula"].flatMap { $0.isEmpty ? nil : $0 }
        if let formula { try note(formula, at: address, over: attributes["ArrayRange"]) }
        guard isInChosenSheet else { return }
        if last != address { builder.facts.mergedRanges.append(CellRange(address, last)) }
        let columnStyle = columnStyles.dropFirst(address.column).first ?? nil
        cell = Cell(
            address: address, style: attributes["StyleID"] ?? rowStyle ?? columnStyle ?? tableStyle,
            hasFormula: formula != nil)
    }

    private func note(_ text: String, at cell: CellAddress, over array: String?) throws {
        let formula = FormulaParser.parse(RowColumnNotation.formula(text, at: cell).utf8, at: cell)
        let sheet = sheets.count - 1
        if let range = CellRange(array.map { RowColumnNotation.formula($0, at: cell) }) {
            try workbook.sheets[sheet, default: SheetFormulas()].add(
                formula, over: range, isArray: true)
        } else {
            try workbook.sheets[sheet, default: SheetFormulas()].add(formula, at: cell)
        }
    }

    private func add(_ cell: Cell) throws {
        builder.sourceSize = offset
        let stored = String(decoding: content, as: UTF8.self)
        guard cell.type != "String" else {
            return try builder.add(stored, isText: true, at: cell.address)
        }
        var value = String(stored.trimmed)
        if value.isEmpty, cell.hasFormula { return try builder.addAwaiting(at: cell.address) }
        let format = format(ofStyle: cell.style)
        builder.facts.styles.note(format, at: cell.address)
        switch cell.type {
        case "Boolean": value = ["0": "FALSE", "1": "TRUE"][value] ?? value.uppercased()
        case "DateTime": value = Self.moment(value, in: format)
        case "Number":
            guard let number = Double(value), number.isFinite, !value.contains("x") else {
                return try builder.add(value, isText: true, at: cell.address)
            }
            // A whole number keeps digits that a double would round.
            guard value.utf8.count <= 15 || !value.utf8.allSatisfy(\.isDigit) else { break }
            value = format.text(for: number, in: dates, isResult: cell.hasFormula)
        default: break
        }
        try builder.add(value, isText: false, at: cell.address)
    }

    private func format(ofStyle name: String?) -> NumberFormat {
        let inherited = sequence(first: name ?? "Default") { self.styles[$0]?.parent }.prefix(20)
        return inherited.compactMap { styles[$0]?.format }.first ?? NumberFormat()
    }

    /// Respells a moment such as `2024-03-01T00:00:00.000`. Times and durations count from the last day of 1899.
    private static func moment(_ text: String, in format: NumberFormat) -> String {
        let parts = text.split { "-T:".contains($0) }.map { Double($0) ?? -1 }
        let isTime = text.hasPrefix("1899-12-31") && format.kind != .date
        guard isTime || format.kind == .duration, parts.count == 6,
            parts.allSatisfy((0..<10_000).contains)
        else {
            return OpenDocumentText.date(
                text.hasSuffix(".000") ? String(text.dropLast(4)) : text,
                in: format.kind == .dateTime ? format : NumberFormat(kind: .date))
        }
        var date = tm()
        date.tm_year = Int32(parts[0]) - 1900
        date.tm_mon = Int32(parts[1]) - 1
        date.tm_mday = Int32(parts[2])
        // A sheet counts a 29th of February in 1900.
        let days = timegm(&date) / 86_400 + 25_568
        let seconds = parts[3] * 3600 + parts[4] * 60 + parts[5]
        return (format.kind == .duration ? format : NumberFormat(kind: .time)).text(
            for: Double(days < 60 ? days : days + 1) + seconds / 86_400, in: .from1900)
    }
}
