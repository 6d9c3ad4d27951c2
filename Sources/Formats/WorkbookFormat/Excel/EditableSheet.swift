import FileSupport
import FormatSupport
import TableCore
import TableEditing
import Translation

/// A sheet of an .xlsx or .xlsm file, which can be saved. Each save starts from the file as it was opened.
struct EditableSheet: RecordWriter {
    /// The children of a workbook that come after `calcPr`. Excel refuses any other order.
    private static let afterCalculation: Set<String> = [
        "oleSize", "customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes",
        "webPublishing", "fileRecoveryPr",
        "webPublishObjects", "extLst",
    ]

    let abilities: EditAbilities
    private let reader: SheetReader
    private let package: ExcelPackage

    init(_ reader: SheetReader, of package: ExcelPackage, isCompressed: Bool) throws {
        self.reader = reader
        self.package = package
        let isSigned = try ExcelPackage.relationships(of: "", in: ZipArchive(package.bytes))
            .contains { $0.kind == "origin" }
        var abilities = EditAbilities().refusing(
            [.moveRows],
            because: tr(
                "Moving rows would shift cells that a workbook's formulas, charts and formatting refer to"
            ))
        abilities.check = { table in
            guard !table.edits.isEmpty else { return }
            var edited = try EditedCells(
                table, layout: reader.layout, facts: reader.facts(), package: package)
            _ = try Self.tables(after: &edited, inSheet: reader.sheetIndex, of: package) {
                try reader.graph(needsOtherSheets: true)
            }
        }
        self.abilities =
            isSigned
            ? .readOnly(
                because: tr("The workbook is signed, and an edit would break the signature"))
            : isCompressed
                ? .readOnly(because: tr("Unpack the workbook with gunzip to edit it")) : abilities
    }

    var summary: FormatSummary { reader.summary }

    var tracker: LoadTracker { reader.tracker }

