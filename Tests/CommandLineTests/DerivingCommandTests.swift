import Foundation
import TestSupport
import Testing

struct DerivingCommandTests {
    private static let text =
        "shop,day,cost\n ash,2023-01-05,1.5\nelm,2023-02-01,20\nelm,2024-03-01,300\n"
    private let folder: TemporaryFolder
    private let file: String

    init() throws {
        folder = try TemporaryFolder()
        file = try folder.write(Self.text)
    }

    private var text: String { get throws { try String(contentsOfFile: file, encoding: .utf8) } }

    @Test func aPivotIsWrittenLikeAnExport() throws {
        let run = try rowan(
            "pivot", file, "--where", "cost > 2", "--by", "shop", "--across", "day:year", "--total",
            "sum:cost", "--to", "jsonl")
        #expect(run.output == #"{"shop":"elm","2023":20,"2024":300}"# + "\n" && run.errors.isEmpty)
    }

    /// The first rows suggest a decimal point, so the pass that counts the file adds up the wrong numbers.
    @Test func aTypeThatTheWholeFileChangesIsTotalledAgain() throws {
        let rows =
            String(repeating: "a,1.200\n", count: 40_000)
            + String(repeating: "a,\"0,5\"\n", count: 40_000)
        #expect(
            try rowan("pivot", folder.write("k,v\n" + rows, to: "late.csv"), "--total", "sum:v")
                .output == "sum(v)\r\n48020000.0\r\n")
    }

    @Test(arguments: [("png", "PNG"), ("svg", "<svg")]) func aChartNeedsNoDisplay(
        ending: String, signature: String
    ) throws {
        let picture = "\(folder.path)/chart.\(ending)"
        let run = try rowan("pivot", file, "--by", "shop", "--total", "count", "--chart", picture)
        let bytes = try Data(contentsOf: URL(filePath: picture))
        #expect(run.status == 0)
        #expect(run.errors.isEmpty)
        #expect(bytes.count > 5000)
        #expect(bytes.prefix(100).firstRange(of: signature.utf8) != nil)
    }

    @Test func editsOfRowsAndOfColumnsSeeEachOther() throws {
        let other = try folder.write("name;town\nash;Alby\n", to: "other.csv")
        let run = try rowan(
            "edit", file, "--dedupe", "shop", "--trim", "shop", "--lookup", other, "--on",
            "shop=name", "--take", "town", "--insert", "3", "--set", "3:town=X-Y",
            "--split", "town=-", "--fill-down", "shop")
        #expect(
            try text
                == "shop,day,cost,town,town 1,town 2\nash,2023-01-05,1.5,Alby,Alby,\nelm,2023-02-01,20,,,\nelm,,,X-Y,X,Y\n"
        )
        #expect(run.errors.hasSuffix("warning: 1 row has no match: “elm”\n"))
    }

    @Test(arguments: [
        ["pivot", "--by=shop"], ["pivot", "--total=sum"], ["pivot", "--total=mode:cost"],
        ["pivot", "--total=count", "--chart=a.pdf"],
        ["pivot", "--total=count", "--across=cost", "--across=shop"], ["edit", "--case=shop"],
        ["edit", "--split=shop="], ["edit", "--lookup=x.csv"],
        ["edit", "--on=a=b"],
    ])
    func wrongUsageExitsWithTwo(arguments: [String]) throws {
        #expect(
            try Program(
                [Program.buildFolder + "/rowan", arguments[0], file] + arguments.dropFirst()
            ).status == 2)
    }

    @Test(arguments: [
        ("--rewrite=shop", "not read as numbers or dates"), ("--split=shop=;", "No cell"),
        ("--append=none.csv", "none.csv"),
    ])
    func aRefusalSavesNothing(edit: String, cause: String) throws {
        let run = try rowan("edit", file, "--trim", "shop", edit)
        #expect(try run.status == 1 && run.errors.contains(cause) && text == Self.text)
    }
}
