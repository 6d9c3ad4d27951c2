import RowanSupport
import Translation

/// A range that Excel treats as a table. Its part repeats the range and the header's names, and Excel takes a
/// workbook for damaged if those differ from the sheet.
struct ExcelTable {
    private(set) var part: XMLPart
    let name: String
    let range: CellRange
    let columnNames: [String]
    /// Whether it has grown by rows that lack the formulas of its calculated columns.
    private(set) var lacksFormulas = false
    private let root: XMLPart.Element

    init?(_ part: XMLPart) {
        guard let root = part.elements.first, let range = CellRange(root["ref"]) else { return nil }
        self.part = part
        self.root = root
        self.range = range
        name = root["displayName"] ?? root["name"] ?? ""
        columnNames = part.all("tableColumn").map { ExcelText.decoded($0["name"] ?? "") }
    }

    /// The cells that hold its columns' names.
    var header: CellRange? {
        root["headerRowCount"] == "0"
            ? nil : CellRange(rows: range.rows.prefix(1), columns: range.columns)
    }

    /// The cells of its totals row that hold a label, such as "Total".
    var labels: [CellAddress] {
        guard !["0", nil].contains(root["totalsRowCount"]) else { return [] }
        return zip(part.all("tableColumn"), range.columns).filter { $0.0["totalsRowLabel"] != nil }
            .map { CellAddress(row: range.rows.upperBound - 1, column: $1) }
    }

    func named(inSheet sheet: Int) -> NamedTable {
        NamedTable(
            name: name, sheet: sheet, range: range, hasHeader: header != nil,
            totalsRows: range.rows.suffix(["0", nil].contains(root["totalsRowCount"]) ? 0 : 1))
    }

    /// The cell is one of its `labels`.
    mutating func relabel(_ cell: CellAddress, as text: String) {
        part.set(
            ["totalsRowLabel": text.isEmpty ? nil : ExcelText.encoded(text)],
            of: part.all("tableColumn")[cell.column - range.columns.lowerBound])
    }

    /// Takes in rows that are added right below it, or in its empty last rows.
    mutating func extend(over added: Range<Int>, merged: [CellRange]) throws {
        guard !added.isEmpty,
            (range.rows.lowerBound + 1...range.rows.upperBound).contains(added.lowerBound)
        else { return }
        guard ["0", nil].contains(root["totalsRowCount"]) else {
            throw DataError.refused(
                tr(
                    "New rows would go below the totals row of the table “%s”. Add them in a spreadsheet",
                    name.excerpt))
        }
        if let inTheWay = merged.first(where: {
            $0.rows.overlaps(added) && $0.columns.overlaps(range.columns)
        }) {
            throw DataError.refused(
                tr("The table “%s” cannot grow over the merged cells %s", name.excerpt, inTheWay))
        }
        lacksFormulas = !part.all("calculatedColumnFormula").isEmpty
        let grown = CellRange(
            rows: range.rows.lowerBound..<max(added.upperBound, range.rows.upperBound),
            columns: range.columns
        ).description
        part.set(["ref": grown, "insertRow": nil], of: root)
        for filter in part.all("autoFilter") where filter.depth == 2 {
            part.set(["ref": grown], of: filter)
        }
    }

    /// `names` are by the sheet's columns. `isNamedInFormula` tells whether formulas elsewhere use an old name.
    mutating func rename(_ names: [Int: String], isNamedInFormula: (String) throws -> Bool) throws {
        var all = columnNames
        for (element, index) in zip(part.all("tableColumn"), all.indices) {
            guard let new = names[range.columns.lowerBound + index], new != all[index] else {
                continue
            }
            let old = all[index]
            let isNamedHere = part.elements.contains {
                $0.text.lowercased().contains("[\(old.lowercased())]")
            }
            guard try !isNamedHere && !isNamedInFormula(old) else {
                throw DataError.refused(
                    tr(
                        "Formulas refer to the column “%s” of the table “%s” by its name. Rename it in a spreadsheet",
                        old.excerpt, name.excerpt))
            }
            all[index] = new
            part.set(["name": ExcelText.encoded(new).replacing("\n", with: "_x000a_")], of: element)
        }
        guard
            all == columnNames
                || Set(all.map { $0.lowercased() }).count == all.count
                    && all.allSatisfy({ (1...255).contains($0.utf16.count) })
        else {
            throw DataError.refused(
                tr(
                    "Each column of the table “%s” needs a name of its own, of at most 255 characters",
                    name.excerpt))
        }
    }
}
