import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// Copies a worksheet part with some cells changed and some stored results taken out or put in. All other bytes are kept.
final class WorksheetRewriter: WorksheetReader {
    /// The cells that had a formula, and have a value now.
    private(set) var replacedFormulas: [CellAddress] = []
    /// The first cell whose date is stored as text, for want of a style to show it in.
    private(set) var unstyledDate: CellAddress?
    /// The first cell that had a number or a date, and has text now.
    private(set) var retypedCell: CellAddress?
    /// The first cell whose text had a currency or another unit, which its number is stored without.
    private(set) var lostUnit: CellAddress?
    /// The first cell whose amount is stored as text, since its format would show it in another unit.
    private var otherUnit: CellAddress?
    /// The shared texts that the new sheet uses, and those of the cells that have been emptied or replaced.
    private(set) var usedStrings = StringIndices()
    private(set) var droppedStrings = StringIndices()
    /// Of the sheet as it was.
    private(set) var zeros = ZeroResults()
    /// The elements after an edited sheet's cells that may repeat what those said.
    private(set) var linksAndFilters = XMLPart.Collector()

    private let splicer: PartSplicer
    private let stale: SheetCells
    private let results: [CellAddress: StoredResult]
    private let written: SheetCells
    private var edits: EditedCells?
    private let editedColumns: [Int]
    private var waitingRows: ArraySlice<Int>
    /// The edited cells of the present row that are still to be written.
    private var waitingColumns: ArraySlice<Int> = []

    private var prefix = ""
    private var hasData = false
    private var tags = (data: 0..<0, row: 0..<0, cell: 0..<0)
    private var formulaRange = 0..<0
    /// The shared formulas that have lost the cell that spelled them.
    private var orphanedGroups = Set<String>()
    /// The style of the last record with a value in each column, for new cells below it.
    private var lastStyles = [Int?](repeating: nil, count: CellAddress.columnLimit)
    private let firstRecordRow: Int
    private var columnStyles: [Int: Int] = [:]

    init(
        _ part: String, in archive: ZipArchive, edits: EditedCells?, stale: SheetCells,
        results: [CellAddress: StoredResult] = [:]
    ) throws {
        self.results = results
        written = edits?.written ?? SheetCells()
        self.edits = edits
        self.stale = stale
        firstRecordRow = edits?.layout.firstRow ?? 0
        editedColumns = written.rowsByColumn.keys.sorted()
        waitingRows = ArraySlice(written.rows.ranges.joined())
        splicer = try PartSplicer(part, in: archive)
        try super.init(part, in: archive)
    }

    func rewriteCells(progress: WorkProgress) throws {
        while try step() { try progress.report(Int(fraction * 1000), of: 1000) }
        guard hasData else {
            throw DataError.refused(tr("This sheet has no cells. It may be a chart"))
        }
    }

    /// Makes some changes to what follows the cells, and returns the new part.
    func finish(with splices: [XMLPart.Splice]) throws -> FileSource {
        try splicer.apply(splices)
        return try splicer.finish()
    }

