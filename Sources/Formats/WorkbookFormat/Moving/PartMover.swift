import RowanSupport
import Translation

/// Makes the addresses in one part follow a sheet's cells: in the sheet's own settings, or in its tables, comments or drawings.
///
/// It goes by the names of the elements, which mean the same in all those parts.
struct PartMover {
    /// A list that has lost its last item has to go too, or Excel takes the workbook for damaged.
    private static let lists: Set<String> = [
        "mergeCells", "hyperlinks", "dataValidations", "conditionalFormattings", "protectedRanges",
        "ignoredErrors", "cellWatches",
        "sparklines", "sparklineGroups", "sortState", "ext", "extLst",
    ]
    private static let formulaHolders: Set<String> = ["f", "formula", "formula1", "formula2"]

    var part: XMLPart
    let sheet: Int
    let references: ReferenceMover
    /// The relationships of the links that have gone.
    private(set) var removedLinks = Set<String?>()

    private var removed: [XMLPart.Element] = []

    init(_ part: XMLPart, inSheet sheet: Int, references: ReferenceMover) {
        self.part = part
        self.sheet = sheet
        self.references = references
    }

    var move: SheetMove? { references.moves[sheet] }

    mutating func moveAll() throws {
        var next = 0
        for element in part.elements where element.index >= next {
            if ["conditionalFormatting", "dataValidation", "protectedRange", "ignoredError"]
                .contains(element.name)
            {
                try moveFormatting(element)
                next = part.elements(in: element).endIndex
                continue
            }
            try moveFormulas(in: element)
            if let move { try moveAddresses(in: element, by: move) }
        }
        removeWithEmptyLists()
    }

    mutating func remove(_ element: XMLPart.Element) { removed.append(element) }

    mutating func set(_ attribute: String, of element: XMLPart.Element, to value: String) {
        if element[attribute] != value { part.set([attribute: value], of: element) }
    }

    mutating func setText(of element: XMLPart.Element, to text: String) {
        if element.text != text { part.setText(text, of: element) }
    }

    private mutating func moveFormulas(in element: XMLPart.Element) throws {
        if ["f", "FmlaLink", "FmlaRange"].contains(element.name) {
            setText(of: element, to: try references.text(element.text, inSheet: sheet))
        }
        for attribute in ["textlink", "fmlaLink", "fmlaRange", "linkedCell", "listFillRange"]
            + (element["id"] == nil ? ["location"] : [])
        {
            if let text = element[attribute] {
                set(attribute, of: element, to: try references.text(text, inSheet: sheet))
            }
        }
    }

    private mutating func moveAddresses(in element: XMLPart.Element, by move: SheetMove) throws {
        switch element.name {
        case "dimension":
            if let new = CellRange(element["ref"]).flatMap({ move.range($0) }), !move.isInPlace {
                set("ref", of: element, to: new.shortDescription)
            }
        case "mergeCell", "hyperlink", "comment", "threadedComment", "sortState", "sortCondition",
            "cellWatch", "inputCells":
            let attribute = element["ref"] == nil ? "r" : "ref"
            guard let old = CellRange(element[attribute]) else { return }
            guard let new = move.range(old, stretches: element.name.hasPrefix("sort")),
                !new.isOneCell || element.name != "mergeCell"
            else {
                if element.name == "hyperlink" { removedLinks.insert(element["id"]) }
                return remove(element)
            }
            if new != old { set(attribute, of: element, to: new.shortDescription) }
        case "autoFilter": moveFilter(element, by: move, isInTable: element.parent == "table")
        case "sparkline":
            guard let place = part.elements(in: element).first(where: { $0.name == "sqref" }),
                let old = CellRange(place.text)
            else { return }
            if let new = move.range(old) {
                setText(of: place, to: new.shortDescription)
            } else {
                remove(element)
            }
        case "rowBreaks": moveBreaks(in: element, by: move.rows)
        case "colBreaks": moveBreaks(in: element, by: move.columns)
        case "cols" where !move.columns.isInPlace: moveWidths(in: element, by: move.columns)
        case "twoCellAnchor", "oneCellAnchor", "anchor": try moveAnchor(element, by: move)
        case "shape": moveLegacyShape(element, by: move)
        default: break
        }
    }

    /// Two page breaks become one if the lines between them are deleted.
    private mutating func moveBreaks(in list: XMLPart.Element, by move: AxisMove) {
        let breaks = part.elements(in: list).filter { $0.name == "brk" }
        var kept: [Int: Bool] = [:]
        for element in breaks {
            let line = move.nearestPosition(to: element["id"].flatMap { Int($0) } ?? 0)
            if kept[line] != nil {
                remove(element)
            } else {
                set("id", of: element, to: String(line))
            }
            kept[line] = kept[line] ?? element.isSet("man")
        }
        guard kept.count < breaks.count else { return }
        part.set(
            ["count": String(kept.count), "manualBreakCount": String(kept.values.count { $0 })],
            of: list)
    }

