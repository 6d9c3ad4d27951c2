import Foundation
import TestSupport
import Testing

@testable import rowan

func rowan(_ arguments: String..., input: [UInt8] = []) throws -> Program {
    try rowan(arguments, input: input)
}

func rowan(_ arguments: [String], input: [UInt8] = []) throws -> Program {
    try Program(
        [
            "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "GDK_BACKEND=x11",
            Program.buildFolder + "/rowan",
        ] + arguments, input: input)
}

struct CommandLineTests {
    private let folder: TemporaryFolder
    private let file: String

    init() throws {
        folder = try TemporaryFolder()
        file = try folder.write(numberedTable(rows: 5))
    }

    @Test func aLimitEndsASearchOfAnEndlessPipe() throws {
        let program = try Program([
            "sh", "-c", "yes 1,2 | \"$0\" export - --no-header --search 1 --limit 3",
            Program.buildFolder + "/rowan",
        ])
        #expect(program.status == 0)
        #expect(program.output.split(whereSeparator: \.isNewline) == ["1,2", "1,2", "1,2"])
    }

    @Test func infoHasEveryPromisedKey() throws {
        let info = try #require(
            JSONSerialization.jsonObject(with: Data(rowan("info", file).output.utf8))
                as? [String: Any])
        #expect(
            Set(info.keys) == [
                "format", "encoding", "delimiter", "quote", "header", "rows", "columns", "tables",
                "hiddenTables",
                "warnings", "headerRows", "linesAbove", "linesBelow",
            ])
        #expect(info["rows"] as? Int == 5)
        #expect(info["header"] as? Bool == true)
        #expect(info["delimiter"] as? String == ",")
        #expect((info["columns"] as? [[String: String]])?.last == ["name": "name", "type": "text"])
    }

    @Test func exportTakesItsOptionsInAnyPlace() throws {
        let run = try rowan(
            "--limit=2", "export", "--offset", "1", file, "--columns", "name,#1", "--to", "csv")
        #expect(run.output == "name,id\r\nname 2,2\r\nname 3,3\r\n")
        #expect(run.status == 0)
        #expect(run.errors.isEmpty)
    }

    @Test func standardInputTakesTheReadOptions() throws {
        let input = Array("title\n'a\tb'\t".utf8) + [0xE9, 0x0A]
        let options = [
            "--delimiter", "tab", "--quote", "'", "--skip", "1", "--no-header", "--encoding",
            "latin1",
        ]
        #expect(try rowan(["export", "-"] + options, input: input).output == "a\tb,é\r\n")
        #expect(try rowan("info", file, "--type", "id=text").output.contains("integer") == false)
        #expect(try rowan("info", file, "--type", "nope=text").status == 1)
    }

    @Test func helpAndVersionNeedNoDisplay() throws {
        #expect(try rowan("--help").output.contains("rowan export FILE"))
        #expect(try rowan("--version").output.wholeMatch(of: /rowan \d+\.\d+\.\d+\n/) != nil)
    }

    @Test func withNoDisplayOneLineNamesTheCommandsThatNeedNone() throws {
        let run = try rowan(file)
        #expect(run.status == 1)
        #expect(run.errors.count { $0 == "\n" } == 1)
        #expect(["display", "rowan info", "rowan export"].allSatisfy(run.errors.contains))
    }

    @Test func aFailureIsOneLineThatNamesTheCause() throws {
        let missing = try rowan("info", folder.path + "/two\nlines.csv")
        #expect(missing.status == 1)
        #expect(
            missing.errors == "rowan: \(folder.path)/two lines.csv: No such file or directory\n")
        let column = try rowan("export", file, "--columns", "colour")
        #expect(column.status == 1)
        #expect(column.output.isEmpty)
        #expect(column.errors.contains("no column \"colour\""))
    }

    @Test func aFullDiskIsAFailure() throws {
        let run = try Program([
            "sh", "-c", "exec \"$0\" export \"$1\" >/dev/full", Program.buildFolder + "/rowan",
            file,
        ])
        #expect(run.status == 1)
        #expect(run.errors.contains("No space left"))
    }

    @Test func aNameThatIsNotUTF8Opens() throws {
        let script =
            "name=$1$(printf '\\351'); cp \"$1\" \"$name\" && exec \"$0\" export \"$name\" --limit 1"
        #expect(
            try Program(["sh", "-c", script, Program.buildFolder + "/rowan", file]).output
                == "id,name\r\n1,name 1\r\n")
    }

    @Test(arguments: [
        "--nonsense", "info", "info a b", "export a --limit -1", "export a --offset x",
        "export a --to pdf",
        "export a --limit", "info a --row 1", "a --row 0", "info a --type id=size",
        "info a --delimiter ab", "info a --header --no-header", "a --view grid",
        "export a --where city",
        "a b --screenshot x.png",
    ])
    func wrongUsageExitsWithTwo(arguments: String) throws {
        let run = try rowan(arguments.split(separator: " ").map(String.init))
        #expect(run.status == 2)
        #expect(run.errors.contains("--help"))
    }

    @Test func exportAnswersQueries() throws {
        let path = try folder.write("city,sum\nOslo,10\nBern,9\noslo,-1\nBern,30\n", to: "q.csv")
        func answer(_ arguments: String...) throws -> String {
            try rowan(["export", path] + arguments).output
        }
        #expect(try answer("--search", "OSL", "--count") == "2\n")
        #expect(
            try answer("--where", "sum > 0", "--group", "city", "--count")
                == "city,count\r\nBern,2\r\nOslo,1\r\n")
        #expect(
            try answer("--sort", "sum:desc", "--limit", "1", "--to", "jsonl")
                == "{\"city\":\"Bern\",\"sum\":30}\n")
        #expect(try answer("--columns", "sum", "--offset", "3", "-o", file) == "")
        #expect(try String(contentsOfFile: file, encoding: .utf8) == "sum\r\n30\r\n")
        #expect(try rowan("export", path, "-o", path).errors.contains("cannot replace"))
    }

    @Test func everyOptionIsInTheHelpTheManPageAndTheManual() throws {
        let manual = try String(
            contentsOfFile: Program.projectFolder + "/data/docs/reference.md", encoding: .utf8)
        for text in [
            try rowan("--help").output,
            try rowan("--describe", "man").output.replacing("\\-", with: "-"), manual,
        ] {
            #expect(
                OptionGroup.all.flatMap(\.options).map(\.spelling).filter { !text.contains($0) }
                    == [])
        }
    }

    @Test func theOtherFileOfALookUpTakesOptionsOfReading() throws {
        let folder = try TemporaryFolder()
        let path = try folder.write("id\n007\n7\n", to: "a.csv")
        let other = try folder.write("junk\n007|a b\n7|c d\n", to: "b.txt")
        let run = try rowan(
            "edit", path, "--lookup", other, "--on", "id=#1", "--take", "#2", "--other-skip", "1",
            "--other-no-header",
            "--other-delimiter", "|", "--other-type", "#1=text", "-o", "-")
        #expect(run.output == "id,\n007,a b\n7,c d\n", "\(run.errors)")
    }

    @Test(arguments: [
        ("export a --t", "--table --type --to --title"), ("export a --to j", "json jsonl"),
        ("a --view = l", "list"), ("diff a b --to t", "text"),
        ("edit a --other-q", "--other-quote"),
    ])
    func bashCompletesOptionsAndTheirValues(line: String, expected: String) throws {
        let script =
            #"source <(echo "$2"); source "$0"; COMP_WORDS=(rowan $1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _rowan; echo "${COMPREPLY[*]}""#
        #expect(
            try Program([
                "bash", "-c", script, Program.projectFolder + "/data/rowan.bash", line,
                Description.bash.text,
            ])
            .output == expected + "\n")
    }

    @Test(arguments: [
        ("sv_SE.UTF-8", "n\r\nzon\r\närt\r\n"), ("de_DE.UTF-8", "n\r\närt\r\nzon\r\n"),
    ])
    func sortingFollowsTheLocaleForCollation(locale: String, expected: String) throws {
        let run = try Program(
            [
                "-u", "LC_ALL", "LANG=en_US.UTF-8", "LC_COLLATE=" + locale,
                Program.buildFolder + "/rowan", "export", "-", "--header", "--sort", "n",
            ],
            input: Array("n\nzon\närt\n".utf8))
        #expect(run.output == expected)
    }

    @Test func textThatChangesAJSONTypeIsSavedWithAWarning() throws {
        let path = try folder.write(#"[{"t":[1]}]"#, to: "data.json")
        let run = try rowan("edit", path, "--set", "1:t=[1,")
        #expect(run.status == 0)
        #expect(run.errors.contains("string"))
        #expect(try String(contentsOfFile: path, encoding: .utf8) == #"[{"t":"[1,"}]"#)
    }
}
