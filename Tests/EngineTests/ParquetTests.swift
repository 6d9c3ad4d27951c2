import Foundation
import ParquetFormat
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanExport
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSQL
@testable import RowanSupport
@testable import RowanTables

struct ParquetTests {
    private static let typed = """
        SELECT 9007199254740993::BIGINT AS id, 12345678901234567890.10::DECIMAL(30, 2) AS sum, '00420' AS zip, 1.1::FLOAT AS f,
            {'to wn': 'Alby', 'at': {'x': 1::SMALLINT}} AS place, [1, NULL] AS list, '\\x00\\xFF'::BLOB AS raw,
            TIMESTAMPTZ '2024-03-01 10:00:00+02' AS "when", '' AS empty, NULL::VARCHAR AS nothing
        """

    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    /// Its name would be a pattern to DuckDB.
    private func file(_ query: String) throws -> EditedFile {
        try EditedFile(in: folder, path: folder.write(parquet(of: query), to: "it's [*].parquet"))
    }

    private func saveCopy(of file: EditedFile) throws -> TableSource {
        let copy = folder.path + "/copy.parquet"
        _ = try file.source.save(
            file.history.current,
            SaveRequest(to: FileLocation(copy), isInPlace: false, expecting: nil))
        return try .opening(path: copy)
    }

    @Test func aFileHasItsOwnTypes() throws {
        let source = try file(Self.typed).source
        #expect(
            try source.table() == [
                [
                    "id", "sum", "zip", "f", "place.to wn", "place.at.x", "list", "raw", "when",
                    "empty", "nothing",
                ],
                [
                    "9007199254740993", "12345678901234567890.10", "00420", "1.1", "Alby", "1",
                    "[1,null]", "00FF", "2024-03-01 08:00:00+00", "", "",
                ],
            ])
        let record = try source.record(at: 0)
        #expect(
            record.columns.map(\.type) == [
                .integer, .decimal, .text, .decimal, .text, .integer, .nested, .text, .datetime,
                .text, .text,
            ])
        #expect(record.fields.suffix(4).map(\.kind) == [.blob, .text, .text, .null])
        #expect(record.columns[8].value(of: record.fields[8].text) != nil)
    }

    @Test func saveAsKeepsTheTypesAndRefusesWhatTheyWouldRound() throws {
        let file = try file(Self.typed)
        try file.set(0, 5, "7")
        #expect(failure { try file.save() }.contains("under another name"))
        let copy = try saveCopy(of: file)
        #expect(try copy.record(at: 0).fields == file.table.read(RecordID(row: 0)).fields)
        #expect(copy.status.columns.map(\.storedType) == file.table.columns.map(\.storedType))
        #expect(copy.status.columns[5].keyPath == ["place", "at", "x"])
        try file.set(0, 1, "1.005")
        #expect(
            failure { _ = try saveCopy(of: file) }
                == "A cell does not fit “sum”, which holds DECIMAL(30,2): “1.005”")
    }

    @Test(arguments: [
        (0, "2024-01-01T10:00:00+05:00"), (0, "2024-01-01 10:00:00.1234567"), (1, "[1.7]"),
        (2, "16777217"),
    ])
    func whatATypeWouldAlterIsRefused(column: Int, text: String) throws {
        let file = try file(
            "SELECT TIMESTAMP '2024-01-01 10:00:00.5' AS t, [1] AS l, 0.1::FLOAT AS f")
        _ = try saveCopy(of: file)
        try file.set(0, column, text)
        #expect(failure { _ = try saveCopy(of: file) }.hasSuffix("“\(text)”"))
    }

    @Test func aListStaysOneAfterAnEdit() throws {
        let file = try file("SELECT 1 AS n, [7, 8] AS l")
        try file.set(0, 0, "2")
        try file.perform { try $0.command(ComputeColumn(named: "last", as: "l[2]")) }
        #expect(try file.table.cells() == [["2", "[7,8]", "8"]])
    }

    @Test func aScanSeesEveryRowOnce() throws {
        let table = try file("SELECT range AS n, 'w' || range AS word FROM range(20000)").table
        #expect(try table.cells() == (0..<20_000).map { ["\($0)", "w\($0)"] })
        #expect(try table.result(of: Query(filter: Filter(1, .contains("w1999")))).count == 11)
    }

    @Test(arguments: Total.Function.allCases) func itsOwnTotalsAreThoseOfAScan(
        function: Total.Function
    ) throws {
        let table = try file(
            "SELECT ['b', 'a', '', NULL][range % 4 + 1] AS k, TIMESTAMP '2023-12-25' + to_hours(range) AS t, (nullif(range % 7, 0) / 4)::DECIMAL(4, 2) AS v FROM range(999)"
        ).table
        let pivot = Pivot(
            keys: [GroupColumn(0), GroupColumn(1, period: .month)],
            totals: [.count, Total(function, of: 2)])
        let results = try [table, TableCopy(of: table)].map { (table: any Table) in
            try EditedTable(table.pivot(pivot)).cells()
        }
        #expect(results[0] == results[1])
        #expect(results[0].count == 9)
        #expect(
            try EditedTable(Planner(table).counts(by: GroupColumn(0), among: Query()).table).cells()
                == [
                    ["a", "250"], ["b", "250"], ["", "499"],
                ])
    }

    @Test func textIsExportedWithTheTypesThatHoldIt() throws {
        let source = try TableSource.opening(
            "zip,sum,day,n\n00420,1.10,01/02/2024,1\n00999,20,13/02/2024,2\n00001,,,x\n00002,1,,3\n00003,1,,4\n"
        )
        let table = source.table(with: Edits())
        let copy = FileLocation(folder.path + "/a.parquet")
        let export = Export(Arrangement(table), of: table, style: ExportStyle(writer: .parquet))
        let warnings = try Export.save(to: copy, sparing: source.location) {
            try export.run(write: $0)
        }
        let saved = try TableSource(opening: copy)
        #expect(
            saved.status.columns.map(\.storedType) == [
                "VARCHAR", "DECIMAL(18,2)", "DATE", "VARCHAR",
            ])
        #expect(
            try saved.allRecords()[1...2] == [
                ["00999", "20.00", "2024-02-13", "2"], ["00001", "", "", "x"],
            ])
        #expect(
            warnings.map(\.message) == [
                "In “n”, 1 cell is not a number: “x”. The column is written as text"
            ])
    }

    @Test func aFileThatIsCutShortOrDamagedIsRefused() throws {
        let bytes = try file("SELECT 1 AS a").bytes
        #expect(
            failure { _ = try TableSource.opening(bytes: bytes.dropLast(9), named: "a.parquet") }
                == "The Parquet file is cut short")
        let message = failure {
            _ = try TableSource.opening(
                bytes: bytes.dropLast(8) + [255, 255, 0, 0] + "PAR1".utf8, named: "a.parquet")
        }
        #expect(!message.isEmpty)
        #expect(!message.contains("/proc"))
        #expect(try TableSource.opening("PAR1,b\n1,2\n").names == ["PAR1", "b"])
    }
}
