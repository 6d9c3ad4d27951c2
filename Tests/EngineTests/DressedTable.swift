import RowanExecution
import RowanPlans
import TestSupport

@testable import Documents
@testable import RowanFormatKit
@testable import WorkbookFormat

/// A clean table of sales, and the rows of a sheet that lays it out as people do.
struct DressedTable {
    enum Dress: CaseIterable {
        case titles, groupedHeader, subtotals, grandTotal, emptyRows, repeatedHeader, footnotes,
            summary, secondTable, tableBeside, margin, mergedKeys
    }

    enum Form: CaseIterable {
        case text, paddedText, sheet
    }

    private static let regions = ["North", "South", "East", "West", "Coast"]
    private static let clients = [
        "Acme", "Bolt & Co", "Cask", "Dune Ltd", "Elm", "Fern", "Gale", "Holt",
    ]

    private(set) var names = ["Region", "Client", "Units", "Revenue"]
    private(set) var records: [[String]] = []
    private(set) var rows: [[String]] = []
    private var mergedRanges: [CellRange] = []

    init(_ dresses: Set<Dress>, using random: inout SeededRandom) {
        if dresses.contains(.titles) {
            rows += [["Sales by region"], ["Figures for the second quarter"]].prefix(
                random.number(1...2))
            if random.oneIn(2) { rows.append([]) }
        }
        let top = rows.count
        var header = [names]
        if dresses.contains(.groupedHeader) {
            header = [["Region", "Client", "Sold", ""], ["", "", "Units", "Revenue"]]
            names = ["Region", "Client", "Sold Units", "Sold Revenue"]
        }
        rows += header
        let regions = Self.regions.prefix(random.number(2...5))
        for region in regions {
            let group = (0..<random.number(2...6)).map { _ in
                [
                    region, random.pick(Self.clients).replacing("&", with: "and"),
                    String(random.number(1...60)), String(random.number(100...9000)),
                ]
            }
            let first = rows.count
            records += group
            rows += group
            if dresses.contains(.mergedKeys) {
                for row in first + 1..<rows.count { rows[row][0] = "" }
                mergedRanges.append(CellRange(rows: first..<rows.count, columns: 0..<1))
            }
            if dresses.contains(.subtotals) {
                rows.append(
                    [random.pick(["\(region) Total", "Subtotal"]), ""] + Self.sums(of: group))
            }
            guard region != regions.last else { break }
            if dresses.contains(.emptyRows) { rows.append([]) }
            if dresses.contains(.repeatedHeader) { rows += header }
        }
        if dresses.contains(.grandTotal) {
            rows.append(
                [random.pick(["Total", "Grand Total", "TOTAL:"]), ""] + Self.sums(of: records))
        }
        if dresses.contains(.tableBeside) {
            for (row, cells) in zip(top..., [["Rate", "Percent"], ["Full", "20"], ["Low", "5"]]) {
                rows[row] += repeatElement("", count: 5 - rows[row].count) + cells
            }
        }
        if dresses.contains(.summary) {
            rows += [[], ["Opening balance", "", "", "500"], ["Closing balance", "", "", "731"]]
        }
        if dresses.contains(.footnotes) {
            rows += [[], ["Source: the ledger"], ["1. Figures are not audited"]]
        }
        if dresses.contains(.secondTable) {
            rows += [[], ["Driver", "Miles"], ["Ann", "100"], ["Bob", "200"]]
        }
        guard dresses.contains(.margin) else { return }
        rows = [[]] + rows.map { $0.isEmpty ? [] : ["", ""] + $0 }
        mergedRanges = mergedRanges.map {
            CellRange(rows: $0.rows.lowerBound + 1..<$0.rows.upperBound + 1, columns: 2..<3)
        }
    }

    func file(_ form: Form) throws -> EditedFile {
        guard form != .sheet else {
            let merges = mergedRanges.map { "<mergeCell ref=\"\($0)\"/>" }.joined()
            let book = TestWorkbook(
                sheets: [TestWorkbook.rows(rows)],
                after: merges.isEmpty ? "" : "<mergeCells>\(merges)</mergeCells>")
            return try EditedFile(bytes: book.bytes(), named: "data.xlsx")
        }
        let width = form == .paddedText ? rows.map(\.count).max() ?? 0 : 0
        return try EditedFile(
            rows.map {
                ($0 + repeatElement("", count: max(width - $0.count, 0))).joined(separator: ",")
                    + "\n"
            }.joined())
    }

    private static func sums(of records: [[String]]) -> [String] {
        [2, 3].map { column in String(records.reduce(0) { $0 + (Int($1[column]) ?? 0) }) }
    }
}

extension TableSource {
    /// The cells of the rows that are records.
    func recordCells() throws -> [[String]] {
        let table = try self.table(status: waitUntilCounted()).onlyRecords
        var cells: [[String]] = []
        try table.forEach(of: 0..<table.rowCount) {
            cells.append($1.fields(inRow: $0, count: table.columns.count).map(\.text))
        }
        return cells
    }
}
