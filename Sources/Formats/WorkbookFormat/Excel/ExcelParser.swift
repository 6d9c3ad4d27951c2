import RowanSupport
import RowanTables
import Translation

/// Reads the values of one sheet of an .xlsx or .xlsm file.
final class ExcelParser: SheetParser {
    private final class ValueReader: WorksheetReader {
        private let package: ExcelPackage
        private let builder: SheetBuilder
        private let strings: SharedStrings?
        /// Reads ahead, once a result is met that may be a placeholder.
        private let survey: WorksheetSurvey?
        /// Dates repeat, and are slow to spell.
        private var spelledDays: [Int: String] = [:]

        init(_ part: String, of package: ExcelPackage, into builder: SheetBuilder) throws {
            self.package = package
            self.builder = builder
            let archive = package.archive
            strings = try package.part(ofKind: "sharedStrings", in: archive).map {
                try SharedStrings($0, in: archive)
            }
            survey =
                package.calculation.mayHavePlaceholders
                ? try WorksheetSurvey(part, in: archive) : nil
            try super.init(part, in: archive)
        }

        override func didRead(_ cell: Cell) throws {
            builder.facts.styles.note(cell.style, at: cell.address)
            let text =
                cell.type.isText && cell.type != .sharedText
                ? value.bytes : value.bytes.withoutSpace
            guard !text.isEmpty else {
                if cell.hasValue ? cell.hasFormula && !cell.type.isText : isResult {
                    try builder.addAwaiting(at: cell.address)
                }
                return
            }
            if let survey, isZero, let origin = resultOrigin, try !survey.isCalculated(origin) {
                return try builder.addAwaiting(at: cell.address)
            }
            switch cell.type {
            case .sharedText:
                guard let index = text.smallNumber, let strings else {
                    throw DataError.damagedWorkbook(tr("a cell refers to a text that is not there"))
                }
                try builder.add(strings.text(at: index), isText: true, at: cell.address)
            case .inlineText where ExcelText.mayHaveEscapes(text),
                .formulaText where ExcelText.mayHaveEscapes(text):
                try builder.add(
                    ExcelText.decoded(String(decoding: text, as: UTF8.self)), isText: true,
                    at: cell.address)
            case .formulaText
            where package.calculation.mayBeFromLibrary && cell.hasFormula && text.isLongFraction:
                // A library that is given a number's spelling stores that as a text.
                try add(number: text, in: cell)
            case .inlineText, .formulaText, .error:
                try builder.add(text, isText: cell.type.isText, at: cell.address)
            case .boolean:
                try builder.add(
                    "1tT".utf8.contains(text[0]) ? "TRUE" : "FALSE", isText: false, at: cell.address
                )
            case .isoDate:
                try builder.add(
                    DateSystem.text(
                        forISO: String(decoding: text, as: UTF8.self),
                        as: package.format(ofStyle: cell.style).kind), isText: false,
                    at: cell.address)
            case .number: try add(number: text, in: cell)
            }
        }

        private func add(number text: UnsafeBufferPointer<UInt8>, in cell: Cell) throws {
            var format = package.format(ofStyle: cell.style)
            if !format.sections.isEmpty {
                format = format.section(for: Double(String(decoding: text, as: UTF8.self)) ?? 0)
            }
            if format.kind == .date, let day = text.smallNumber, day < 100_000 {
                if spelledDays[day] == nil {
                    spelledDays[day] = format.text(for: Double(day), in: package.dates)
                }
                return try builder.add(spelledDays[day] ?? "", isText: false, at: cell.address)
            }
            let isPlain = !format.kind.isMoment && text.isShortestNumber
            if isPlain, format.width <= 1, format.zeroCount == 0 {
                return try builder.add(text, isText: false, at: cell.address)
            }
            let written = String(decoding: text, as: UTF8.self)
            let spelled =
                isPlain
                ? format.padded(written)
                : (ShortNumber(text, decimalMark: .period)?.double ?? Double(written)).flatMap {
                    $0.isFinite ? format.text(for: $0, in: package.dates, isResult: isResult) : nil
                }
            try builder.add(spelled ?? written, isText: spelled == nil, at: cell.address)
        }
    }

    let sheets: [Sheet]
    let chosen: Int?
    private let package: ExcelPackage
    private let builder: SheetBuilder
    private let reader: ValueReader?

    init(_ package: ExcelPackage, sheet name: String?, into builder: SheetBuilder) throws {
        self.package = package
        self.builder = builder
        sheets = package.sheets
        builder.facts.styles.formats = package.formats

        let index = try sheets.index(ofSheet: name)
        chosen = index
        reader = try package.sheetParts[index].map {
            try ValueReader($0, of: package, into: builder)
        }
    }

    var fraction: Double { reader?.fraction ?? 1 }
    var namedTables: [NamedTable] { package.namedTables }

    func step() throws -> Bool {
        guard let reader else { return false }
        builder.sourceSize = reader.offset
        if try reader.step() { return true }
        builder.facts.formulas = reader.formulas
        builder.facts.mergedRanges = reader.mergedRanges
        builder.facts.isOutOfDate = package.calculation.isOutOfDate
        return false
    }

    func formulas(needsOtherSheets: Bool) throws -> WorkbookFormulas {
        try package.formulas(
            in: ZipArchive(package.bytes),
            ofSheets: needsOtherSheets ? sheets.indices.filter { $0 != chosen } : [])
    }
}

extension UnsafeBufferPointer<UInt8> {
    @inline(__always) var withoutSpace: Self {
        var start = 0
        var end = count
        while start < end, self[start] <= .space { start &+= 1 }
        while start < end, self[end &- 1] <= .space { end &-= 1 }
        return .init(rebasing: self[start..<end])
    }

    /// Whether it spells a double with a fraction, and may have more digits than a spreadsheet shows.
    fileprivate var isLongFraction: Bool { count > 16 && contains(.period) && isShortestDouble }

    /// Whether it is a whole number, or a fraction so short that no other spelling is shorter.
    @inline(__always) fileprivate var isShortestNumber: Bool {
        let start = self[0] == UInt8(ascii: "-") ? 1 : 0
        var point = count
        for index in start..<count where !self[index].isDigit {
            guard self[index] == .period, point == count else { return false }
            point = index
        }
        guard point > start, self[start] != 0x30 || point == start &+ 1 else { return false }
        return point == count || count <= 16 && self[count &- 1] > 0x30
    }
}
