import RowanExecution
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanSupport
@testable import RowanTables

struct LayoutTests {
    /// Rows are parted by slashes, and cells by commas.
    private static func cells(_ rows: String) -> [[String]] {
        rows.split(separator: "/", omittingEmptySubsequences: false).map {
            $0.isEmpty
                ? [] : $0.split(separator: ",", omittingEmptySubsequences: false).map(String.init)
        }
    }

    private func workbook(_ sheets: String..., merging ranges: [String] = []) -> TestWorkbook {
        TestWorkbook(
            sheets: sheets.map { TestWorkbook.rows(Self.cells($0)) },
            after: ranges.isEmpty
                ? ""
                : "<mergeCells>" + ranges.map { "<mergeCell ref=\"\($0)\"/>" }.joined()
                    + "</mergeCells>")
    }

    private func file(_ book: TestWorkbook, table: String? = nil) throws -> EditedFile {
        try EditedFile(bytes: book.bytes(), named: "data.xlsx") { $0.table = table }
    }

    /// As text and as a sheet.
    private func files(_ rows: String) throws -> [EditedFile] {
        try [EditedFile(rows.replacing("/", with: "\n") + "\n"), file(workbook(rows))]
    }

    @Test(arguments: [
        (
            ",Employed,,,/,Men,,Women,/Region,Full,Part,Full,Part/N,1,2,3,4/S,5,6,7,8",
            "Region|Employed Men Full|Employed Men Part|Employed Women Full|Employed Women Part"
        ),
        (
            "Shop,2023,,2024,/,Q1,Q2,Q1,Q2/N,1,2,3,4/S,5,6,7,8",
            "Shop|2023 Q1|2023 Q2|2024 Q1|2024 Q2"
        ),
        (
            "Staff,Address,,Desk/,Street,Town,/Ann,High St,Alby,x/Bob,Low St,Borne,y",
            "Staff|Address Street|Address Town|Desk"
        ),
        ("Contents,/This sheet has one table.,/Sheet,About/T1,People/T2,Homes", "Sheet|About"),
        ("town,0,5,10,15/Alby,3,9,4,2/Borne,7,1,12,8", "town|0|5|10|15"),
        ("Logger,ABC,1234/time,temp,RH/,°C,%/00:00,5.5,60/00:10,5.6,61", "time|temp °C|RH %"),
        (
            ",Index,Other/Unit,Points,Points/Month,6,6/1980-06-01,3.5,4/1981-06-01,3.7,5",
            "|Index|Other"
        ),
        ("ACME Ltd,,March/Name,Qty,Amt/a,1,10/b,2,20", "Name|Qty|Amt"),
        (
            "Employee:,Ann Lee,Dept:,Sales/Day,From,To,Hours/Mon,8,16,8/Tue,9,12,3",
            "Day|From|To|Hours"
        ),
        ("Name,Role/Ann,Dev/Bob,Ops//Offices/City,Country/Oslo,Norway/Rome,Italy", "Name|Role"),
        ("k,v/a,1/Page 1 of 2/k,v/b,2/Page 2 of 2", "k|v"),
        ("Name,Bal/Ann,(none)/Bob,2", "Name|Bal"),
        ("a,1,2,3/b,4,5,6", "|||"),
    ])
    func aHeaderGivesWholeNames(rows: String, names: String) throws {
        for file in try files(rows) {
            #expect(file.source.names.joined(separator: "|") == names)
            #expect(file.table.recordCount == 2)
        }
    }

    @Test func aColumnIsFoundByItsNameWithoutItsUnit() throws {
        let file = try EditedFile("time,temp,RH\n,°C,%\n00:00,5.5,60\n00:10,5.6,61\n")
        #expect(try file.table.columns.index(of: "RH") == 2)
        try file.perform {
            try $0.command(ComputeColumn(named: "dry", as: "100 - RH"))
        }
        #expect(try file.table.cells().map { $0[3] } == ["40", "39"])
    }

