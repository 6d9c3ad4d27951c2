import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanTables

/// The shapes that banks, loggers and statistics offices give their files.
struct OrdinaryFileTests {
    private static func lines(_ count: Int, _ line: (Int) -> String) -> String {
        (1...count).map { line($0) + "\n" }.joined()
    }

    @Test(arguments: [
        ("depth,temp\nm,°C\n1,4.5\n2,4.25\n", "depth m|temp °C / 1|4.5 / 2|4.25"),
        (
            "time;flow;level\n;[l/s];[cm]\n08:00;1,5;20\n09:00;2,5;21\n",
            "time|flow [l/s]|level [cm] / 08:00|1,5|20 / 09:00|2,5|21"
        ),
        (
            "site,north,,south,\n,low,high,low,high\nA,1,2,3,4\nB,5,6,7,8\n",
            "site|north low|north high|south low|south high / A|1|2|3|4 / B|5|6|7|8"
        ),
        (
            "LOG5,Hill,M1000,77,v3,T1\nstamp,temp,wet\nTS,Deg C,%\n,Avg,Smp\n2024-01-01 00:00,4.5,80\n2024-01-01 00:10,NAN,81\n2024-01-01 00:20,6.5,82\n",
            "stamp TS|temp Deg C Avg|wet % Smp / 2024-01-01 00:00|4.5|80 / 2024-01-01 00:10|NAN|81 / 2024-01-01 00:20|6.5|82"
        ),
        (
            "land,1990,2000,2010\nNorvik,3,4,5\nSudia,6,7,9\n",
            "land|1990|2000|2010 / Norvik|3|4|5 / Sudia|6|7|9"
        ),
        ("\"mpg\" \"cyl\"\n\"Ant\" 21 6\n\"Bee\" 22.8 4\n", "|mpg|cyl / Ant|21|6 / Bee|22.8|4"),
        ("a,b\n1,2\n \t \n3,4\n", "a|b / 1|2 / 3|4"),
        ("id#name#n\n1#oak#4\n2#ash#5\n", "id|name|n / 1|oak|4 / 2|ash|5"),
        (
            "id,tags\n1,a|b|c|d\n2,e|f|g\n3,h|i|j|k|l\n",
            "id|tags / 1|a|b|c|d / 2|e|f|g / 3|h|i|j|k|l"
        ),
        ("who,says\n's Hertog,1\nthe boys',2\n", "who|says / 's Hertog|1 / the boys'|2"),
        ("urn:a:one\nurn:a:two\nurn:b:three\n", "urn:a:one / urn:a:two / urn:b:three"),
    ])
    func theTableIsFound(text: String, expected: String) throws {
        #expect(try spelled(.opening(text)) == expected)
    }

    @Test(arguments: [
        (lines(300) { "# note \($0)" }, 300), (lines(40) { "Key \($0);\($0)" } + "\n", 41),
        ("Statement\nAccount,7731\nFrom,2024-01-01\n\n", 4),
    ])
    func linesAboveAreLeftOutAndReported(preamble: String, count: Int) throws {
        let source = try TableSource.opening(
            preamble + "day,what,sum\n" + Self.lines(9) { "2024-02-0\($0),tea,\($0).50" })
        let status = try source.waitUntilCounted()
        #expect(source.names == ["day", "what", "sum"])
        #expect(status.rowCount == 9)
        #expect(source.summary.skippedLines == count)
        #expect(status.warnings.count == 1)
    }

    @Test(arguments: [5, 90_000])
    func linesBelowAreLeftOutReportedAndSaved(count: Int) throws {
        let table = "n,what,sum\n" + Self.lines(count) { "\($0),tea,1.50" }
        let footer = "\nSource: the office.\nFigures may be revised.\n"
        let file = try EditedFile(table + footer)
        #expect(file.table.rowCount == count)
        #expect(file.source.status.warnings.first?.message.contains("Source") == true)
        try file.perform { try $0.insertingRow(at: count) }
        try file.set(count, 0, "0")
        try file.save()
        #expect(file.text == table + "0,,\n" + footer)
        #expect(
            try TableSource.opening(table + footer) { $0.footerLines = 0 }.waitUntilCounted()
                .rowCount
                == count + 2)
    }

    @Test(arguments: [400, 120_000])
    func aStrayQuoteFarDownSwallowsNoRows(count: Int) throws {
        let text =
            "id\tsize\tn\n"
            + Self.lines(count) {
                "\($0)\t\($0 == count - 200 ? "\"big" : $0 == count - 100 ? "9\"" : "s")\t1"
            }
        let file = try EditedFile(text, named: "data.tsv")
        #expect(file.table.rowCount == count)
        try file.set(count - 201, 1, "small")
        try file.save()
        #expect(file.text == text.replacing("\"big", with: "small"))
    }

    @Test func aCellThatLooksLikeRecordsIsWarnedOfAndOverwrittenOnlyByConsent() throws {
        let text = "id,t,n\n1,\"a, b\",1\n2,\"open,2\n3,c,3\n4,shut\",4\n5,\"d, e\",5\n"
        let file = try EditedFile(text)
        #expect(file.source.status.warnings.map(\.row) == [1])
        try file.set(1, 1, "x")
        #expect(failure { try file.save() }.contains("records"))
        #expect(file.text == text)
        try file.save { $0.consents = [.dropsSwallowedRecords] }
        #expect(file.text == "id,t,n\n1,\"a, b\",1\n2,\"x\",4\n5,\"d, e\",5\n")
    }

    @Test(arguments: [
        (
            #"{"u1":{"name":"Al","n":1},"u2":{"name":"Bo","n":2},"u3":{"name":"Cy","n":3}}"#,
            "key|name|n / u1|Al|1 / u2|Bo|2 / u3|Cy|3"
        ),
        (#"[{"page":1,"pages":1},[{"c":"A","v":1},{"c":"B","v":2}]]"#, "c|v / A|1 / B|2"),
        (#"{"ids":[1,2,3,4,5],"data":{"items":[{"k":1},{"k":2}]}}"#, "k / 1 / 2"),
    ])
    func recordsAreFoundInTheirEnvelope(text: String, expected: String) throws {
        #expect(try spelled(.opening(text, named: "data.json")) == expected)
    }

    @Test func theKeysOfAKeyedObjectAreEditedAndStayDistinct() throws {
        let file = try EditedFile(
            #"{"a": {"n": 1}, "b": {"n": 2}, "c": {"n": 3}}"#, named: "data.json")
        try file.set(1, 0, "a")
        #expect(failure { try file.save() }.contains("“a”"))
        try file.set(1, 0, "z")
        try file.set(2, 1, "4")
        try file.perform { try $0.deleting(file.records(0..<1)) }
        try file.save()
        #expect(file.text == #"{"z": {"n": 2}, "c": {"n": 4}}"#)
    }

    @Test func aLoneSurrogateIsReported() throws {
        let status = try TableSource.opening(#"[{"t":"ok"},{"t":"a\ud83d"}]"#, named: "data.json")
            .waitUntilCounted()
        #expect(status.warnings.map(\.row) == [1])
    }

    @Test func aPairThatCP949LacksSwallowsNoDelimiter() throws {
        let source = try TableSource.opening(
            bytes: Array("a,b\n".utf8) + [0xA2, 0xE8] + Array(",x\ny,z\n".utf8)
        ) { $0.encoding = "CP949" }
        #expect(try source.allRecords().map { $0[1] } == ["x", "z"])
    }
}
