import RowanFiles

/// Takes the copies of changed cells out of a workbook's charts, text boxes and pivot caches. A spreadsheet makes them anew
/// from the cells.
struct CacheEraser {
    /// In a chart, each of these follows the formula whose values it repeats.
    static let chartCaches: Set<String> = [
        "numCache", "strCache", "multiLvlStrCache", "dlblRangeCache", "dlblFieldTableCache", "lvl",
        "v",
    ]

    let package: ExcelPackage
    let graph: FormulaGraph
    /// By sheet, the cells that are edited or stale.
    let changed: [Int: SheetCells]
    let editedSheet: Int
    let texts: ReplacedTexts
    let editor: ArchiveEditor

    func eraseFromDrawings() throws {
        try editor.forEachPart(ofSheets: package.sheetParts) { link, sheet in
            switch link.kind {
            case "chart", "chartEx": try eraseFromChart(link.target, inSheet: sheet)
            case "drawing", "chartUserShapes": try eraseFromTextBoxes(link.target, inSheet: sheet)
            default: break
            }
        }
    }

    /// Returns whether any pivot table reads a changed cell.
    func eraseFromPivotCaches() throws -> Bool {
        var isAnyChanged = false
        for cache in try editor.relationships(of: package.workbookPart)
        where cache.kind == "pivotCacheDefinition" {
            let outline = try XMLPart(cache.target, in: editor.old, opaque: ["cacheFields"])
            // A source with a relationship is in another workbook.
            let sources = (outline.all("worksheetSource") + outline.all("rangeSet"))
                .filter { $0["id"] == nil }.map(Self.formula)
            guard sources.contains(where: { readsChangedCells($0, inSheet: editedSheet) }) else {
                continue
            }
            isAnyChanged = true
            let areas = sources.count == 1 ? graph.areas(of: sources[0], inSheet: editedSheet) : nil
            let source = areas?.count == 1 ? areas?.first : nil
            try editor.edit(cache.target) {
                $0.set(["refreshOnLoad": "1", "recordCount": "0"], of: $0.elements[0])
                try renameGoneItems(in: &$0, source: source)
                if let source, source.sheet == editedSheet {
                    try renameFields(in: &$0, after: source.range)
                }
            }
            for records in try editor.relationships(of: cache.target)
            where records.kind == "pivotCacheRecords" { try empty(records: records.target) }
        }
        return isAnyChanged
    }

    static func formula(ofSource source: XMLPart.Element) -> String {
        let sheet = source["sheet"].map { "'\(ExcelText.decoded($0).replacing("'", with: "''"))'!" }
        return source["name"] ?? (sheet ?? "") + (source["ref"] ?? "")
    }

    private func readsChangedCells(_ formula: String, inSheet sheet: Int) -> Bool {
        // A chart calls its own workbook "[0]".
        formula.contains("#REF!")
            || graph.areas(of: formula.replacing("[0]!", with: ""), inSheet: sheet)?
                .contains { changed[$0.sheet]?.first(in: $0.range) != nil } ?? true
    }

    private func eraseFromChart(_ name: String, inSheet sheet: Int) throws {
        try editor.edit(name, opaque: Self.chartCaches) { chart in
            for formula in chart.all("f") where readsChangedCells(formula.text, inSheet: sheet) {
                let following = chart.elements[(formula.index + 1)...].prefix {
                    $0.depth >= formula.depth
                }
                for cache in following where Self.chartCaches.contains(cache.name) {
                    chart.remove(cache)
                }
            }
        }
    }

    private func eraseFromTextBoxes(_ name: String, inSheet sheet: Int) throws {
        try editor.edit(name, opaque: ["spPr", "from", "to"]) { drawing in
            for shape in drawing.all("sp") {
                guard let link = shape["textlink"], readsChangedCells(link, inSheet: sheet) else {
                    continue
                }
                for text in drawing.elements(in: shape) where text.name == "t" {
                    drawing.setText("", of: text)
                }
            }
        }
    }

    /// Pivot tables and slicers refer to a field's items by number, and no two may be alike. So an item that is gone gets
    /// another name, and the refresh is told to drop it. `source` is nil unless the fields are the columns of one range.
    private func renameGoneItems(in cache: inout XMLPart, source: SheetArea?) throws {
        for (number, field) in cache.all("cacheField").enumerated() {
            let content = cache.elements(in: field)
            // A field of groups repeats the items of the field that it is based on.
            let base = content.first { $0.name == "fieldGroup" }?["base"].flatMap { UInt16($0) }
            let column = (source?.range.columns.lowerBound ?? 0) + (base.map(Int.init) ?? number)
            if let source, changed[source.sheet]?[column].isEmpty != false { continue }
            let isEdited = source?.sheet == editedSheet && texts.hasChanges(inColumn: column)
            let gone = try content.filter { item in
                guard item.name == "s", let text = item["v"].map(ExcelText.decoded) else {
                    return false
                }
                return try isEdited
                    ? texts.isGone(text, fromColumn: column) : texts.repeatsGoneText(text)
            }
            for item in gone { cache.set(["v": "(removed \(item.index))"], of: item) }
            if !gone.isEmpty { cache.set(["missingItemsLimit": "0"], of: cache.elements[0]) }
        }
    }

    /// A refresh finds each field by the name at the top of its column, and drops one that it does not find.
    private func renameFields(in cache: inout XMLPart, after range: CellRange) throws {
        let fields = cache.all("cacheField")
        var taken = Set(fields.map { $0["name"]?.lowercased() })
        for (field, column) in zip(fields, range.columns) {
            let header = CellAddress(row: range.first.row, column: column)
            guard texts.cells.contains(header) else { continue }
            let name = ExcelText.encoded(try texts.change(at: header).new)
            let isOwn = name.lowercased() == field["name"]?.lowercased()
            if !name.isEmpty, isOwn || taken.insert(name.lowercased()).inserted {
                cache.set(["name": name], of: field)
            }
        }
    }

    /// The records may be many, so only their root is read, for its namespace.
    private func empty(records name: String) throws {
        let reader = try RootReader(name, in: editor.old)
        while reader.root == nil, try reader.step() {}
        guard let root = reader.root else { return }
        let head = try editor.old.open(name).read(upTo: root.upperBound)
        try XMLText.requireUTF8(head)
        let tag = XMLText.tag(Array(head[root]), setting: ["count": "0"])
        let emptied = Array(head[..<root.lowerBound]) + XMLText.opening(tag).dropLast() + "/>".utf8
        editor.set(name, to: MemorySource(bytes: emptied))
    }
}

/// Finds the start tag of a part's root.
private final class RootReader: XMLReader {
    private(set) var root: Range<Int>?

    override func start(_ name: XMLName, _ attributes: XMLAttributes) {
        if depth == 1 { root = tagRange }
    }
}