    @Test(arguments: [
        "name,score/Ann,3/Bob,4//Cy,absent/Di,6",
        "name,town/Ann,Alby/Bob,Borne//Cy,Carn/Di,Dell",
        "name,age,,town,zip/Ann,3,,Alby,10/Bob,4,,Borne,11/Cy,5,,Carn,12/Di,6,,Dell,13",
        "name,age,,town,zip/Ann,3,,Alby,10/Bob,4,,Borne,11/Cy,5,,Carn,12/Di,6,,Dell,",
        "Report/Page 1/k,v,w/a,1,2/b,2,3//Report/Page 2/k,v,w/c,3,4/d,4,5",
    ])
    func whatOnlyLooksLikeSeveralTablesIsOne(rows: String) throws {
        for file in try files(rows) {
            #expect(file.source.status.tables.count < 2)
            #expect(file.table.recordCount == 4)
        }
    }

    @Test(arguments: [
        "Fruit,Kilos/apple,3/pear,4/plum,5//Driver,Miles/Ann,100/Bob,200",
        "Fruit,Kilos,,Driver,Miles/apple,3,,Ann,100/pear,4,,Bob,200/plum,5,,,",
        ",,Fruit,Kilos/,,apple,3/,,pear,4/,,plum,5/,,,/,Staff,,/,Driver,Miles,/,Ann,100,/,Bob,200,",
    ])
    func eachTableIsReadAndSavedOnItsOwn(rows: String) throws {
        for first in try files(rows) {
            let name = try #require(first.source.status.tables.dropFirst().first)
            let second = try EditedFile(in: first.folder, path: first.path) { $0.table = name }
            try second.set(1, 1, "7")
            try second.save()
            #expect(
                try TableSource.opening(path: first.path).recordCells() == [
                    ["apple", "3"], ["pear", "4"], ["plum", "5"],
                ])
            #expect(
                try TableSource.opening(path: first.path) { $0.table = name }.recordCells() == [
                    ["Ann", "100"], ["Bob", "7"],
                ])
        }
    }

    @Test func aTableFarBelowAnotherIsFound() throws {
        let rows =
            "k,v/" + (0..<20_000).map { "key \($0),\($0)/" }.joined()
            + "/Drivers/who,miles,van/Ann,1,x/Bob,2,y"
        for file in try files(rows) {
            #expect(file.table.rowCount == 20_000)
            #expect(file.source.names == ["k", "v"])
            let name = try #require(file.source.status.tables.last)
            #expect(name.hasSuffix("Drivers"))
            #expect(
                try file.source.opening(table: name).recordCells() == [
                    ["Ann", "1", "x"], ["Bob", "2", "y"],
                ])
        }
    }

    @Test func aTableInTheThirdColumnTakesNewRowsAndColumnsThere() throws {
        for file in try files(",,k,v/,,a,1/,,b,2") {
            try file.perform { try $0.insertingRow(at: 2) }
            try file.set(2, 0, "c")
            try file.perform {
                try $0.command(ComputeColumn(named: "w", as: "v * 2"))
            }
            try file.save()
            let whole = try TableSource.opening(path: file.path) { $0.hasHeader = false }
            #expect(
                try whole.table().map { $0.joined(separator: ",") } == [
                    ",,k,v,w", ",,a,1,2", ",,b,2,4", ",,c,,",
                ])
        }
    }

    @Test func rowsThatAnotherTableSharesCannotBeDeleted() throws {
        let file = try files(
            "Fruit,Kilos,,Driver,Miles/apple,3,,Ann,100/pear,4,,Bob,200/plum,5,,,")[0]
        #expect(!file.table.abilities.allows(.addRows))
    }

    @Test func aNamedTableIsOpenedByItsName() throws {
        var book = workbook("k,v,who,miles/a,1,Ann,100/b,2,Bob,200/c,3")
        book.addTable(#"<table name="Drivers" ref="C1:D3"/>"#)
        #expect(
            try file(book, table: "Drivers").source.table() == [
                ["who", "miles"], ["Ann", "100"], ["Bob", "200"],
            ])
    }

    @Test func theOnlyNamedTableSaysWhereTheSheetsTableIs() throws {
        var book = workbook("ACME,,March,/k,v,w,x/a,1,2,3/b,4,5,6/Signed,Ann")
        book.addTable(#"<table name="Sales" ref="A2:D4"/>"#)
        #expect(
            try file(book).source.table() == [
                ["k", "v", "w", "x"], ["a", "1", "2", "3"], ["b", "4", "5", "6"],
            ])
    }

    @Test func aMergedCellGivesItsValueToItsRowsAndFollowsAnEdit() throws {
        let file = try file(workbook("k,s,v/North,a,1/,b,2/South,c,3", merging: ["A2:A3"]))
        #expect(try file.table.cells().map { $0[0] } == ["North", "North", "South"])
        try file.set(0, 0, "East")
        #expect(try file.table.cells().map { $0[0] } == ["East", "East", "South"])
        try file.apply(ChangeCase(in: [0], to: .upper))
        try file.save()
        #expect(
            try TableSource.opening(path: file.path).recordCells().map { $0[0] } == [
                "EAST", "EAST", "SOUTH",
            ])
        try file.set(1, 0, "West")
        #expect(failure { try file.save() }.contains("merged"))
    }

    @Test func aRecordThatIsDrawnTwoRowsHighCountsOnce() throws {
        let file = try file(workbook("k,v/a,1//b,2", merging: ["A2:A3", "B2:B3"]))
        #expect(try file.source.recordCells() == [["a", "1"], ["b", "2"]])
    }

    @Test func aWorkbookOpensAtItsFirstRealTable() throws {
        let file = try file(workbook("Made by the reporting team", "", "k,v/a,1"))
        #expect(file.source.summary.table == "S3")
        #expect(file.source.status.warnings.sentences.contains("“S1”, “S2”"))
        #expect(try self.file(workbook("name/Ann/Bob", "k,v/a,1")).source.summary.table == "S1")
    }

    @Test(arguments: [
        "name     qty  city\nAnn Lee    4  New York\nBo Chan       San José\nCy Diaz    7  Leeds\n",
        "Stock\n\nname    qty city\n------- --- --------\nAnn Lee   4 New York\nBo Chan     San José\nCy Diaz   7 Leeds\n\n(3 rows)\n",
    ])
    func columnsThatAreLinedUpAreReadAndSavedInPlace(text: String) throws {
        let file = try EditedFile(text, named: "data.txt")
        #expect(
            try file.source.table() == [
                ["name", "qty", "city"], ["Ann Lee", "4", "New York"], ["Bo Chan", "", "San José"],
                ["Cy Diaz", "7", "Leeds"],
            ])
        try file.set(0, 1, "123")
        try file.set(2, 0, "Zoë")
        try file.save()
        #expect(
            file.text == text.replacing("  4", with: "123").replacing("Cy Diaz", with: "Zoë    "))
        try file.set(0, 1, "12345678")
        #expect(failure { try file.save() }.contains("does not fit"))
    }

    @Test(
        arguments: ["山田太郎     15  Tokyo", "Bartholomew Li   15  Tokyo"],
        ["", "----------  ---  --------\n"])
    func aLineThatIsPushedAlongSpoilsNoOther(line: String, rule: String) throws {
        let text =
            "name        qty  city\n\(rule)Ann Lee       4  New York\n\(line)\nBo Chan       6  Rome\n"
        #expect(
            try TableSource.opening(text, named: "data.txt").table().map { $0[1] } == [
                "qty", "4", "15", "6",
            ])
    }

    @Test func twoTablesThatAreLinedUpDifferentlyAreApart() throws {
        let source = try TableSource.opening(
            "name     qty  city\nAnn Lee    4  New York\nBo Chan   12  San Jose\n\ndriver name   miles\nAnn B           100\nBob C           200\n",
            named: "data.txt")
        #expect(try source.recordCells().count == 2)
        #expect(source.status.tables == ["Table 1", "Table 2"])
    }

    /// Each journal is what version 3 stores for a new text in the last column of the record with this number.
    @Test(arguments: [
        ("Title/,,k,v/,,a,1/,,b,2", ["", "", "k", "v"], 1, ["", "", "b", "new"]),
        (
            "Region,Employed/,Men,,Women/,Full,Part,Full,Part/N,1,2,3,4/S,5,6,7,8",
            ["Region", "Employed", "", "", ""], 2, ["N", "1", "2", "3", "new"]
        ),
        (
            "Shop,A,,B,/,x,y,x,y/N,1,2,3,4/S,5,6,7,8", ["Shop", "A x", "A y", "B x", "B y"], 1,
            ["S", "5", "6", "7", "new"]
        ),
        (
            "/gate,8,9,10/East,410,530,380/West,150,260,270", ["", "", "", ""], 1,
            ["East", "410", "530", "new"]
        ),
        ("k,v/a,1/b,2//Driver,Miles/Ann,100/Bob,200", ["k", "v"], 4, ["Ann", "new"]),
    ])
    func aSheetsJournalOfVersionThreeRestoresToItsRecord(
        rows: String, names: [String], number: Int, record: [String]
    ) throws {
        let file = try file(workbook(rows))
        let columns = names.enumerated().map {
            #"{"index":\#($0),"storedName":"\#($1)","key":\#($0)}"#
        }
        let table = try restored(
            #""reading":{"table":"S1","details":{}},"columns":[\#(columns.joined(separator: ","))],"storedColumnCount":\#(names.count)"#,
            setting: (number, names.count - 1), over: file)
        #expect(try table.cells()[number] == record)
    }

    @Test func aTextsJournalOfVersionThreeRestoresToItsRecord() throws {
        let file = try EditedFile(",k,v\n,a,1\n,b,2\n\n,Driver,Miles\n,Ann,100\n,Bob,200\n")
        let table = try restored(
            """
            "reading":{"delimiter":44,"quote":34,"encoding":"UTF-8","hasHeader":true,"headerRows":1,"skippedLines":0,"footerLines":0,"details":{"skipsBlankLines":true}},
            "columns":[{"index":0,"storedName":"","key":0},{"index":1,"storedName":"k","key":1},{"index":2,"storedName":"v","key":2}],"storedColumnCount":3
            """, setting: (3, 2), over: file)
        #expect(try table.cells()[3] == ["", "Ann", "new"])
    }

    @Test func versionFourOpensWholeWithItsTablesPlace() throws {
        let file = try file(workbook("k,v/a,1/b,2//,Driver,Miles/,Ann,100/,Bob,200"))
        let table = try restored(
            """
            "reading":{"table":"S1: Table 2","hasHeader":true,"headerRows":1,"skippedLines":4,"footerLines":0,"details":{"columns":[1,2147483647]}},
            "columns":[{"index":0,"storedName":"Driver","key":0},{"index":1,"storedName":"Miles","key":1}],"storedColumnCount":2
            """, version: 4, setting: (1, 1), over: file)
        #expect(try table.cells() == [["Ann", "100"], ["Bob", "new"]])
    }

    private func restored(
        _ keys: String, version: Int = 3, setting cell: (row: Int, column: Int),
        over file: EditedFile
    ) throws -> EditedTable {
        let header =
            #"{"version":\#(version),"path":"/data","stamp":"\#(try #require(file.version.stamp).text)",\#(keys)}"#
        func words(_ numbers: Int...) -> [UInt8] { numbers.withUnsafeBytes(Array.init) }
        let step =
            words(header.utf8.count) + header.utf8 + words(0, 0, 2, 0, 1 << 36, 0, 0, 0)
            + words(cell.column, 0, 1, 0x0C00_0000 | cell.row << 12 | cell.row, 3) + "new".utf8
        var bytes = Array("Rowan journal \(version)\n".utf8)
        _ = try LogRecord.write(to: { bytes += $0 }, { try step.withUnsafeBytes($0) })
        let (source, command) = try #require(Journal.entry(in: bytes)).restore(over: file.source)
        var history = EditHistory()
        history.perform(command)
        return source.table(with: history.current)
    }
}
