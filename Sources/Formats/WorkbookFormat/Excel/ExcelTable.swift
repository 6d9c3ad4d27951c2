import RowanSupport
import Translation

/// A range that Excel treats as a table. Its part repeats the range and the header's names, and Excel takes a
/// workbook for damaged if those differ from the sheet.
struct ExcelTable {
    private(set) var part: XMLPart
    let name: String
    let range: CellRange
    let columnNames: [String]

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

    var hasTotals: Bool { !["0", nil].contains(root["totalsRowCount"]) }

    /// The cells of its totals row that hold a label, such as "Total".
    var labels: [CellAddress] {
        guard hasTotals else { return [] }
        return zip(part.all("tableColumn"), range.columns).filter { $0.0["totalsRowLabel"] != nil }
            .map { CellAddress(row: range.rows.upperBound - 1, column: $1) }
    }

    func named(inSheet sheet: Int) -> NamedTable {
        NamedTable(
            name: name, sheet: sheet, range: range, hasHeader: header != nil,
            totalsRows: range.rows.suffix(hasTotals ? 1 : 0))
    }

    /// The cell is one of its `labels`.
    mutating func relabel(_ cell: CellAddress, as text: String) {
        part.set(
            ["totalsRowLabel": text.isEmpty ? nil : ExcelText.encoded(text)],
            of: part.all("tableColumn")[cell.column - range.columns.lowerBound])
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
            guard try !isNamedHere && !isNamedInFormula(old) else { throw namedInFormulas(old) }
            all[index] = new
            part.set(["name": Self.encoded(new)], of: element)
        }
        if all != columnNames { try requireUsable(all) }
    }

    static func encoded(_ name: String) -> String {
        ExcelText.encoded(name).replacing("\n", with: "_x000a_")
    }

    func namedInFormulas(_ column: String) -> DataError {
        .refused(
            tr(
                "Formulas refer to the column “%s” of the table “%s” by its name. Change it in a spreadsheet",
                column.excerpt, name.excerpt))
    }

    func requireUsable(_ all: [String]) throws {
        guard
            Set(all.map { $0.lowercased() }).count == all.count
                && all.allSatisfy({ (1...255).contains($0.utf16.count) })
        else {
            throw DataError.refused(
                tr(
                    "Each column of the table “%s” needs a name of its own, of at most 255 characters",
                    name.excerpt))
        }
    }
}
