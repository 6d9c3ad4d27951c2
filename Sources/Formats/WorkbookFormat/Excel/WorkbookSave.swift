import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// Writes one sheet's edits into a copy of its workbook, with all that follows from them in the other parts.
struct WorkbookSave {
    private let package: ExcelPackage
    private let job: SaveJob
    private let editor: ArchiveEditor
    private let editedSheet: Int
    private let texts: ReplacedTexts
    private var edited: EditedCells
    private var notes: [Finding] = []
    /// By sheet.
    private var usedStrings: [Int: StringIndices] = [:]
    private var zeros: [Int: ZeroResults] = [:]
    private var droppedStrings = StringIndices()
    /// The large parts that have been written anew.
    private(set) var rewrittenParts: [String] = []

    init(
        _ edited: EditedCells, of reader: SheetReader, in package: ExcelPackage, job: SaveJob,
        editor: ArchiveEditor
    ) {
        self.edited = edited
        self.package = package
        self.job = job
        self.editor = editor
        editedSheet = reader.sheetIndex
        texts = ReplacedTexts(by: edited, in: reader)
    }

    /// Returns what the user should be told.
    mutating func run() throws -> [Finding] {
        let graph = try surveyOtherSheets()
        try updateTables(graph: graph)
        let stale = graph.staleCells(
            after: edited.touched, replaced: edited.cells, inSheet: editedSheet)
        for sheet in Set(stale.keys).union([editedSheet]).sorted() {
            try rewrite(sheet: sheet, stale: stale[sheet] ?? SheetCells())
        }
        try eraseUnusedStrings()
        try eraseCaches(graph: graph, stale: stale)
        if !graph.isEmpty { try askForRecalculation(stale: stale) }
        return notes
    }

    private mutating func surveyOtherSheets() throws -> FormulaGraph {
        let others = package.sheets.indices.filter { $0 != editedSheet }
        var formulas = try package.formulas(ofSheets: others) { sheet, survey in
            usedStrings[sheet] = survey.usedStrings
            zeros[sheet] = survey.zeros
        }
        formulas.sheets[editedSheet] = edited.facts.formulas
        return FormulaGraph(formulas, sheetNames: package.sheets.map(\.name))
    }

    private mutating func updateTables(graph: FormulaGraph) throws {
        for table in try edited.updatedTables(inSheet: editedSheet, graph: { graph }) {
            var part = table.part
            try part.removeFromFilters(texts)
            editor.set(part)
            if table.lacksFormulas {
                notes.append(
                    Finding(
                        .doubt,
                        tr(
                            "The new rows of the table “%s” do not have its columns' formulas",
                            table.name.excerpt)))
            }
        }
    }

    private mutating func rewrite(sheet: Int, stale: SheetCells) throws {
        guard let part = package.sheetParts[sheet] else {
            throw DataError.refused(tr("This sheet has no cells. It may be a chart"))
        }
        let rewriter = try WorksheetRewriter(
            part, in: editor.old, edits: sheet == editedSheet ? edited : nil, stale: stale)
        try rewriter.rewriteCells(progress: job.progress.part(0, 0.6))
        usedStrings[sheet] = rewriter.usedStrings
        droppedStrings.formUnion(rewriter.droppedStrings)
        zeros[sheet] = rewriter.zeros
        try noteChanges(by: rewriter)
        if !rewriter.replacedFormulas.isEmpty { try removeCalculationChain() }

        var ending = XMLPart(part, elements: rewriter.linksAndFilters.elements)
        try ending.removeFromFilters(texts)
        let unlinked = try LinkEraser(sheetPart: part, texts: texts, editor: editor).erase(
            from: &ending)
        if let cell = unlinked.first {
            notes.append(
                Finding(
                    .doubt,
                    trn(
                        "%s link is removed with its old text, in cell %s",
                        "%s links are removed with their old texts, from cell %s on",
                        count: unlinked.count, unlinked.count.grouped, cell)))
        }
        try editor.set(part, to: rewriter.finish(with: ending.splices))
        rewrittenParts.append(part)
    }

    private mutating func noteChanges(by rewriter: WorksheetRewriter) throws {
        if let cell = rewriter.retypedCell {
            try job.request.requireConsent(
                to: .changesValueType,
                tr(
                    "Cell %s held a number or a date, and would hold text, which formulas do not add up",
                    cell))
            notes.append(
                Finding(.doubt, tr("Cell %s held a number or a date, and holds text now", cell)))
        }
        if let cell = rewriter.lostUnit {
            notes.append(
                Finding(.doubt, tr("The number in cell %s is stored without its unit", cell)))
        }
        if let cell = rewriter.unstyledDate {
            notes.append(
                Finding(
                    .doubt,
                    tr(
                        "The date or duration in cell %s is stored as text, since it or its cell's format does not suit a workbook's dates",
                        cell)))
        }
        if let cell = rewriter.replacedFormulas.first {
            let count = rewriter.replacedFormulas.count
            notes.append(
                Finding(
                    .doubt,
                    trn(
                        "%s formula is replaced by a value, in cell %s",
                        "%s formulas are replaced by values, from cell %s on", count: count,
                        count.grouped, cell)))
        }
    }

    /// The shared texts keep their bytes unless one of them has lost its last cell.
    private mutating func eraseUnusedStrings() throws {
        let used = usedStrings.values.reduce(into: StringIndices()) { $0.formUnion($1) }
        guard !droppedStrings.isSubset(of: used),
            let part = package.part(ofKind: "sharedStrings", in: editor.old)
        else { return }
        try editor.set(
            part, to: SharedStringEraser.erasing(allBut: used, from: part, in: editor.old))
        rewrittenParts.append(part)
    }

    private mutating func eraseCaches(graph: FormulaGraph, stale: [Int: SheetCells]) throws {
        var changed = stale
        for (column, rows) in edited.cells.rowsByColumn {
            changed[editedSheet, default: SheetCells()].insert(rows, column: column)
        }
        let eraser = CacheEraser(
            package: package, graph: graph, changed: changed, editedSheet: editedSheet,
            texts: texts, editor: editor)
        try eraser.eraseFromDrawings()
        if try eraser.eraseFromPivotCaches() {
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

    /// Manual calculation stays on, since people choose it for workbooks that take minutes.
    private mutating func askForRecalculation(stale: [Int: SheetCells]) throws {
        let hasRealZeros =
            zeros.values.contains { !$0.isEmpty }
            && (!package.calculation.mayHavePlaceholders || zeros.values.allSatisfy(\.areAllReal))
        try editor.edit(package.workbookPart) {
            CalculationSettings.askForRecalculation(in: &$0, hasRealZeros: hasRealZeros)
        }
        let count = stale.values.flatMap(\.rowsByColumn.values).reduce(0) { $0 + $1.numberCount }
        guard count > 0 else { return }
        notes.append(
            Finding(
                .doubt,
                package.calculation.isManual
                    ? trn(
                        "%s formula may depend on the edits, and has no result. The workbook is set to manual calculation, so open it in a spreadsheet and press F9",
                        "%s formulas may depend on the edits, and have no result. The workbook is set to manual calculation, so open it in a spreadsheet and press F9",
                        count: count, count.grouped)
                    : trn(
                        "%s formula may depend on the edits, and has no result until a spreadsheet opens the workbook",
                        "%s formulas may depend on the edits, and have no result until a spreadsheet opens the workbook",
                        count: count, count.grouped)))
    }
}
