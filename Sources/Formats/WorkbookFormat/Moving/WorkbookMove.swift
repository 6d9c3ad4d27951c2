import RowanSupport
import RowanTables
import Translation

/// Moves the rows and columns of some sheets, with everything in the workbook that refers to them.
struct WorkbookMove {
    private let package: ExcelPackage
    private let changes: [SheetChange]
    private let editor: ArchiveEditor
    private let graph: FormulaGraph
    private let references: ReferenceMover

    init(
        _ changes: [SheetChange], in package: ExcelPackage, graph: FormulaGraph,
        editor: ArchiveEditor
    ) {
        self.package = package
        self.changes = changes
        self.editor = editor
        self.graph = graph
        references = ReferenceMover(changes, sheetNames: package.sheets.map(\.name))
    }

    /// Throws what moving would, without going through any sheet's cells.
    func rehearse() throws {
        guard !references.moves.isEmpty else { return }
        try moveOtherParts()
        let keepsOrder = references.moves.values.allSatisfy {
            $0.rows.isRising && $0.columns.isRising
        }
        for (sheet, formulas) in graph.formulas.sheets {
            for (column, runs) in formulas.runsByColumn {
                for run in runs
                where run.formula.references.contains(where: {
                    $0.sheets.count > 1 || $0.isRange && !keepsOrder
                }) {
                    try WorkProgress.checkCurrent()
                    for cell in run.anchor.map({ [$0] })
                        ?? run.rows.map({ CellAddress(row: $0, column: column) })
                    {
                        guard
                            let new = references.moves[sheet].map({ $0.address(of: cell) }) ?? cell
                        else { continue }
                        _ = try references.formula(
                            run.formula, inSheet: sheet, from: cell, to: new, filling: run.filling)
                    }
                }
            }
        }
    }

    /// Returns the shared texts of the deleted cells, the parts that are written anew, and what the user should be told.
    func perform(progress: WorkProgress) throws -> (
        droppedStrings: StringIndices, parts: [String], findings: [Finding]
    ) {
        guard !references.moves.isEmpty else { return (StringIndices(), [], []) }
        try moveOtherParts()
        var dropped = StringIndices()
        var parts: [String] = []
        var broken: [String] = []
        for case (let sheet, let part?) in package.sheetParts.enumerated()
        where editor.old.contains(part) {
            let mover = try WorksheetMover(
                part, in: editor.old, sheet: sheet, formulas: graph.formulas.sheets[sheet],
                references: references)
            while try mover.step() {
                try progress.part(sheet, of: package.sheets.count).report(
                    Int(mover.fraction * 1000), of: 1000)
            }
            var settings = PartMover(
                XMLPart(part, elements: mover.settings.elements), inSheet: sheet,
                references: references)
            try settings.moveAll()
            if !settings.removedLinks.isEmpty {
                let kept = settings.part.all("hyperlink").filter {
                    CellRange($0["ref"]).flatMap { settings.move?.range($0) } != nil
                }
                try editor.removeLinkAddresses(
                    settings.removedLinks.subtracting(kept.map { $0["id"] }), ofSheet: part)
            }
            if let moved = try mover.finish(with: settings.part.splices) {
                editor.set(part, to: moved)
                parts.append(part)
            }
            dropped.formUnion(mover.droppedStrings)
            let filled = changes.first { $0.sheet == sheet }?.filledCells()
            broken += mover.brokenCells.filter { filled?.contains($0) != true }.map {
                "\(package.sheets[sheet].name.excerpt)!\($0)"
            }
        }
        try editor.settle()
        let finding = broken.first.map {
            Finding(
                .doubt,
                trn(
                    "%s formula read a deleted cell, and has #REF! in its place: %s",
                    "%s formulas read deleted cells, and have #REF! in their place, from %s on",
                    count: broken.count, broken.count.grouped, $0))
        }
        return (dropped, parts, finding.map { [$0] } ?? [])
    }

