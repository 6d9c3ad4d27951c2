import RowanExecution
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanSupport
@testable import RowanTables

struct JSONColumnListTests {
    private static let plain = #"{"columns": ["id", "name"], "rows": [[45, "Ann"], [46]], "n": 2}"#

    @Test(arguments: [
        (plain, "id,name 45,Ann 46,"),
        (#"{"rows":[[1,2,3]],"columns":["a","a"],"x":[{"k":1}]}"#, "a,a, 1,2,3"),
        (
            #"{"columns":[{"name":"a","type":"x"},{"name":"b"}],"data":[[{"k":1},[2]]]}"#,
            #"a,b {"k":1},[2]"#
        ),
        (#"{"data":{"rows":[[1],[]],"cols":[{"name":"a"}]}}"#, "a 1 "),
        (#"{"columns":[0,["a","b"]],"index":[0,1],"data":[[1,2],[3,4]]}"#, "0,a b 1,2 3,4"),
        (#"{"columns":["a"],"index":["x","y"],"data":[[1],[3]]}"#, "index,a x,1 y,3"),
        (#"{"columns":["a"],"data":[[1],[3]],"index":[7,0]}"#, "index,a 7,1 0,3"),
        (#"{"columns":["a","b"],"rows":[]}"#, "a,b"),
        (#"{"columns":[{"name":"a"},{"name":"b"}],"rows":[{"a":1}]}"#, "a 1"),
        (#"{"columns":["a"],"in":{"rows":[[1],[2]]}}"#, "value [1] [2]"),
    ])
    func theListNamesTheValues(text: String, rows: String) throws {
        let table = try TableSource.opening(text, named: "a.json").table()
        #expect(table.map { $0.joined(separator: ",") }.joined(separator: " ") == rows)
    }

    @Test(arguments: [
        #"{"rows":[ROWS],"columns":["a","b"],"ok":true}"#,
        #"{"in":{"rows":[ROWS],"columns":["a","b"]}}"#,
    ])
    func namesAreFoundAfterMegabytesOfRows(text: String) throws {
        let rows = (0..<5000).map { "[\($0),\"\(String(repeating: "x", count: 1000))\"]" }
        let source = try TableSource.opening(
            text.replacing("ROWS", with: rows.joined(separator: ",")), named: "a.json"
        ) { $0.opensFirstLongArray = true }
        #expect(source.names == ["a", "b"])
        #expect(try source.allRecords().map { $0[0] } == rows.indices.map(String.init))
    }

    @Test func labelsStayWithTheirRowsInEveryBlock() throws {
        let numbers = 0..<9000
        let labels = numbers.map { "\"r\($0)\"" }.joined(separator: ", ")
        let rows = numbers.map { "[\($0)]" }.joined(separator: ", ")
        let text = #"{"columns":["a"],"index":[\#(labels)],"data":[\#(rows)]}"#
        #expect(try TableSource.opening(text).allRecords() == numbers.map { ["r\($0)", "\($0)"] })
    }

    @Test func editsAreSplicedIntoTheArrays() throws {
        let file = try EditedFile(Self.plain, named: "a.json")
        try file.set(0, 0, "7")
        try file.set(1, 1, "8")
        try file.perform { try $0.insertingRow(at: 2) }
        try file.set(2, 1, "Cy")
        try file.save()
        #expect(
            file.text
                == #"{"columns": ["id", "name"], "rows": [[7, "Ann"], [46, "8"], [null, "Cy"]], "n": 2}"#
        )
    }

    @Test func rowsWithLabelsKeepTheirPlaces() throws {
        let text = #"{"columns":["a"],"index":["x","y"],"data":[[1],[3]]}"#
        let file = try EditedFile(text, named: "a.json")
        try file.set(1, 1, "4")
        try file.save()
        #expect(file.text == text.replacing("3", with: "4"))
        #expect(failure { try file.set(0, 0, "z") }.contains("index"))
        file.history.perform(EditCommand(title: "", edits: [.removeRows(file.records(0..<1))]))
        #expect(failure { try file.save() }.contains("index"))
    }

    @Test(arguments: [
        (#""isKeyed":false"#, "value", [["x"], ["[46]"]]),
        (#""isKeyed":false,"hasColumnList":true"#, "id", [["x", "Ann"], ["46", ""]]),
    ])
    func aJournalKeepsItsReading(details: String, name: String, cells: [[String]]) throws {
        let file = try EditedFile(Self.plain, named: "a.json")
        let json = """
            {"version":2,"path":"/a","stamp":"\(try #require(file.version.stamp).text)","storedColumnCount":1,
             "reading":{"encoding":"UTF-8","table":"rows","details":{\(details)}},"rows":[[0,68719476736]],
             "columns":[{"index":0,"storedName":"\(name)","values":[{"records":[0,1],"text":"x","kind":0}]}]}
            """
        let (source, command) = try #require(Journal.entry(in: Array(json.utf8)))
            .restore(over: file.source)
        var history = EditHistory()
        history.perform(command)
        #expect(try source.table(with: history.current).cells() == cells)
    }
}
