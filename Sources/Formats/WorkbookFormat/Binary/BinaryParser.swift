import RowanSupport
import Translation

/// Reads the values of one sheet of an .xls file, as Excel has written them since 1995.
final class BinaryParser: SheetParser {
    private struct Cell {
        let address: CellAddress
        var text: String
        let isText: Bool
        let style: Int
        var hasFormula = false
        /// The cells that its formula adds up, if that is all it does.
        var summed: CellRange?
        /// Whether its result is what libraries write in place of one.
        var mayBePlaceholder = false
    }

    private static let errors = [
        0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!",
        42: "#N/A",
    ]

    private(set) var sheets: [Sheet] = []
    private(set) var chosen: Int?
    let fraction = 0.0
    private var stream: [UInt8]
    private var isDecrypted = false
    private let builder: SheetBuilder
    private var sheetOffsets: [Int] = []
    /// Nil unless the file is of Excel 95.
    private var encoding: BinaryEncoding?
    private let chosenEncoding: String?
    /// The style of the last cell, which the text of a formula's result follows.
    private var lastStyle = 0
    private var dates = DateSystem.from1900
    private var customFormats: [Int: NumberFormat] = [:]
    /// The numbers of each style's font and format.
    private var styles: [(font: Int, format: Int)] = []
    private var sharedTexts: [String] = []
    private var cells: [Cell] = []

    /// `encoding` counts only for Excel 95, since later files are in Unicode.
    init(_ file: CompoundFile, sheet name: String?, encoding: String?, into builder: SheetBuilder)
        throws
    {
        guard let stream = try file.stream(named: "Workbook") ?? file.stream(named: "Book") else {
            throw DataError.encryptedWorkbook
        }
        self.stream = stream
        self.builder = builder
        chosenEncoding = encoding
        try forEachRecord(from: 0, readSetting)
        chosen = try sheets.index(ofSheet: name)
    }

    /// A sheet has at most 65,536 rows, whose cells may come in any order, so it is read in one step.
    func step() throws -> Bool {
        try forEachRecord(from: sheetOffsets[chosen ?? 0], readCell)
        builder.sourceSize = stream.count
        builder.facts.styles.formats = styles.map {
            customFormats[$0.format] ?? NumberFormat(builtIn: $0.format)
        }
        cells.sort { ($0.address.row, $0.address.column) < ($1.address.row, $1.address.column) }
        let isUncalculated = cells.allSatisfy { !$0.hasFormula || $0.mayBePlaceholder }
        for (index, cell) in cells.enumerated()
        where index + 1 == cells.count || cells[index + 1].address != cell.address {
            builder.facts.styles.note(cell.style, at: cell.address)
            try cell.hasFormula && isUncalculated
                ? builder.addAwaiting(at: cell.address)
                : builder.add(cell.text, isText: cell.isText, at: cell.address)
            if cell.hasFormula {
                let sum = cell.summed.map {
                    FormulaParser.parse("SUM(\($0))".utf8, at: cell.address)
                }
                try builder.facts.formulas.add(sum ?? Formula(isOpaque: true), at: cell.address)
            }
        }
        cells = []
        return false
    }

    func formulas(needsOtherSheets: Bool) -> WorkbookFormulas { WorkbookFormulas() }

    /// Goes through one section. The charts in a sheet are sections inside it, with cells of their own.
    private func forEachRecord(from start: Int, _ read: (inout BinaryRecord) throws -> Void) throws
    {
        var offset = start
        var depth = 0
        repeat {
            var record = try BinaryRecord(at: offset, in: stream)
            offset = record.end
            if record.kind == .start { depth += 1 }
            guard depth > 0 else {
                throw DataError.damagedWorkbook(tr("a sheet is not where it is said to be"))
            }
            if depth == 1 { try read(&record) }
            if record.kind == .end { depth -= 1 }
        } while depth > 0
    }

    private func readSetting(_ record: inout BinaryRecord) throws {
        switch record.kind {
        case .start:
            encoding = try record.number(2) == 0x600 ? nil : BinaryEncoding(chosen: chosenEncoding)
        case .password where !isDecrypted:
            try BinaryCipher(&record).decrypt(&stream)
            isDecrypted = true
        case .codePage: try encoding?.state(codePage: record.number(2))
        case .font where record.remainingCount > 12:
            try encoding?.addFont(characterSet: record.take(13).number(at: 12, size: 1))
        case .dateSystem: dates = try record.number(2) == 1 ? .from1904 : .from1900
        case .format:
            let number = try record.number(2)
            customFormats[number] = NumberFormat(
                code: try record.text(
                    lengthSize: encoding == nil ? 2 : 1, encoding: encoding?.transcoder()))
        case .style: styles.append((try record.number(2), try record.number(2)))
        case .sheet:
            let offset = try record.number(4)
            let state = try record.number(1)
            let kind = try record.number(1)
            // The others are charts and macros.
            guard kind == 0 else { return }
            sheetOffsets.append(offset)
            sheets.append(
                Sheet(
                    name: try record.text(lengthSize: 1, encoding: encoding?.transcoder()),
                    isHidden: state & 3 != 0))
        case .sharedTexts:
            try record.take(4)
            let count = try record.number(4)
            while sharedTexts.count < count, !record.isAtEnd {
                sharedTexts.append(try record.text(lengthSize: 2, encoding: nil))
            }
        default: break
        }
    }