    override func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
        try super.start(name, attributes)
        if !isInData, hasData, edits != nil,
            linksAndFilters.isInElement || "hyperlinks" ~= name || "autoFilter" ~= name
        {
            return try linksAndFilters.start(name, attributes, depth: depth, tag: tagRange)
        }
        switch name {
        case "dimension" where depth == 2: try widen(CellRange(attributes["ref"]))
        case "col" where depth == 3:
            let first = attributes.number("min") ?? 0
            let last = attributes.number("max") ?? 0
            for column in editedColumns where first <= column + 1 && column < last {
                columnStyles[column] = attributes.number("style")
            }
        case "sheetData" where depth == 2:
            prefix = name.prefix
            hasData = true
            tags.data = tagRange
        case "row" where isInData:
            tags.row = tagRange
            let row = cell.address.row
            if waitingRows.first.map({ $0 < row }) == true {
                try splicer.copy(upTo: tagRange.lowerBound)
                try writeNewRows(before: row)
            }
            if waitingRows.first == row {
                waitingColumns = columns(inRow: waitingRows.removeFirst())
            }
        case "c" where isInData: tags.cell = tagRange
        case "f" where isInData: formulaRange = tagRange
        default: break
        }
    }

    override func end(_ name: XMLName) throws {
        if !isInData, linksAndFilters.isInElement {
            linksAndFilters.end(tag: tagRange)
        } else if isInData, "f" ~= name {
            formulaRange = formulaRange.lowerBound..<tagRange.upperBound
        } else if isInData, "row" ~= name, !waitingColumns.isEmpty {
            try append(to: "row", startTag: tags.row) {
                try writeNewCells(inRow: cell.address.row, before: .max)
            }
        } else if isInData, depth == 2, !waitingRows.isEmpty {
            try append(to: "sheetData", startTag: tags.data) { try writeNewRows(before: .max) }
        }
        try super.end(name)
    }

    override func didRead(_ cell: Cell) throws {
        let address = cell.address
        let whole = tags.cell.lowerBound..<tagRange.upperBound
        if waitingColumns.first.map({ $0 < address.column }) == true {
            try splicer.copy(upTo: whole.lowerBound)
            try writeNewCells(inRow: address.row, before: address.column)
        }
        let group = cell.hasFormula && formulaTag.kind == "shared" ? formulaTag.group : nil
        let orphaned = group.flatMap {
            orphanedGroups.contains($0) && formulaText.isEmpty ? sharedFormulas[$0] : nil
        }
        // A record that is added over cells which were made ready for it leaves them their formulas and their styles.
        let isEdited =
            waitingColumns.first == address.column && waitingColumns.popFirst() != nil
            && (edits?.cells.contains(address) == true
                || (!cell.hasFormula || edits?.change.move.rows.isInPlace == false)
                    && edits?.filled.contains(address) == true)
        let isStale = !isEdited && stale.contains(address)
        zeros.take(cellOf: self)
        if let index = sharedStringIndex {
            if isEdited || isStale {
                droppedStrings.insert(index)
            } else {
                usedStrings.insert(index)
            }
        }
        if isEdited {
            if cell.hasFormula, edits?.filled.contains(address) != true {
                replacedFormulas.append(address)
            }
            if let group, !formulaText.isEmpty { orphanedGroups.insert(group) }
            try splicer.skip(whole)
            try write(address, replacing: cell)
        } else if isStale {
            try splicer.skip(whole)
            let result = results[address]
            splicer.put(XMLText.opening(try startTag(setting: ["t": result?.typeName, "vm": nil])))
            if cell.hasFormula {
                splicer.put(try orphaned.map { markup(of: $0) } ?? splicer.bytes(in: formulaRange))
            }
            if let result {
                splicer.sink.append(
                    "<", prefix, "v>", XMLText.escaped(result.value), "</", prefix, "v>")
            }
            splicer.put("</\(prefix)c>".utf8)
        } else if let orphaned {
            try splicer.skip(formulaRange)
            splicer.put(markup(of: orphaned))
        }
        if cell.hasValue || cell.hasFormula, address.row >= firstRecordRow {
            lastStyles[address.column] = cell.style
        }
    }

    private func columns(inRow row: Int) -> ArraySlice<Int> {
        editedColumns.filter { written.contains(CellAddress(row: row, column: $0)) }[
            ...]
    }

    private func markup(of formula: Formula) -> [UInt8] {
        Array("<\(prefix)f>\(XMLText.escaped(formula.text(at: cell.address)))</\(prefix)f>".utf8)
    }

    private func startTag(setting attributes: KeyValuePairs<String, String?>) throws -> [UInt8] {
        XMLText.tag(try splicer.bytes(in: tags.cell), setting: attributes)
    }

    private func widen(_ stated: CellRange?) throws {
        guard let stated, let lastRow = waitingRows.last, let lastColumn = editedColumns.last else {
            return
        }
        let grown = CellRange(
            rows: min(
                stated.rows.lowerBound, waitingRows.first ?? 0)..<max(
                    stated.rows.upperBound, lastRow + 1),
            columns: min(
                stated.columns.lowerBound, editedColumns[0])..<max(
                    stated.columns.upperBound, lastColumn + 1))
        guard grown != stated else { return }
        try splicer.skip(tagRange)
        splicer.put(
            XMLText.tag(try splicer.bytes(in: tagRange), setting: ["ref": grown.description]))
    }

    /// Writes at the end of the element that is ending, which may have had no end tag.
    private func append(to name: String, startTag: Range<Int>, _ write: () throws -> Void) throws {
        guard tagRange.isEmpty else {
            try splicer.copy(upTo: tagRange.lowerBound)
            return try write()
        }
        try splicer.skip(startTag)
        splicer.put(XMLText.opening(try splicer.bytes(in: startTag)))
        try write()
        splicer.put("</\(prefix)\(name)>".utf8)
    }

    private func writeNewRows(before end: Int) throws {
        while let row = waitingRows.first, row < end {
            try WorkProgress.checkCurrent()
            waitingColumns = columns(inRow: waitingRows.removeFirst())
            splicer.put("<\(prefix)row r=\"\(row + 1)\">".utf8)
            try writeNewCells(inRow: row, before: .max)
            splicer.put("</\(prefix)row>".utf8)
        }
    }

    private func writeNewCells(inRow row: Int, before end: Int) throws {
        while let column = waitingColumns.first, column < end {
            try write(CellAddress(row: row, column: waitingColumns.removeFirst()), replacing: nil)
        }
    }

    private func write(_ address: CellAddress, replacing old: Cell?) throws {
        let inherited = edits?.inheritedStyle(at: address)
        let formula =
            try edits?.filled.contains(address) == true ? edits?.formula(at: address) : nil
        guard let text = try edits?.cells.contains(address) == true ? edits?.text(at: address) : "",
            old != nil || !text.isEmpty || formula != nil || inherited ?? 0 != 0
        else { return }
        let wasValue = old.map { $0.hasValue && $0.type == .number } ?? false
        let styles = [
            old?.style, inherited, lastStyles[address.column], columnStyles[address.column],
        ]
        .compactMap { $0 }
        let notated = try edits?.notatedContent(of: text, at: address, styles: styles)
        guard
            let (content, style) = notated
                ?? edits?.content(of: text, at: address, styles: styles, wasValue: wasValue)
        else { return }
        let styleName = style == 0 ? nil : String(style)
        let typeName = text.isEmpty ? nil : content.typeName
        if old == nil {
            splicer.put(
                "<\(prefix)c r=\"\(address)\"\(styleName.map { " s=\"\($0)\"" } ?? "")\(typeName.map { " t=\"\($0)\"" } ?? "")>"
                    .utf8)
        } else {
            // The cell's metadata was about its old value.
            splicer.put(
                XMLText.opening(
                    try startTag(setting: ["s": styleName, "t": typeName, "cm": nil, "vm": nil])))
        }
        if let formula {
            let attributes = formula.isArray ? #" t="array" ref="\#(address)""# : ""
            splicer.sink.append(
                "<", prefix, "f", attributes, ">", XMLText.escaped(formula.text(at: address)), "</",
                prefix, "f>")
        }
        if !text.isEmpty {
            do {
                try text.withBytes { try content.write($0, prefix: prefix, to: &splicer.sink) }
            } catch let error as DataError { throw error.located(in: tr("cell %s", address)) }
            if case .number(_, _, isPercent: false) = content, text.withBytes(\.hasUnit) {
                lostUnit = lostUnit ?? address
            }
            let isLeftAsText = content == .text && notated == nil
            if isLeftAsText, wasValue { retypedCell = retypedCell ?? address }
            if isLeftAsText, !wasValue, edits?.isDate(text, at: address) == true {
                unstyledDate = unstyledDate ?? address
            }
            if isLeftAsText, edits?.isAmount(text, at: address, unsuitedTo: style) == true {
                otherUnit = otherUnit ?? address
            }
        }
        splicer.put("</\(prefix)c>".utf8)
        try splicer.flushIfFull()
    }
}

extension WorksheetRewriter {
    /// What the user should know of how the cells were stored.
    var findings: [Finding] {
        let count = replacedFormulas.count
        return [
            retypedCell.map { tr("Cell %s held a number or a date, and holds text now", $0) },
            lostUnit.map {
                tr(
                    "Cell %s is stored as a number, without its unit unless its format shows one",
                    $0)
            },
            otherUnit.map {
                tr(
                    "The amount in cell %s is stored as text, since its cell's format shows another currency or unit",
                    $0)
            },
            unstyledDate.map {
                tr(
                    "The date or duration in cell %s is stored as text, since it or its cell's format does not suit a workbook's dates",
                    $0)
            },
            replacedFormulas.first.map {
                trn(
                    "%s formula is replaced by a value, in cell %s",
                    "%s formulas are replaced by values, from cell %s on", count: count,
                    count.grouped, $0)
            },
        ].compactMap { $0.map { Finding(.doubt, $0) } }
    }
}
