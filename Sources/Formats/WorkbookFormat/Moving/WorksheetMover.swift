import RowanFiles
import RowanSupport
import Translation

/// Copies a worksheet part with its rows and cells in their new places, and its formulas following. A row in which nothing changes keeps its bytes.
final class WorksheetMover: WorksheetReader {
    /// One cell of the row that is being read.
    private struct MovedCell {
        let address: CellAddress
        let startTag: Range<Int>
        let end: Int
        /// Its formula's element, and what takes the place of that.
        let formula: (range: Range<Int>, markup: [UInt8])?
    }

    /// The shared texts of the cells that are deleted.
    private(set) var droppedStrings = StringIndices()
    /// The new addresses of the formulas that have lost a cell that they read.
    private(set) var brokenCells: [CellAddress] = []
    /// All the elements but the cells.
    private(set) var settings = XMLPart.Collector()

    private let sheet: Int
    private let references: ReferenceMover
    /// Nil unless its own cells move.
    private let move: SheetMove?
    private let oldFormulas: SheetFormulas
    /// The rows are put here in their old order.
    private let spool: PartSplicer
    /// For each run of neighbouring rows, its new rows and where it is in the spool.
    private var pieces: [(rows: Range<Int>, bytes: Range<Int>)] = []
    private var dataTags = (start: 0..<0, end: 0..<0)
    private var tags = (row: 0..<0, cell: 0..<0, formula: 0..<0)
    private var cells: [MovedCell] = []
    private var lastCellEnd = 0
    private var row = 0
    private var prefix = ""
    private var hasNewFormulas = false

    /// `formulas` are the sheet's, if its own cells move.
    init(
        _ part: String, in archive: ZipArchive, sheet: Int, formulas: SheetFormulas?,
        references: ReferenceMover
    ) throws {
        self.sheet = sheet
        self.references = references
        move = references.moves[sheet].flatMap { $0.isInPlace ? nil : $0 }
        oldFormulas = formulas ?? SheetFormulas()
        spool = try PartSplicer(part, in: archive)
        try super.init(part, in: archive)
    }

    /// Returns the new part with some changes to its settings, or nil if it needs none.
    func finish(with splices: [XMLPart.Splice]) throws -> FileSource? {
        guard move != nil || hasNewFormulas || !splices.isEmpty else { return nil }
        let rows = try spool.written()
        let output = try PartSplicer(spool.source)
        try output.apply(splices.filter { $0.range.lowerBound <= dataTags.start.lowerBound })
        if !dataTags.end.isEmpty {
            try output.skip(dataTags.start.upperBound..<dataTags.end.lowerBound)
            for piece in pieces.sorted(by: { $0.rows.lowerBound < $1.rows.lowerBound }) {
                try output.put(piece.bytes, of: rows)
            }
        }
        try output.apply(splices.filter { $0.range.lowerBound > dataTags.start.lowerBound })
        return try output.finish()
    }

    override func start(_ name: XMLName, _ attributes: XMLAttributes) throws {
        try super.start(name, attributes)
        guard isInData else {
            return try settings.start(name, attributes, depth: depth, tag: tagRange)
        }
        switch name {
        case "c": tags.cell = tagRange
        case "f": tags.formula = tagRange
        case "row":
            tags.row = tagRange
            lastCellEnd = tags.row.upperBound
            row = cell.address.row
        case "sheetData":
            dataTags.start = tagRange
            prefix = name.prefix
        default: break
        }
    }

    override func end(_ name: XMLName) throws {
        guard isInData else { return settings.end(tag: tagRange) }
        if "f" ~= name {
            tags.formula = tags.formula.lowerBound..<tagRange.upperBound
        } else if "row" ~= name {
            try writeRow(endingAt: tagRange.upperBound)
        } else if depth == 2 {
            dataTags.end = tagRange
        }
        try super.end(name)
    }

    override func text(_ bytes: UnsafeBufferPointer<UInt8>) throws {
        if isInData { try super.text(bytes) } else { settings.text(bytes) }
    }

