import RowanSupport
import Translation

/// Reads the values of one sheet of an .ods file. All its sheets are in one part, so their names and their formulas
/// are found on the way.
final class OpenDocumentParser: XMLReader, SheetParser {
    private final class StyleReader: XMLReader {
        var styles = OpenDocumentStyles()

        override func end(_ name: XMLName) { styles.end(name) }
        override func text(_ bytes: UnsafeBufferPointer<UInt8>) { styles.take(text: bytes) }

        override func start(_ name: XMLName, _ attributes: XMLAttributes) {
            styles.take(name, attributes)
        }
    }

    private struct Cell {
        let columns: Range<Int>
        let depth: Int
        /// Nil if its paragraphs are its value.
        var value: String?
        var isText = true
        var isAwaiting = false
        var mayBeError = false
        var paragraphCount = 0
        var format = NumberFormat()
    }

    private(set) var sheets: [Sheet] = []
    private(set) var chosen: Int?
    private let wanted: String?
    private let builder: SheetBuilder
    private var styles = OpenDocumentStyles()
    private var workbook = WorkbookFormulas()

    /// Zero outside a sheet.
    private var sheetDepth = 0
    private var columnStyles: [String?] = []
    private var rows = 0..<0
    private var rowCells: [Cell] = []
    private var nextColumn = 0
    private var cell: Cell?
    private var paragraphs: [UInt8] = []
    private var isInParagraph = false
    /// The depth of a comment or a drawing, whose text is not the cell's.
    private var skippedDepth: Int?

    /// Without a name it takes the first sheet that is not hidden.
    init(_ archive: ZipArchive, sheet name: String?, into builder: SheetBuilder) throws {
        wanted = name
        self.builder = builder
        let manifest = "META-INF/manifest.xml"
        if archive.contains(manifest), case let part = try archive.open(manifest),
            try part.read(upTo: min(part.size, 1 << 20)).firstRange(of: "encryption-data".utf8)
                != nil
        {
            throw DataError.encryptedWorkbook
        }
        if archive.contains("styles.xml") {
            let reader = try StyleReader("styles.xml", in: archive)
            try reader.readToEnd()
            styles = reader.styles
        }
        try super.init("content.xml", in: archive)
    }

    func formulas(needsOtherSheets: Bool) -> WorkbookFormulas { workbook }