    func start() throws { try reader.start() }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try reader.read(rows, columns: columns)
    }

    func capability<Capability>(_ type: Capability.Type) -> Capability? { reader.capability(type) }

    func save(_ job: SaveJob) throws -> SaveReceipt {
        guard job.origin?.file?.isIntact != false else { throw DataError.fileChanged }
        let (own, other) = package.hasMacros ? (".xlsm", ".xlsx") : (".xlsx", ".xlsm")
        guard
            job.request.isInPlace || job.location.name.lowercased().hasSuffix(other)
                || !job.request.destination.name.lowercased().hasSuffix(other)
        else {
            throw DataError.refused(
                tr("Excel opens this workbook only under a name that ends in %s", own))
        }
        let stream = try OpenFile.stream(at: job.request.destination)
        let replacement = stream == nil ? try FileReplacement(job.request) : nil
        func output(_ bytes: UnsafeBufferPointer<UInt8>) throws {
            try stream?.write(.init(bytes)) ?? replacement?.write(.init(bytes))
        }
        var edited = try EditedCells(
            job.table, layout: reader.layout, facts: reader.facts(), package: package)
        var warnings: [String] = []
        if edited.cells.isEmpty {
            try package.bytes.copy(to: output)
        } else {
            let file = try OpenFile.temporary()
            warnings = try write(&edited, to: file, for: job)
            try file.contents().copy(to: output)
        }
        let (stamp, more) = try replacement?.commit() ?? (nil, [])
        return SaveReceipt(stamp: stamp, warnings: warnings + more)
    }

    /// The sheet's tables, kept in step with the edits.
    private static func tables(
        after edited: inout EditedCells, inSheet sheet: Int, of package: ExcelPackage,
        graph: () throws -> FormulaGraph
    ) throws -> [ExcelTable] {
        var tables = try package.tables(inSheet: sheet, of: ZipArchive(package.bytes))
        for index in tables.indices {
            try tables[index].extend(over: edited.addedRows, merged: edited.facts.mergedRanges)
            guard let header = tables[index].header else { continue }
            edited.nameRanges.append(header)
            var names: [Int: String] = [:]
            for cell in header.columns.map({ CellAddress(row: header.first.row, column: $0) })
            where edited.cells.contains(cell) {
                names[cell.column] = try edited.text(at: cell)
            }
            try tables[index].rename(names) { try graph().refers(toTableColumn: $0) }
        }
        return tables
    }

    private func write(_ edited: inout EditedCells, to file: OpenFile, for job: SaveJob) throws
        -> [String]
    {
        let (old, new) = (
            try ZipArchive(package.bytes), try ZipArchive(package.bytes, output: file)
        )
        let (graph, own) = (try reader.graph(needsOtherSheets: true), reader.sheetIndex)
        var notes: [String] = []
        for table in try Self.tables(after: &edited, inSheet: own, of: package, graph: { graph }) {
            try table.part.save(from: old, to: new)
            if table.lacksFormulas {
                notes.append(
                    tr(
                        "The new rows of the table “%s” do not have its columns' formulas",
                        table.name.excerpt))
            }
        }
        let stale = graph.staleCells(after: edited.touched, replaced: edited.cells, inSheet: own)
        for sheet in Set(stale.keys).union([own]).sorted() {
            guard let part = package.sheetParts[sheet] else {
                throw DataError.refused(tr("This sheet has no cells. It may be a chart"))
            }
            let rewriter = try WorksheetRewriter(
                part, in: old, edits: sheet == own ? edited : nil,
                stale: stale[sheet] ?? SheetCells())
            try rewriter.run(progress: job.progress.part(0, 0.6))
            if let cell = rewriter.retypedCell {
                try job.request.requireConsent(
                    to: .changesValueType,
                    tr(
                        "Cell %s held a number or a date, and would hold text, which formulas do not add up",
                        cell))
                notes.append(tr("Cell %s held a number or a date, and holds text now", cell))
            }
            if let cell = rewriter.unstyledDate {
                notes.append(
                    tr(
                        "The date in cell %s is stored as text, since it or its cell's format does not suit a workbook's dates",
                        cell))
            }
            if let cell = rewriter.replacedFormulas.first {
                try removeCalculationChain(from: old, in: new)
                let count = rewriter.replacedFormulas.count
                notes.append(
                    trn(
                        "%s formula is replaced by a value, in cell %s",
                        "%s formulas are replaced by values, from cell %s on", count: count,
                        count.grouped, cell))
            }
            try new.set(part, to: rewriter.output.contents())
        }
        if !graph.isEmpty { try askForRecalculation(from: old, in: new) }
        try new.finish()

        let saved = try ZipArchive(file.contents())
        for part in Set(stale.keys).union([own]).compactMap({ package.sheetParts[$0] }) {
            try XMLReader(part, in: saved).readToEnd()
        }
        let count = stale.values.flatMap(\.rowsByColumn.values).reduce(0) { $0 + $1.numberCount }
        guard count > 0 else { return notes }
        return notes + [
            trn(
                "%s formula may depend on the edits, and has no result until a spreadsheet opens the workbook",
                "%s formulas may depend on the edits, and have no result until a spreadsheet opens the workbook",
                count: count, count.grouped)
        ]
    }

    /// Excel takes a workbook for damaged if its chain lists a cell with no formula, and makes a missing one anew.
    private func removeCalculationChain(from old: ZipArchive, in new: ZipArchive) throws {
        guard let chain = package.part(ofKind: "calcChain", in: old) else { return }
        new.remove(chain)
        var types = try XMLPart("[Content_Types].xml", in: old)
        for element in types.all("Override")
        where element["PartName"]?.lowercased() == "/" + chain.lowercased() {
            types.remove(element)
        }
        var links = try XMLPart(ExcelPackage.relationshipsPart(of: package.workbookPart), in: old)
        for element in links.all("Relationship")
        where element["Type"]?.hasSuffix("/calcChain") == true { links.remove(element) }
        for part in [types, links] { try part.save(from: old, to: new) }
    }

    private func askForRecalculation(from old: ZipArchive, in new: ZipArchive) throws {
        var workbook = try XMLPart(package.workbookPart, in: old)
        let (root, children) = (workbook.elements[0], workbook.elements.filter { $0.depth == 2 })
        if let settings = children.first(where: { $0.name == "calcPr" }) {
            if !settings.isSet("fullCalcOnLoad") {
                workbook.set(["fullCalcOnLoad": "1"], of: settings)
            }
        } else {
            let next =
                children.first { Self.afterCalculation.contains($0.name) }?.startTag ?? root.endTag
            workbook.insert("<\(root.prefix)calcPr fullCalcOnLoad=\"1\"/>", at: next.lowerBound)
        }
        try workbook.save(from: old, to: new)
    }
}
