import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// Writes the edits to some sheets into a copy of their workbook, with all that follows from them in the other parts.
///
/// It first moves rows and columns, then sets cells, and last puts in the results that have been worked out.
struct WorkbookSave {
    /// One table with its edits.
    struct Sheet {
        let reader: SheetReader
        let table: EditedTable
        var notations: CellNotations = [:]
    }

    let editor: ArchiveEditor
    let changes: [SheetChange]
    /// Of the workbook as it was.
    private(set) var graph = FormulaGraph(WorkbookFormulas(), sheetNames: [])
    /// By sheet and by their old addresses, the results that the edits may have changed.
    private(set) var stale: [Int: SheetCells] = [:]
    /// What the user should be told.
    private(set) var notes: [Finding] = []
    /// The first cell that had a number or a date, and has text now.
    private(set) var retypedCell: CellAddress?

    private let package: ExcelPackage
    private let sheets: [Sheet]
    /// By sheet.
    private var usedStrings: [Int: StringIndices] = [:]
    private var zeros: [Int: ZeroResults] = [:]
    private var droppedStrings = StringIndices()
    /// The large parts that have been written anew.
    private var rewrittenParts = Set<String>()

    /// Each table is of another sheet.
    init(_ sheets: [Sheet], in package: ExcelPackage) throws {
        self.sheets = sheets
        self.package = package
        editor = try ArchiveEditor(package.bytes)
        changes = try sheets.map { try $0.reader.change(by: $0.table.edits) }
    }

    /// Afterwards the stale formulas have no results.
    mutating func writeEdits(progress: WorkProgress) throws {
        let references = ReferenceMover(changes, sheetNames: package.sheets.map(\.name))
        var edited = try zip(sheets, changes).map { sheet, change in
            var cells = try EditedCells(
                sheet.table, as: change, package: package, references: references)
            cells.notations = sheet.notations
            return cells
        }
        try surveyOtherSheets()
        stale = graph.staleCells(after: changes)
        let isMoving = !references.moves.isEmpty
        let moved = try WorkbookMove(changes, in: package, graph: graph, editor: editor).perform(
            progress: progress.part(0, 0.4))
        droppedStrings = moved.droppedStrings
        rewrittenParts.formUnion(moved.parts)
        notes += moved.findings
        var texts: [Int: ReplacedTexts] = [:]
        for (index, change) in changes.enumerated() {
            let tables = try edited[index].updatedTables(in: editor.old) { graph }
            let replaced = ReplacedTexts(by: edited[index], in: sheets[index].reader)
            texts[change.sheet] = replaced
            for var part in tables.map(\.part) {
                try part.removeFromFilters(replaced)
                editor.set(part)
            }
        }
        var changed = Dictionary(
            uniqueKeysWithValues: stale.map { ($0, references.moves[$0]?.cells($1) ?? $1) })
        var dropsChain = references.moves.values.contains { !$0.isInPlace }
        for sheet in Set(changed.keys).union(texts.keys).sorted() {
            let own = edited.first { $0.change.sheet == sheet }
            let hasOtherFormulas = try rewrite(
                sheet: sheet, edits: own, texts: texts[sheet],
                stale: changed[sheet] ?? SheetCells(),
                progress: progress.part(isMoving ? 0.4 : 0, 1))
            dropsChain = dropsChain || hasOtherFormulas
            guard let own else { continue }
            changed[sheet] = own.written.union(changed[sheet] ?? SheetCells())
            for column in own.change.move.isInPlace ? 0..<0 : own.change.move.columns.new {
                changed[sheet]?.insert(
                    own.layout.skippedRows..<own.change.move.rows.new.upperBound + 1, column: column
                )
            }
        }
        if dropsChain { try removeCalculationChain() }
        try eraseUnusedStrings()
        try eraseCaches(of: changed, texts: texts)
        try editor.settle()
    }

    /// By sheet and by their new addresses, the formulas that have no result, but for some old ones and those that are copied from them.
    func awaitingCells(except others: [Int: SheetCells] = [:]) -> [Int: SheetCells] {
        var cells = Dictionary(
            uniqueKeysWithValues: stale.map { ($0, $1.subtracting(others[$0] ?? SheetCells())) })
        for change in changes {
            cells[change.sheet] = change.move.cells(cells[change.sheet] ?? SheetCells()).union(
                change.filledCells(exceptFrom: others[change.sheet] ?? SheetCells()))
        }
        return cells.filter { !$0.value.isEmpty }
    }

    /// Manual calculation stays on, since people choose it for workbooks that take minutes.
    mutating func put(_ results: WorkbookResults, progress: WorkProgress) throws {
        for (sheet, own) in results where !own.isEmpty {
            guard let part = package.sheetParts[sheet] else { continue }
            let rewriter = try WorksheetRewriter(
                part, in: editor.old, edits: nil, stale: SheetCells(own.keys), results: own)
            try rewriter.rewriteCells(progress: progress)
            editor.set(part, to: try rewriter.finish(with: []))
        }
        guard !graph.isEmpty else { return }
        let hasZeros =
            zeros.values.contains { !$0.isEmpty }
            || results.values.contains { $0.values.contains { $0.value == "0" } }
        let hasRealZeros =
            hasZeros
            && (!package.calculation.mayHavePlaceholders || zeros.values.allSatisfy(\.areAllReal))
        try editor.edit(package.workbookPart) {
            CalculationSettings.askForRecalculation(in: &$0, hasRealZeros: hasRealZeros)
        }
    }

