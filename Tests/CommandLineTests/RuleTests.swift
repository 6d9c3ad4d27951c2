import Foundation
import TestSupport
import Testing

struct RuleTests {
    /// Each is a field, and cells of which some fail it.
    private static let fields: [(keys: String, cells: [String])] = [
        (
            #""type":"integer","constraints":{"required":true,"minimum":0,"maximum":120}"#,
            ["0", "120", "121", "-1", "", "1.5", "x", "+7", "007", "1e3"]
        ),
        (
            #""type":"integer","constraints":{"unique":true}"#,
            ["1", "01", "2", "3", "", "4", "5", "six"]
        ),
        (
            #""type":"number","constraints":{"minimum":0.5,"maximum":1000}"#,
            ["0.5", "0.49", ".5", "5.", "1e3", "1.1e3", "1,5", "", "abc", "INF"]
        ),
        (
            #""type":"number","decimalChar":",","groupChar":".","bareNumber":false,"constraints":{"maximum":2000}"#,
            ["1.234,5", "€ 12,50", "2.000,01", "5%", "none", ""]
        ),
        (
            #""type":"string","constraints":{"minLength":2,"maxLength":4,"pattern":"[a-zé]+"}"#,
            ["a", "éééé", "abcde", "Ab", "ab", "", "a b"]
        ),
        (
            #""type":"string","constraints":{"enum":["open","closed"]},"missingValues":["-"]"#,
            ["open", "closed", "Open", "-", "opened"]
        ),
        (
            #""type":"string","format":"email""#,
            ["a@example.org", "a@b", "a.example.org", "a b@example.org", ""]
        ),
        (#""type":"string","format":"uuid""#, ["123e4567-e89b-42d3-a456-426614174000", "123", ""]),
        (#""type":"boolean""#, ["true", "FALSE", "0", "yes", "", "2"]),
        (#""type":"boolean","trueValues":["Y"],"falseValues":["N"]"#, ["Y", "N", "true", "y"]),
        (
            #""type":"date","constraints":{"minimum":"2024-01-01"}"#,
            ["2024-01-01", "2023-12-31", "2024-02-30", "01/02/2024", "2024-2-9", ""]
        ),
        (
            #""type":"date","format":"%d %b %Y""#,
            ["05 Mar 2024", "5 mar 2024", "31 Apr 2024", "2024-03-05"]
        ),
        (
            #""type":"datetime""#,
            [
                "2024-03-05T10:00:00", "2024-03-05T10:00:00.5+01:00", "2024-03-05T10:00:00Z",
                "2024-03-05", "2024-03-05T25:00:00",
            ]
        ),
        (
            #""type":"time","constraints":{"maximum":"12:00:00"}"#,
            ["08:30:00", "12:00:01", "8:30", "61:00:00", ""]
        ),
        (#""type":"year""#, ["2024", "24", "20245", "abcd"]),
        (#""type":"yearmonth""#, ["2024-03", "2024-13", "2024", ""]),
        (#""type":"duration""#, ["P1DT2H", "PT0.5S", "1 day", ""]),
        (#""type":"array","constraints":{"maxLength":2}"#, ["[1,2]", "[1,2,3]", "{}", "[", ""]),
        (#""type":"object""#, [#"{"a":1}"#, "[]", "x"]),
        (#""type":"geopoint""#, ["90, 45", "190, 45", "90", ""]),
    ]

    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    private func failures(of file: String, by schema: String) throws -> [String] {
        let run = try rowan("check", file, folder.write(schema, to: "s.json"))
        let rows = run.output.split(whereSeparator: \.isNewline).dropFirst().map(String.init)
        #expect(run.status == (rows.isEmpty ? 0 : 1), "\(run.errors)")
        return rows
    }

    @Test(arguments: 1...2)
    func theSameCellsFailAsInFrictionless(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let fields = Self.fields.shuffled(using: &random)
        let rows = (0..<60).map { row in
            ["\(row)"]
                + fields.map {
                    "\"\(($0.cells.randomElement(using: &random) ?? "").replacing("\"", with: "\"\""))\""
                }
        }
        let file = try folder.write(
            ([["n"] + fields.indices.map { "c\($0)" }] + rows).map {
                $0.joined(separator: ",") + "\n"
            }.joined(), to: "a.csv")
        let schema =
            #"{"fields":[{"name":"n","type":"integer"},"#
            + fields.enumerated().map { #"{"name":"c\#($0)",\#($1.keys)}"# }.joined(separator: ",")
            + "]}"
        let ours = Set(
            try failures(of: file, by: schema).map {
                $0.split(separator: ",").prefix(2).joined(separator: ",")
            })
        let script = """
            import os, sys
            sys.path.insert(0, '\(Program.projectFolder)/.build/oracle')
            os.chdir('\(folder.path)')
            import frictionless
            from frictionless.formats import CsvControl
            report = frictionless.Resource('a.csv', schema='s.json', encoding='utf-8', control=CsvControl(delimiter=',')).validate(limit_errors=100000)
            for row, name in report.flatten(['rowNumber', 'fieldName']): print(f'{row - 1},{name}')
            """
        let oracle = try Program(["python3", "-c", script])
        try #require(oracle.status == 0, "\(oracle.errors)")
        let theirs = Set(oracle.output.split(separator: "\n").map(String.init))
        #expect(theirs.count > 100)
        let disputed: [String] = ours.symmetricDifference(theirs).sorted().map { place in
            let numbers = place.split { !$0.isNumber }.compactMap { Int($0) }
            return fields[numbers[1]].keys + rows[numbers[0] - 1][numbers[1] + 1]
        }
        #expect(disputed == [])
    }

    @Test func keysAreCheckedAcrossRowsAndTables() throws {
        try folder.write("code\n1\n2\n", to: "shops.csv")
        let file = try folder.write("shop,line,parent\n1,a,\n1,a,a\n3,b,z\n,c,b\n", to: "a.csv")
        let schema = #"""
            {"fields":[{"name":"shop","type":"integer"},{"name":"line"},{"name":"parent"}],"primaryKey":["shop","line"],
            "foreignKeys":[{"fields":"shop","reference":{"resource":"shops","fields":"code"}},{"fields":["parent"],"reference":{"fields":["line"]}}]}
            """#
        #expect(
            try failures(of: file, by: schema) == [
                #"2,"shop,line",primaryKey,"1,a""#, "3,shop,foreignKeys,3",
                "3,parent,foreignKeys,z", "4,shop,required,",
            ])
    }

    @Test(arguments: [
        (#"{"name":"a","type":"money"}"#, "money"),
        (#"{"name":"a","type":"object","constraints":{"jsonSchema":{}}}"#, "jsonSchema"),
        (#"{"name":"a","type":"date","format":"%U"}"#, "%U"), (#"{"name":"zip"}"#, "zip"),
        (#"{"name":"a","required":true}"#, "required"),
        (#"{"name":"a","constraints":[]}"#, "constraints"),
        (#"{"name":"a","type":"string","constraints":{"minimum":3}}"#, "minimum"),
        (
            #"{"name":"a"}],"foreignKeys":[{"fields":"a","reference":{"resource":"../a","fields":"a"}}"#,
            "../a"
        ),
    ])
    func whatIsNotCheckedIsRefusedByName(field: String, name: String) throws {
        let run = try rowan(
            "check", folder.write("a,b\n1,2\n", to: "a.csv"),
            folder.write(#"{"fields":[\#(field)]}"#, to: "in/s.json"))
        #expect(run.status == 2)
        #expect(run.errors.contains(name))
    }

    @Test func aProposedSchemaFitsItsFileAndCatchesAnother() throws {
        let header = "id;day;amount;paid;note\n"
        let file = try folder.write(
            header + "1;25.01.2024;1.200,50;yes;\n2;03.02.2024;0,25;no;x\n3;04.02.2024;7,00;no;y\n",
            to: "a.csv")
        try #require(rowan("profile", file, "--schema", folder.path + "/p.json").status == 0)
        let schema = contents(of: folder.path + "/p.json")
        #expect(try failures(of: file, by: schema) == [])
        let other = try folder.write(
            header + "1;2024-01-25;-1,5;yes;\n1;26.01.2024;;maybe;\n", to: "b.csv")
        #expect(
            try failures(of: other, by: schema) == [
                "1,day,type,2024-01-25", #"1,amount,minimum,"-1,5""#, "2,id,unique,1",
                "2,amount,required,", "2,paid,type,maybe",
            ])
    }
}