    /// Its formulas are written for the first of its cells.
    private mutating func moveFormatting(_ element: XMLPart.Element) throws {
        let inner = part.elements(in: element)
        let list = inner.first { $0.name == "sqref" }
        let old = (list?.text ?? element["sqref"] ?? "").split(separator: " ").compactMap {
            CellRange(String($0))
        }
        let new = move.map { move in old.flatMap(move.coverage) } ?? old
        guard let oldFirst = old.topLeft else { return }
        guard let first = new.topLeft else { return remove(element) }
        if new != old {
            let text = new.sorted {
                ($0.first.row, $0.first.column) < ($1.first.row, $1.first.column)
            }.map(\.shortDescription).joined(separator: " ")
            if let list { setText(of: list, to: text) } else { set("sqref", of: element, to: text) }
        }
        let model = CellAddress(
            row: move?.rows.model(of: first.row) ?? first.row,
            column: move?.columns.origin(of: first.column) ?? oldFirst.column)
        for holder in inner {
            if holder.name == "cfvo", let text = holder["val"] {
                set("val", of: holder, to: try references.text(text, inSheet: sheet))
            }
            guard Self.formulaHolders.contains(holder.name), !holder.text.trimmed.isEmpty else {
                continue
            }
            let formula = FormulaParser.parse(holder.text.utf8, at: oldFirst)
            let moved = try references.formula(
                formula, inSheet: sheet, from: model, to: first,
                filling: old[0].rows.count > 1 ? .down(from: oldFirst.row) : .none)
            if moved != formula || first != oldFirst {
                setText(of: holder, to: moved.text(at: first))
            }
        }
    }

    private mutating func moveFilter(_ filter: XMLPart.Element, by move: SheetMove, isInTable: Bool)
    {
        guard let old = CellRange(filter["ref"]) else { return }
        guard var new = move.range(old, stretches: true) else { return remove(filter) }
        if isInTable { new.columns = move.tableColumns(for: old) ?? new.columns }
        if new != old { set("ref", of: filter, to: new.description) }
        for column in part.elements(in: filter) where column.name == "filterColumn" {
            guard let offset = column["colId"].flatMap({ UInt16($0) }) else { continue }
            if let place = move.columns.position(of: old.first.column + Int(offset)) {
                set("colId", of: column, to: String(place - new.first.column))
            } else {
                remove(column)
            }
        }
    }

    /// The columns' settings have to be in the order of the columns.
    private mutating func moveWidths(in list: XMLPart.Element, by columns: AxisMove) {
        let pieces = part.elements(in: list).flatMap {
            column -> [(lines: Range<Int>, tag: Range<Int>)] in
            guard let first = column["min"].flatMap({ Int($0) }),
                let last = column["max"].flatMap({ Int($0) }), first > 0, first <= last
            else { return [] }
            return RangeSet(columns.positions(of: first - 1..<last)).ranges.map {
                ($0, column.startTag.shifted(by: -list.startTag.lowerBound))
            }
        }.sorted { $0.lines.lowerBound < $1.lines.lowerBound }
        part.replace(list) { old in
            let tags = pieces.flatMap { lines, tag in
                XMLText.opening(
                    XMLText.tag(
                        Array(old[tag]),
                        setting: [
                            "min": String(lines.lowerBound + 1), "max": String(lines.upperBound),
                        ])
                ).dropLast() + "/>".utf8
            }
            return tags.isEmpty
                ? [] : old.prefix(list.startTag.count) + tags + old.suffix(list.endTag.count)
        }
    }

    private mutating func removeWithEmptyLists() {
        var gone = Set(removed.map(\.index))
        guard !gone.isEmpty else { return }
        for list in part.elements.reversed()
        where Self.lists.contains(list.name) || list.name == "sparklineGroup" {
            let items = part.elements(in: list).filter {
                $0.depth == list.depth + 1
                    && (list.name != "sparklineGroup" || $0.name == "sparklines")
            }
            let left = items.count { !gone.contains($0.index) }
            guard left < items.count else { continue }
            if left == 0 {
                gone.insert(list.index)
            } else if list["count"] != nil {
                set("count", of: list, to: String(left))
            }
        }
        for index in gone { part.remove(part.elements[index]) }
    }
}

extension [CellRange] {
    fileprivate var topLeft: CellAddress? {
        map(\.first).min { ($0.row, $0.column) < ($1.row, $1.column) }
    }
}
