import RowanTables

/// What the edited cells of a sheet used to say, for finding the copies that a workbook keeps elsewhere.
final class ReplacedTexts {
    private var edited: EditedCells
    private let reader: SheetReader
    private var storedBatch = RecordBatch(firstRow: 0)
    /// By column, in lower case.
    private var goneTexts: [Int: Set<String>] = [:]
    private var allGoneTexts: Set<String>?

    init(by edited: EditedCells, in reader: SheetReader) {
        self.edited = edited
        self.reader = reader
    }

    var cells: SheetCells { edited.cells }

    func hasChanges(inColumn column: Int) -> Bool {
        !cells[column].isEmpty || !deletedRows(inColumn: column).isEmpty
    }

    /// It is quickest if the cells come row by row.
    func change(at cell: CellAddress) throws -> (old: String, new: String) {
        (try edited.change.move.origin(of: cell).map(oldText) ?? "", try edited.text(at: cell))
    }

    /// Whether an edited cell of a column had this text, and none of its records has it now. Letter case does not count,
    /// since filters and pivot tables do not mind it.
    func isGone(_ text: String, fromColumn column: Int) throws -> Bool {
        try textsGone(fromColumn: column).contains(text.lowercased())
    }

    /// Whether a text, or a word of it, is gone from any column. A formula may have put it together.
    func repeatsGoneText(_ text: String) throws -> Bool {
        let gone =
            try allGoneTexts
            ?? edited.change.move.columns.new.reduce(into: Set<String>()) {
                $0.formUnion(try textsGone(fromColumn: $1))
            }
        allGoneTexts = gone
        let lowered = text.lowercased()
        return gone.contains(lowered)
            || lowered.split(whereSeparator: \.isWhitespace).contains { gone.contains(String($0)) }
    }

    private func deletedRows(inColumn column: Int) -> RangeSet<Int> {
        edited.change.move.columns.new.contains(column)
            ? edited.change.move.rows.removed : RangeSet()
    }

    /// By its old address.
    private func oldText(at cell: CellAddress) throws -> String {
        guard cell.row < edited.facts.rowCount else { return "" }
        if !storedBatch.rows.contains(cell.row) {
            storedBatch = try reader.sheetRows(around: cell.row)
        }
        return storedBatch.text(row: cell.row, column: cell.column)
    }

    private func textsGone(fromColumn column: Int) throws -> Set<String> {
        if let known = goneTexts[column] { return known }
        var gone = Set<String>()
        if let old = edited.change.move.columns.origin(of: column) {
            for row in edited.change.replaced[old].union(deletedRows(inColumn: column)).ranges
                .joined()
            {
                gone.insert(try oldText(at: CellAddress(row: row, column: old)).lowercased())
            }
        }
        gone.remove("")
        if !gone.isEmpty {
            try edited.forEachText(inColumn: column) { gone.remove($0.lowercased()) }
        }
        goneTexts[column] = gone
        return gone
    }
}

extension XMLPart {
    /// Takes the texts that are gone out of the filters of a sheet or a table: their lists of values, and their conditions.
    mutating func removeFromFilters(_ texts: ReplacedTexts) throws {
        for filter in all("autoFilter") {
            guard let range = CellRange(filter["ref"]) else { continue }
            for column in elements(in: filter) where column.name == "filterColumn" {
                guard let offset = column["colId"].flatMap({ UInt16($0) }) else { continue }
                let place = range.columns.lowerBound + Int(offset)
                for condition in elements(in: column) where condition.name == "customFilter" {
                    let text = ExcelText.decoded(condition["val"] ?? "")
                    let isLimit =
                        Double(text) != nil
                        && !["equal", "notEqual"].contains(condition["operator"] ?? "equal")
                    let word = String(
                        text.trimmingPrefix("*").dropLast(text.hasSuffix("*") ? 1 : 0))
                    guard !isLimit,
                        try [text, word].contains(where: { try texts.isGone($0, fromColumn: place) }
                        )
                    else { continue }
                    // A spreadsheet writes a space for a comparison with blank cells.
                    set(["val": " "], of: condition)
                }
                guard let list = elements(in: column).first(where: { $0.name == "filters" }) else {
                    continue
                }
                let items = elements(in: list)
                let gone = try items.filter {
                    try texts.isGone(ExcelText.decoded($0["val"] ?? ""), fromColumn: place)
                }
                for item in gone { remove(item) }
                // A list has to let something through, and the filter has to stay for the rows that it hides.
                if !gone.isEmpty, gone.count == items.count { set(["blank": "1"], of: list) }
            }
        }
    }
}