    private func moveOtherParts() throws {
        let isShifting = references.moves.values.contains { !$0.isInPlace }
        if isShifting, package.part(ofKind: "revisionHeaders", in: editor.old) != nil {
            throw DataError.refused(
                tr(
                    "The workbook keeps a history of shared changes, which goes by the places of its cells"
                ))
        }
        for change in changes where !change.move.isInPlace {
            guard let range = change.facts.formulas.dataTables.first else { continue }
            throw DataError.refused(
                tr("The cells %s are a what-if data table, which Rowan cannot move", range))
        }
        try requireLookupsIntact()
        try editor.edit(package.workbookPart) { workbook in
            for name in workbook.all("definedName") {
                let text = try references.text(name.text, inSheet: nil, onlyFixed: true)
                if text != name.text { workbook.setText(text, of: name) }
            }
        }
        for cache in try editor.relationships(of: package.workbookPart)
        where cache.kind == "pivotCacheDefinition" {
            try editor.edit(cache.target, opaque: ["cacheFields"], movePivotSources)
        }
        try editor.forEachPart(ofSheets: package.sheetParts) { link, sheet in
            try move(link, inSheet: sheet, isShifting: isShifting)
        }
    }

    /// VLOOKUP names a column by its distance from the first, and would quietly give another's values.
    private func requireLookupsIntact() throws {
        guard references.moves.values.contains(where: { !$0.columns.isInPlace }) else { return }
        for (sheet, formulas) in graph.formulas.sheets {
            for (column, runs) in formulas.runsByColumn {
                for run in runs where run.formula.names.contains("vlookup") {
                    let text = run.formula.text(
                        at: run.anchor ?? CellAddress(row: run.rows.lowerBound, column: column))
                    for area in graph.areas(of: text, inSheet: sheet) ?? []
                    where area.range.columns.count > 1 {
                        guard
                            references.moves[area.sheet]?.columns.keepsTogether(area.range.columns)
                                == false
                        else { continue }
                        throw DataError.refused(
                            tr(
                                "The formula =%s counts columns that this would shift. Add new ones after the last",
                                text.excerpt))
                    }
                }
            }
        }
    }

    private func move(_ link: ExcelPackage.Relationship, inSheet sheet: Int, isShifting: Bool)
        throws
    {
        let isOwn = references.moves[sheet]?.isInPlace == false
        func edit(opaque: Set<String> = [], _ change: (inout PartMover) throws -> Void) throws {
            try editor.edit(link.target, opaque: opaque) { part in
                var mover = PartMover(part, inSheet: sheet, references: references)
                try change(&mover)
                part = mover.part
            }
        }
        switch link.kind {
        case "table":
            let change = changes.first { $0.sheet == sheet }
            try edit { mover in
                try mover.moveTable(
                    newName: { column in
                        change.flatMap {
                            $0.edits.names[
                                ColumnID(
                                    number: $0.edits.columns.number(
                                        at: column - $0.layout.firstColumn))]
                        } ?? ""
                    }, isNamed: graph.refers)
            }
        case "chart", "chartEx": try edit(opaque: CacheEraser.chartCaches) { try $0.moveAll() }
        case "drawing" where isShifting, "chartUserShapes" where isShifting, "ctrlProp":
            try edit(opaque: ["spPr", "txBody"]) { try $0.moveAll() }
        case "comments" where isOwn, "threadedComment" where isOwn, "vmlDrawing" where isOwn:
            try edit(opaque: ["text", "textbox"]) { try $0.moveAll() }
        case "pivotTable" where isOwn:
            try edit(opaque: ["pivotFields", "rowItems", "colItems"]) { mover in
                guard let place = mover.part.all("location").first,
                    let old = CellRange(place["ref"]), let move = mover.move
                else { return }
                guard let new = move.range(old), !move.breaks(old),
                    new.rows.count == old.rows.count, new.columns.count == old.columns.count
                else {
                    throw DataError.refused(tr("This would take apart the pivot table in %s", old))
                }
                mover.set("ref", of: place, to: new.shortDescription)
            }
        default: break
        }
    }

    /// A pivot table goes by the places of its source's columns, so those have to stay as they are.
    private func movePivotSources(in cache: inout XMLPart) throws {
        for source in cache.all("worksheetSource") + cache.all("rangeSet") where source["id"] == nil
        {
            for area in graph.areas(of: CacheEraser.formula(ofSource: source), inSheet: 0) ?? [] {
                guard let move = references.moves[area.sheet] else { continue }
                guard move.columns.keepsTogether(area.range.columns) else {
                    throw DataError.refused(
                        tr(
                            "A pivot table reads these columns of “%s”. Change them in a spreadsheet",
                            package.sheets[area.sheet].name.excerpt))
                }
                if source["ref"] != nil, let new = move.range(area.range, stretches: true),
                    new != area.range
                {
                    cache.set(["ref": new.description], of: source)
                }
            }
        }
    }
}
