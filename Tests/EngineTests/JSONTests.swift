import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanSupport
@testable import RowanTables

struct JSONTests {
    @Test func keysBecomeColumnsAndValuesKeepTheirSpelling() throws {
        let source = try TableSource.opening(
            #"[{"n":18446744073709551617,"at":null,"tags":[1, "a"],"memo":null},{"at":{"x":2.50},"new":"\u00e9\ud83c\udf31\n\ud800","n":1E3}]"#
        )
        #expect(
            try source.table() == [
                ["n", "tags", "memo", "at.x", "new"],
                ["18446744073709551617", #"[1, "a"]"#, "", "", ""],
                ["1E3", "", "", "2.50", "é🌱\n\u{FFFD}"],
            ])
        #expect(try [0, 1].map { try source.record(at: $0).fields[2].kind } == [.null, .text])
    }

    @Test(arguments: [
        (#"{"a":[{"k":1}],"in":{"b":[{"k":2},{"k":3}]}}"#, "k 2 3"),
        (#"{"k":1,"o":{"p":2}}"#, "k,o.p 1,2"), (#"["oak",7]"#, "value oak 7"),
        ("{\n\"k\":1\n}\n{\n\"k\":2\n}", "k 1 2"), ("\u{FEFF}{\"k\":1}\r\n\r\n{\"k\":2}", "k 1 2"),
        ("[]", ""), ("{\"k\":1}\n\u{FEFF}{\"k\":2}\n", "k 1 2"),
        ("1,\"k\":0}\n{\"k\":1}\n{\"k\":2}\n", "k 1 2"),
    ])
    func eachShapeGivesItsRecords(text: String, rows: String) throws {
        #expect(
            try TableSource.opening(text, named: "data.txt").table().map {
                $0.joined(separator: ",")
            }
            .joined(separator: " ") == rows)
    }

    @Test func eachArrayOfAnObjectIsATable() throws {
        let text = #"{"a":[{"k":1}],"b":[{"k":2},{"k":3}]}"#
        let source = try TableSource.opening(text) { $0.table = "a" }
        #expect(try source.allRecords() == [["1"]] && source.status.tables == ["a", "b"])
        #expect(try TableSource.opening(text) { $0.table = "." }.names == ["a", "b"])
        #expect(throws: DataError.noSuchTable("c", among: ["a", "b"])) {
            try TableSource.opening(text) { $0.table = "c" }
        }
    }

    @Test(arguments: [
        ("[\r\n{\"é\":1},\r\n{\"é\" 2}]", 3, 6), ("[1,]", 1, 4), ("{\"a\":01}", 1, 6),
        ("[\"a\\x\"]", 1, 4), ("[{\"a\":1}", 1, 9),
        ("// note\n[1]", 1, 1), ("{'a':1}", 1, 2), ("[1] x", 1, 5),
    ])
    func aSyntaxErrorNamesItsPlace(text: String, line: Int, column: Int) {
        #expect { try TableSource.opening(text, named: "data.json").waitUntilCounted() } throws: {
            "\($0)".contains("line \(line), column \(column):")
        }
    }

    @Test func aBadLineIsLeftOutWithAWarning() throws {
        let source = try TableSource.opening(
            "{\"k\":1}\n{\"ghost\":1,\n{\"k\":2}\n{\"k\":", named: "log.jsonl")
        #expect(try source.table() == [["k"], ["1"], ["2"]])
        #expect(
            source.status.warnings.map {
                $0.message.contains("2 lines") && $0.message.contains("Line 2")
            } == [true])
    }

    @Test func aRepeatedKeyIsReported() throws {
        #expect(
            try TableSource.opening(#"[{"k":1},{"k":2,"k":3}]"#).status.warnings.map(\.row) == [1])
    }

    @Test func deepNestingIsReadUpToTheLimit() throws {
        func nested(_ depth: Int) -> String {
            String(repeating: "{\"a\":", count: depth) + "1" + String(repeating: "}", count: depth)
        }
        #expect(try TableSource.opening(nested(600)).allRecords() == [["1"]])
        #expect {
            try TableSource.opening(String(repeating: "[", count: 200_000), named: "data.json")
        } throws: { "\($0)".contains("nested more than") }
    }

    @Test(arguments: [false, true])
    func aLongFileFindsALateKeyAndAHugeValue(isLines: Bool) throws {
        let huge = String(repeating: "x", count: 700_000)
        let records =
            (0..<40_000).map { "{\"id\":\($0),\"text\":\"row \($0)\"}" } + [
                "{\"late\":\"\(huge)\"}"
            ]
        let source = try TableSource.opening(
            isLines ? records.joined(separator: "\n") : "[" + records.joined(separator: ",") + "]")
        #expect(
            try source.table() == [["id", "text", "late"]]
                + (0..<40_000).map { ["\($0)", "row \($0)", ""] } + [["", "", huge]])
    }

    @Test func randomRecordsAgreeWithFoundationAndDamageNeverTraps() throws {
        for seed in 0..<150 {
            var random = SeededRandom(seed: seed)
            let records: [[String: String]] = (0..<random.number(1...5)).map { _ in
                Dictionary(
                    uniqueKeysWithValues: ["a", "b\"", "ç"].map {
                        (
                            $0,
                            String(
                                (0..<random.number(0...6)).map { _ in
                                    random.pick(Array("a\"\\/\n\u{1}é🌱{],"))
                                })
                        )
                    })
            }
            var bytes = Array(
                try JSONSerialization.data(
                    withJSONObject: records, options: random.oneIn(2) ? .prettyPrinted : []))
            let table = try TableSource.opening(bytes: bytes).table()
            #expect(
                table.dropFirst().map { Dictionary(uniqueKeysWithValues: zip(table[0], $0)) }
                    == records, "seed \(seed)")

            bytes[random.number(0...bytes.count - 1)] = random.pick(Array("\"\\{}[],:\n0".utf8))
            guard let damaged = try? TableSource.opening(bytes: bytes, named: "data.json") else {
                continue
            }
            #expect(try damaged.allRecords().count == damaged.status.rowCount, "seed \(seed)")
        }
    }
}