    override func didRead(_ cell: Cell) throws {
        lastCellEnd = tagRange.upperBound
        guard let address = move == nil ? cell.address : move?.address(of: cell.address) else {
            if let index = sharedStringIndex { droppedStrings.insert(index) }
            return
        }
        let markup = try cell.hasFormula ? formulaMarkup(at: address) : nil
        hasNewFormulas = hasNewFormulas || markup != nil
        cells.append(
            MovedCell(
                address: address, startTag: tags.cell, end: lastCellEnd,
                formula: markup.map { (tags.formula, $0) }))
    }

    /// Nil if the cell's formula stays as it is written. The cells that shared one each get their own, since they may no longer be alike.
    private func formulaMarkup(at address: CellAddress) throws -> [UInt8]? {
        let old = cell.address
        let isShared = formulaTag.kind == "shared"
        guard
            !formulaText.isEmpty
                || isShared && formulaTag.group.flatMap({ sharedFormulas[$0] }) != nil,
            references.mayChange(formula, inSheet: sheet)
        else { return nil }
        // The commonest formula reads only its own row, and so is the same in any other.
        let isSame =
            move?.columns.isInPlace == true
            && formula.references.allSatisfy { $0.sheets.isEmpty && $0.rows?.isOwnRow == true }
        let moved =
            try isSame
            ? formula
            : references.formula(
                formula, inSheet: sheet, from: old, to: address,
                filling: oldFormulas.run(at: old)?.filling ?? .none)
        if moved.references.contains(where: \.isLost) { brokenCells.append(address) }
        guard isShared || moved != formula || address != old else { return nil }
        var tag = try spool.bytes(in: tags.formula)
        tag = XMLText.opening(Array(tag[...(tag.firstIndex(of: UInt8(ascii: ">")) ?? 0)]))
        if isShared {
            tag = XMLText.tag(tag, setting: ["t": nil, "ref": nil, "si": nil])
        } else if let range = formulaTag.range.flatMap({ move?.range($0) }) {
            tag = XMLText.tag(tag, setting: ["ref": range.shortDescription])
        }
        return tag + XMLText.escaped(moved.text(at: address)).utf8 + "</\(prefix)f>".utf8
    }

    private func writeRow(endingAt end: Int) throws {
        defer { cells.removeAll(keepingCapacity: true) }
        guard let new = move == nil ? row : move?.rows.position(of: row) else { return }
        let start = spool.writtenCount
        let keepsColumns = move?.columns.isInPlace != false
        // A row that has no number would take that of the row after the one that it now follows.
        if move == nil, !cells.contains(where: { $0.formula != nil }) {
            try spool.put(tags.row.lowerBound..<end)
        } else {
            let tag = try spool.bytes(in: tags.row)
            spool.put(
                XMLText.tag(
                    keepsColumns ? tag : XMLText.tag(tag, setting: ["spans": nil]),
                    setting: ["r": String(new + 1)]))
            if !keepsColumns { cells.sort { $0.address.column < $1.address.column } }
            for cell in cells { try write(cell) }
            try spool.put(lastCellEnd..<end)
        }
        if let last = pieces.last, last.rows.upperBound == new {
            pieces[pieces.count - 1] = (
                last.rows.lowerBound..<new + 1, last.bytes.lowerBound..<spool.writtenCount
            )
        } else {
            pieces.append((new..<new + 1, start..<spool.writtenCount))
        }
    }

    private func write(_ cell: MovedCell) throws {
        // Nearly every tag starts with its address, which is then replaced without taking the tag apart.
        let addressEnd = try spool.withBytes(in: cell.startTag) { tag in
            tag.starts(with: "<c r=\"".utf8) ? tag[6...].firstIndex(of: .doubleQuote) : nil
        }
        var next = cell.startTag.upperBound
        if let addressEnd {
            spool.sink.reserve(32)
            spool.sink.put("<c r=\"")
            cell.address.write(to: &spool.sink)
            next = cell.startTag.lowerBound + addressEnd
        } else {
            spool.put(
                XMLText.tag(
                    try spool.bytes(in: cell.startTag), setting: ["r": cell.address.description]))
        }
        if let (range, markup) = cell.formula {
            try spool.put(next..<range.lowerBound)
            spool.put(markup)
            next = range.upperBound
        }
        try spool.put(next..<cell.end)
    }
}
