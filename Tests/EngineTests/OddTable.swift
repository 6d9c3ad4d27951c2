import Foundation
import TestSupport

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanSQL
@testable import RowanSupport
@testable import RowanTables

/// A table with every kind of cell that a format can hold, and with what each is known to mean.
struct OddTable {
    enum Form: CaseIterable {
        case csv, jsonl, sqlite, xlsx, parquet

        var hasNulls: Bool { self != .csv && self != .xlsx }
    }

    struct Cell: Hashable {
        let text: String
        var status = CellStatus.value
        /// A number's value, in thousandths.
        var value: Int?

        var hasContent: Bool { [.value, .misfit, .blob].contains(status) }
        var isBlank: Bool { status == .blank || status == .null }

        /// The same for the cells that are one key.
        var key: String {
            isBlank ? "" : value.map { "#\($0)" } ?? (status == .blob ? "0x" + text : text)
        }
    }

    let form: Form
    /// Each has an amount and a word. The file has an id before them.
    var rows: [[Cell]]

    init(_ form: Form, using random: inout SeededRandom) {
        self.form = form
        rows = []
        // One table in three has no formula without a result, so that the commands that need results can run.
        let hasUnavailable = form == .xlsx && !random.oneIn(3)
        for _ in 0..<40 {
            rows.append(
                (0..<2).map {
                    random.pick(
                        cells(forColumn: $0).filter { hasUnavailable || $0.status != .unavailable })
                })
        }
    }

    func cells(forColumn column: Int) -> [Cell] {
        let numbers = [
            ("1.5", 1500), ("1.50", 1500), ("12", 12000), ("-3.25", -3250), ("10%", 100),
            ("0.1", 100), ("$-", 0),
        ]
        let own =
            column == 0
            ? numbers.map { Cell(text: $0, value: $1) }
                + ["C1005", "NaN", "one\ntwo"].map { Cell(text: $0, status: .misfit) }
            : ["ash", "elm", "12", "NaN", "10%", "a,\"b\"\nc,d"].map { Cell(text: $0) }
        let special: [Cell?] = [
            form.hasNulls ? Cell(text: "", status: .null) : nil,
            form == .sqlite ? Cell(text: "12", status: .blob) : nil,
            form == .xlsx ? Cell(text: Field.awaiting.text, status: .unavailable) : nil,
        ]
        return own + ["", " ", "\u{A0}\t"].map { Cell(text: $0, status: .blank) }
            + special.compactMap { $0 }
    }

    func file() throws -> EditedFile {
        let folder = try TemporaryFolder()
        func lines(separator: String, _ spell: (Int, [String]) -> String, cell: (Cell) -> String)
            -> String
        {
            rows.enumerated().map { spell($0, $1.map(cell)) }.joined(separator: separator)
        }
        let values = lines(separator: ",") {
            "(\($0), \($1.joined(separator: ",")))"
        } cell: {
            $0.status == .null ? "NULL" : $0.status == .blob ? "X'\($0.text)'" : "'\($0.text)'"
        }
        let path: String
        switch form {
        case .csv:
            let text = lines(separator: "\n") {
                "\($0),\($1.joined(separator: ","))"
            } cell: {
                "\"\($0.text.replacing("\"", with: "\"\""))\""
            }
            path = try folder.write("id,amount,word\n\(text)\n")
        case .jsonl:
            let text = lines(separator: "\n") {
                #"{"id":\#($0),"amount":\#($1[0]),"word":\#($1[1])}"#
            } cell: {
                $0.status == .null
                    ? "null" : String(decoding: JSONText.quoted($0.text), as: UTF8.self)
            }
            path = try folder.write(text + "\n", to: "data.jsonl")
        case .sqlite:
            path = try TestDatabase(
                in: folder,
                "CREATE TABLE t(id INTEGER PRIMARY KEY, amount, word); INSERT INTO t VALUES \(values)"
            ).path
        case .xlsx:
            func inline(_ text: String) -> String {
                #"<c t="inlineStr"><is><t xml:space="preserve">\#(text)</t></is></c>"#
            }
            let data = lines(separator: "") {
                "<row><c><v>\($0)</v></c>\($1.joined())</row>"
            } cell: {
                $0.status == .unavailable ? "<c><f>1+1</f></c>" : inline($0.text)
            }
            let header = "<row>" + ["id", "amount", "word"].map(inline).joined() + "</row>"
            path = try folder.write(TestWorkbook(sheets: [header + data]).bytes(), to: "data.xlsx")
        case .parquet:
            path = try folder.write(
                parquet(of: "FROM (VALUES \(values)) t(id, amount, word)"), to: "data.parquet")
        }
        return try EditedFile(in: folder, path: path) {
            $0.hasHeader = form == .csv || form == .xlsx ? true : nil
            $0.types = [("amount", "decimal:point"), ("word", "text")].compactMap(TypeChoice.init)
        }
    }

    /// Sets a few cells, here and in the file.
    mutating func edit(_ file: EditedFile, using random: inout SeededRandom) throws {
        for _ in 0..<6 {
            let row = random.number(0...rows.count - 1)
            let column = random.number(0...1)
            let cell = random.pick(
                cells(forColumn: column).filter { ![.blob, .unavailable].contains($0.status) })
            guard ![.blob, .unavailable].contains(rows[row][column].status) else { continue }
            rows[row][column] = cell
            try file.perform {
                try $0.setting(
                    cell.status == .null ? .null : Field(cell.text),
                    column: $0.columnIDs[column + 1], of: file.records(row..<row + 1))
            }
        }
    }
}

/// The bytes of a Parquet file with a query's rows.
func parquet(of query: String, options: String = "") throws -> [UInt8] {
    let scratch = try OpenFile.temporary()
    try DuckDB().execute(
        "COPY (FROM \(SQLText.subquery(query))) TO '\(scratch.sharedPath)' (FORMAT parquet, USE_TMP_FILE false, ROW_GROUP_SIZE 4096\(options))",
        progress: WorkProgress())
    return try scratch.contents().bytes(in: 0..<Int.max)
}