    override func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
        guard skippedDepth == nil else { return }
        if cell != nil { return try startInCell(name, attributes) }
        switch name {
        case "table-cell", "covered-table-cell": if sheetDepth > 0 { try startCell(attributes) }
        case "table-row":
            rows =
                rows.upperBound..<rows.upperBound
                + min(max(attributes.number("number-rows-repeated") ?? 1, 1), 1 << 30)
            nextColumn = 0
        case "table-column" where isInChosenSheet:
            let count = min(
                attributes.number("number-columns-repeated") ?? 1,
                CellAddress.columnLimit - columnStyles.count)
            columnStyles += repeatElement(attributes["default-cell-style-name"], count: count)
        case "table" where sheetDepth == 0: try startSheet(attributes)
        case "shapes", "dde-links", "tracked-changes": skippedDepth = depth
        case "named-range":
            workbook.define(
                attributes["name"] ?? "",
                as: OpenDocumentText.range(attributes["cell-range-address"] ?? ""))
        case "named-expression":
            workbook.define(
                attributes["name"] ?? "",
                as: OpenDocumentText.formula(attributes["expression"] ?? ""))
        default: if sheetDepth == 0 { styles.take(name, attributes) }
        }
    }

    override func end(_ name: XMLName) throws {
        if sheetDepth == 0 { styles.end(name) }
        if let skipped = skippedDepth {
            if depth == skipped { skippedDepth = nil }
        } else if var ended = cell {
            if depth == ended.depth + 1 { isInParagraph = false }
            guard depth == ended.depth else { return }
            cell = nil
            if ended.mayBeError, OpenDocumentText.isError(paragraphs) {
                ended.value = nil
                ended.isText = false
            }
            ended.value = ended.value ?? String(decoding: paragraphs, as: UTF8.self)
            // LibreOffice stores a truth value that a formula gives as a number, and only shows it as a word.
            if !ended.isText,
                let word = ended.value == "1" ? "TRUE" : ended.value == "0" ? "FALSE" : nil,
                paragraphs.elementsEqual(word.utf8)
            {
                ended.value = word
            }
            ended.isAwaiting = ended.isAwaiting && ended.paragraphCount == 0
            if ended.isAwaiting || ended.value?.isEmpty == false { rowCells.append(ended) }
        } else if "table-row" ~= name {
            try endRow()
        } else if depth == sheetDepth {
            if isInChosenSheet {
                builder.facts.formulas = workbook.sheets[sheets.count - 1] ?? SheetFormulas()
            }
            sheetDepth = 0
        } else if depth == 1, chosen == nil, wanted == nil, !sheets.isEmpty {
            throw DataError.refused(
                tr(
                    "All the sheets are hidden. Name one of them: %s",
                    sheets.prefix(40).map(\.name).joined(separator: ", ")))
        }
    }

    override func text(_ bytes: UnsafeBufferPointer<UInt8>) throws {
        if sheetDepth == 0 { styles.take(text: bytes) }
        if isInParagraph, skippedDepth == nil { try append(bytes) }
    }

    private var isInChosenSheet: Bool { sheetDepth > 0 && chosen == sheets.count - 1 }

    private func startSheet(_ attributes: XMLAttributes) throws {
        guard sheets.count < 100_000 else { throw DataError.expandsTooMuch }
        let sheet = Sheet(
            name: attributes["name"] ?? "",
            isHidden: attributes["style-name"].map(styles.hiddenSheetStyles.contains) == true)
        if chosen == nil, wanted.map({ $0 == sheet.name }) ?? !sheet.isHidden {
            chosen = sheets.count
        }
        sheets.append(sheet)
        sheetDepth = depth
        rows = 0..<0
    }

    private func startCell(_ attributes: XMLAttributes) throws {
        let columns =
            nextColumn..<nextColumn
            + min(max(attributes.number("number-columns-repeated") ?? 1, 1), 1 << 20)
        nextColumn = columns.upperBound
        let formula = attributes["formula"]
        if let formula { try note(formula, in: columns, attributes) }
        guard isInChosenSheet else {
            skippedDepth = depth
            return
        }
        noteMerge(at: CellAddress(row: rows.lowerBound, column: columns.lowerBound), attributes)
        var next = Cell(columns: columns, depth: depth)
        lazy var format = styles.format(
            ofStyle: attributes["style-name"] ?? columnStyles.dropFirst(columns.lowerBound).first
                ?? nil)
        var types: [String] = []
        attributes.visit {
            if "value-type" ~= $0 { types.append(String(decoding: $1, as: UTF8.self)) }
        }
        // An error is marked by a second attribute of that name, and is spelled only in the paragraph.
        switch types.contains("error") ? "error" : types.first {
        case "float", "percentage", "currency":
            next.value = attributes["value"].map {
                Double($0).map { format.padded((formula == nil ? $0 : $0.asResult).shortestText) }
                    ?? $0
            }
        case "date":
            next.value = attributes["date-value"].map { OpenDocumentText.date($0, in: format) }
        case "time": next.value = attributes["time-value"].map(OpenDocumentText.time)
        case "boolean": next.value = attributes["boolean-value"]?.uppercased()
        case "string": next.value = attributes["string-value"]
        default: next.isAwaiting = formula != nil
        }
        // Plain ODF has no type for an error, and gives it an empty text or a zero.
        next.mayBeError =
            formula != nil
            && (types.first == "string"
                ? next.value?.isEmpty != false
                : types.first != "float" || attributes["value"] == "0")
        next.isText =
            types.isEmpty ? formula == nil : types[0] == "string" && !types.contains("error")
        if !next.isText { next.format = format }
        paragraphs.removeAll(keepingCapacity: true)
        cell = next
    }

    private func noteMerge(at cell: CellAddress, _ attributes: XMLAttributes) {
        guard let height = attributes.number("number-rows-spanned"),
            builder.facts.mergedRanges.count < 10_000_000
        else { return }
        let width = attributes.number("number-columns-spanned") ?? 1
        let last = CellAddress(
            row: cell.row + min(max(height, 1), CellAddress.rowLimit) - 1,
            column: cell.column + min(max(width, 1), CellAddress.columnLimit) - 1)
        builder.facts.mergedRanges.append(CellRange(cell, last))
    }

    private func startInCell(_ name: XMLName, _ attributes: XMLAttributes) throws {
        guard isInParagraph else {
            guard "p" ~= name || "h" ~= name else {
                skippedDepth = depth
                return
            }
            if cell?.paragraphCount != 0 { paragraphs.append(.lineFeed) }
            cell?.paragraphCount += 1
            isInParagraph = true
            return
        }
        switch name {
        case "s":
            try append(
                repeatElement(.space, count: min(attributes.number("c") ?? 1, Self.tokenLimit)))
        case "tab": try append([.tab])
        case "line-break": try append([.lineFeed])
        case "annotation", "ruby-text": skippedDepth = depth
        default: break
        }
    }

    private func append(_ bytes: some Collection<UInt8>) throws {
        guard paragraphs.count + bytes.count < Self.tokenLimit else {
            throw DataError.expandsTooMuch
        }
        paragraphs += bytes
    }

    private func note(_ text: String, in columns: Range<Int>, _ attributes: XMLAttributes) throws {
        guard columns.upperBound <= CellAddress.columnLimit else { throw DataError.expandsTooMuch }
        var range = CellRange(rows: rows, columns: columns)
        let formula = FormulaParser.parse(OpenDocumentText.formula(text).utf8, at: range.first)
        if let height = attributes.number("number-matrix-rows-spanned"),
            let width = attributes.number("number-matrix-columns-spanned"), height > 0, width > 0
        {
            range = CellRange(
                rows: (0..<height).shifted(by: rows.lowerBound),
                columns: (0..<min(width, CellAddress.columnLimit)).shifted(by: columns.lowerBound))
        }
        if range.isOneCell {
            try workbook.sheets[sheets.count - 1, default: SheetFormulas()].add(
                formula, at: range.first)
        } else {
            try workbook.sheets[sheets.count - 1, default: SheetFormulas()].add(
                formula, over: range, isArray: false)
        }
    }

    /// Empty rows are often repeated to the end of the sheet, and cost nothing.
    private func endRow() throws {
        guard !rowCells.isEmpty else { return }
        defer { rowCells.removeAll(keepingCapacity: true) }
        guard rows.count < 20_000_000 / max(rowCells.reduce(0) { $0 + $1.columns.count }, 1) else {
            throw DataError.expandsTooMuch
        }
        builder.sourceSize = offset
        for row in rows {
            for cell in rowCells {
                for address in cell.columns.lazy.map({ CellAddress(row: row, column: $0) }) {
                    if !cell.isText { builder.facts.styles.note(cell.format, at: address) }
                    try cell.isAwaiting
                        ? builder.addAwaiting(at: address)
                        : builder.add(cell.value ?? "", isText: cell.isText, at: address)
                }
            }
        }
    }
}
