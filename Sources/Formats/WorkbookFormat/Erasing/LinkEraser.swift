/// Takes the links off a sheet's edited cells, since each would still lead to where the old text did.
struct LinkEraser {
    let sheetPart: String
    let texts: ReplacedTexts
    let editor: ArchiveEditor

    /// `sheet` has the sheet's links among its elements. Returns the cells that have lost theirs, row by row.
    func erase(from sheet: inout XMLPart) throws -> [CellAddress] {
        let links = sheet.all("hyperlink")
        let unlinked = try cellsToUnlink(among: links)
        var removedCount = 0
        var keptIDs = Set<String?>()
        for link in links {
            guard let range = CellRange(link["ref"]), texts.cells.first(in: range) != nil else {
                keptIDs.insert(link["id"])
                continue
            }
            let rest = Self.pieces(of: range, without: unlinked[link.index] ?? [])
            if rest.isEmpty { removedCount += 1 } else { keptIDs.insert(link["id"]) }
            // What it is to display is a copy of the old text.
            sheet.replace(link) { tag in
                rest.flatMap { piece -> [UInt8] in
                    XMLText.tag(
                        tag,
                        setting: ["ref": piece.shortDescription, "display": nil, "xr:uid": nil])
                }
            }
        }
        guard !unlinked.isEmpty else { return [] }
        // Excel takes an empty list for damage.
        if removedCount == links.count {
            for list in sheet.all("hyperlinks") { sheet.remove(list) }
        }
        try editor.removeLinkAddresses(
            Set(links.map { $0["id"] }).subtracting(keptIDs), ofSheet: sheetPart)
        return Set(unlinked.values.joined()).sorted { ($0.row, $0.column) < ($1.row, $1.column) }
    }

    private var relationshipsPart: String { ExcelPackage.relationshipsPart(of: sheetPart) }

    /// By the index of their link.
    private func cellsToUnlink(among links: [XMLPart.Element]) throws -> [Int: [CellAddress]] {
        let edited = links.flatMap { link in
            (CellRange(link["ref"]).map(texts.cells.all) ?? []).map { (cell: $0, link: link) }
        }
        guard !edited.isEmpty else { return [:] }
        var addresses: [String?: String] = [:]
        if editor.old.contains(relationshipsPart) {
            for entry in try XMLPart(relationshipsPart, in: editor.old).all("Relationship") {
                addresses[entry["Id"]] = entry["Target"]
            }
        }
        var cells: [Int: [CellAddress]] = [:]
        for (cell, link) in edited.sorted(by: { $0.cell.row < $1.cell.row }) {
            let (old, new) = try texts.change(at: cell)
            if !Self.isOnlyTidied(old, to: new, address: addresses[link["id"]] ?? "") {
                cells[link.index, default: []].append(cell)
            }
        }
        return cells
    }

    /// Whether the text is the same but for its spaces and its case. In a text that spells the address, case counts.
    private static func isOnlyTidied(_ old: String, to new: String, address: String) -> Bool {
        let before = old.filter { !$0.isWhitespace }
        let after = new.filter { !$0.isWhitespace }
        return before == after
            || before.lowercased() == after.lowercased()
                && (!address.contains(before) || address.contains(after))
    }

    private static func pieces(of range: CellRange, without cells: [CellAddress]) -> [CellRange] {
        var pieces: [CellRange] = []
        var nextColumn = range.columns.lowerBound
        let byColumn = Dictionary(grouping: cells, by: \.column)
        for (column, cells) in byColumn.sorted(by: { $0.key < $1.key }) {
            if nextColumn < column {
                pieces.append(CellRange(rows: range.rows, columns: nextColumn..<column))
            }
            let rows = RangeSet(range.rows).subtracting(RangeSet(cells.map { $0.row..<$0.row + 1 }))
            pieces += rows.ranges.map { CellRange(rows: $0, columns: column..<column + 1) }
            nextColumn = column + 1
        }
        guard nextColumn < range.columns.upperBound else { return pieces }
        return pieces + [
            CellRange(rows: range.rows, columns: nextColumn..<range.columns.upperBound)
        ]
    }

}

extension ArchiveEditor {
    func removeLinkAddresses(_ ids: Set<String?>, ofSheet part: String) throws {
        let relationshipsPart = ExcelPackage.relationshipsPart(of: part)
        if old.contains(relationshipsPart) {
            try edit(relationshipsPart) { list in
                for entry in list.all("Relationship")
                where ids.contains(entry["Id"]) && entry["Type"]?.hasSuffix("/hyperlink") == true {
                    list.remove(entry)
                }
            }
        }
        // The document's properties may list all its links once more. A spreadsheet makes that list anew.
        for properties in try ExcelPackage.relationships(of: "", in: old)
        where properties.kind.lowercased().hasSuffix("properties")
            && old.contains(properties.target)
        {
            try edit(properties.target) { part in
                for list in part.elements
                where list.name == "HLinks" || list["name"] == "_PID_HLINKS" { part.remove(list) }
            }
        }
    }
}