    private func readMerges(_ record: inout BinaryRecord) throws {
        for _ in 0..<(try record.number(2)) {
            let edges = try (0..<4).map { _ in try record.number(2) }
            builder.facts.mergedRanges.append(
                CellRange(
                    CellAddress(row: edges[0], column: edges[2]),
                    CellAddress(row: edges[1], column: edges[3])))
        }
    }

    private func readCell(_ record: inout BinaryRecord) throws {
        if record.kind == .merges { return try readMerges(&record) }
        guard let kind = record.kind else { return }
        if kind == .formulaText, cells.last?.hasFormula == true {
            cells[cells.count - 1].text = try cellText(in: &record)
        }
        guard
            [
                .formula, .packedNumbers, .richLabel, .sharedLabel, .number, .label,
                .booleanOrError, .packedNumber,
            ].contains(kind)
        else { return }
        var address = CellAddress(row: try record.number(2), column: try record.number(2))
        var style = try record.number(2)
        lastStyle = style
        func add(_ text: String, isText: Bool = false) {
            cells.append(
                Cell(
                    address: address, text: text, isText: isText, style: style,
                    hasFormula: kind == .formula))
        }
        switch kind {
        case .sharedLabel:
            guard let text = sharedTexts.dropFirst(try record.number(4)).first else {
                throw DataError.damagedWorkbook(tr("a cell refers to a text that is not there"))
            }
            add(text, isText: true)
        case .label, .richLabel:
            add(try cellText(in: &record), isText: true)
        case .booleanOrError:
            add(Self.text(ofCode: try record.number(1), isError: try record.number(1) != 0))
        case .number: add(text(of: Double(bitPattern: try record.bits()), style: style))
        case .formula:
            // A result that is no number is marked by its last two bytes, and a text follows in a record of its own.
            let bits = try record.bits()
            let flags = try record.number(2)
            let cache = try record.number(4)
            let summed = encoding == nil ? try Self.summedRange(in: &record) : nil
            // Libraries write a zero that is always to be calculated, or an empty text with nothing else filled in.
            defer {
                cells[cells.count - 1].summed = summed
                cells[cells.count - 1].mayBePlaceholder =
                    cache == 0
                    && (bits == 0 && flags == 3 || bits == 0xFFFF_0000_0000_0003 && flags == 0)
            }
            guard bits >> 48 == 0xFFFF else {
                return add(text(of: Double(bitPattern: bits), style: style, isResult: true))
            }
            let isText = bits & 0xFF == 0 || bits & 0xFF == 3
            add(
                isText ? "" : Self.text(ofCode: Int(bits >> 16 & 0xFF), isError: bits & 0xFF == 2),
                isText: isText)
        default:
            add(text(of: Self.unpack(try record.number(4)), style: style))
            while kind == .packedNumbers, record.remainingCount >= 8 {
                address.column += 1
                style = try record.number(2)
                add(text(of: Self.unpack(try record.number(4)), style: style))
            }
        }
    }

    /// Reads a formula of Excel 97 that is one range, and then SUM as an attribute or as a function.
    private static func summedRange(in record: inout BinaryRecord) throws -> CellRange? {
        guard record.remainingCount >= 15, try record.number(2) == 13,
            try record.number(1) & 0x1F == 5
        else { return nil }
        let edges = try (0..<4).map { _ in try record.number(2) }
        let call = try record.number(4)
        guard call & 0xFFFF == 0x1019 || call & 0xFFFF_FF9F == 0x0004_0102 else { return nil }
        return CellRange(
            CellAddress(row: edges[0], column: edges[2] & 0xFF),
            CellAddress(row: edges[1], column: edges[3] & 0xFF))
    }

    private func cellText(in record: inout BinaryRecord) throws -> String {
        try record.text(
            lengthSize: 2,
            encoding: encoding?.transcoder(forFont: styles.dropFirst(lastStyle).first?.font ?? 0))
    }

    private func text(of number: Double, style: Int, isResult: Bool = false) -> String {
        let format = style < styles.count ? styles[style].format : 0
        return (customFormats[format] ?? NumberFormat(builtIn: format)).text(
            for: number, in: dates, isResult: isResult)
    }

    private static func text(ofCode code: Int, isError: Bool) -> String {
        isError ? errors[code] ?? "#N/A" : code == 0 ? "FALSE" : "TRUE"
    }

    /// Thirty bits are a whole number or the top of a double, and may be a hundred times the value.
    private static func unpack(_ packed: Int) -> Double {
        let value =
            packed & 2 != 0
            ? Double(Int32(truncatingIfNeeded: packed) >> 2)
            : Double(bitPattern: UInt64(packed & ~3) << 32)
        return packed & 1 != 0 ? value / 100 : value
    }
}