    /// It reads the large parts back, since one that is not well formed would cost the user the whole workbook.
    func write(to file: OpenFile) throws {
        try editor.write(to: file)
        let saved = try ZipArchive(file.contents())
        for part in rewrittenParts { try XMLReader(part, in: saved).readToEnd() }
    }

    private mutating func surveyOtherSheets() throws {
        let others = package.sheets.indices.filter { sheet in
            !changes.contains { $0.sheet == sheet }
        }
        var formulas = try package.formulas(in: editor.old, ofSheets: others) { sheet, survey in
            usedStrings[sheet] = survey.usedStrings
            zeros[sheet] = survey.zeros
        }
        for change in changes { formulas.sheets[change.sheet] = change.facts.formulas }
        graph = FormulaGraph(formulas, sheetNames: package.sheets.map(\.name))
    }

    /// Returns whether other cells have formulas now.
    private mutating func rewrite(
        sheet: Int, edits: EditedCells?, texts: ReplacedTexts?, stale: SheetCells,
        progress: WorkProgress
    ) throws -> Bool {
        guard let part = package.sheetParts[sheet] else {
            throw DataError.refused(tr("This sheet has no cells. It may be a chart"))
        }
        let rewriter = try WorksheetRewriter(part, in: editor.old, edits: edits, stale: stale)
        try rewriter.rewriteCells(progress: progress)
        usedStrings[sheet] = rewriter.usedStrings
        droppedStrings.formUnion(rewriter.droppedStrings)
        zeros[sheet] = rewriter.zeros
        retypedCell = retypedCell ?? rewriter.retypedCell
        notes += rewriter.findings
        var ending = XMLPart(part, elements: rewriter.linksAndFilters.elements)
        if let texts {
            try ending.removeFromFilters(texts)
            let unlinked = try LinkEraser(sheetPart: part, texts: texts, editor: editor).erase(
                from: &ending)
            notes += unlinked.prefix(1).map {
                Finding(
                    .doubt,
                    trn(
                        "%s link is removed with its old text, in cell %s",
                        "%s links are removed with their old texts, from cell %s on",
                        count: unlinked.count, unlinked.count.grouped, $0))
            }
        }
        editor.set(part, to: try rewriter.finish(with: ending.splices))
        rewrittenParts.insert(part)
        return !rewriter.replacedFormulas.isEmpty || edits?.filled.isEmpty == false
    }

    /// The shared texts keep their bytes unless one of them has lost its last cell.
    private mutating func eraseUnusedStrings() throws {
        let used = usedStrings.values.reduce(into: StringIndices()) { $0.formUnion($1) }
        guard !droppedStrings.isSubset(of: used),
            let part = package.part(ofKind: "sharedStrings", in: editor.old)
        else { return }
        editor.set(
            part, to: try SharedStringEraser.erasing(allBut: used, from: part, in: editor.old))
        rewrittenParts.insert(part)
    }

    private mutating func eraseCaches(of changed: [Int: SheetCells], texts: [Int: ReplacedTexts])
        throws
    {
        let names = FormulaGraph(
            try package.formulas(in: editor.old, ofSheets: []),
            sheetNames: package.sheets.map(\.name))
        var hasStalePivots = false
        for (sheet, texts) in texts {
            let eraser = CacheEraser(
                package: package, graph: names, changed: changed, editedSheet: sheet, texts: texts,
                editor: editor)
            try eraser.eraseFromDrawings()
            hasStalePivots = try eraser.eraseFromPivotCaches() || hasStalePivots
        }
        if hasStalePivots {
            notes.append(
                Finding(
                    .doubt,
                    tr(
                        "The cells of a pivot table still show the old values, until a spreadsheet opens the workbook and refreshes it"
                    )))
        }
        if package.hasOtherCopies {
            notes.append(
                Finding(
                    .doubt,
                    tr("The workbook's change history or data model may still hold the old values"))
            )
        }
    }

    /// Excel takes a workbook for damaged if its chain lists a cell with no formula, and makes a missing one anew.
    private func removeCalculationChain() throws {
        guard let chain = package.part(ofKind: "calcChain", in: editor.old) else { return }
        editor.remove(chain)
        try editor.edit(WorkbookKind.contentTypesPart) { types in
            if let entry = types.override(for: chain) { types.remove(entry) }
        }
        try editor.edit(ExcelPackage.relationshipsPart(of: package.workbookPart)) { links in
            for link in links.all("Relationship")
            where link["Type"]?.hasSuffix("/calcChain") == true { links.remove(link) }
        }
    }
}
