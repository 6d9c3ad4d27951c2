import Foundation
import TestSupport
import Testing

struct EditCommandTests {
    private let folder: TemporaryFolder
    private let file: String

    init() throws {
        folder = try TemporaryFolder()
        file = try folder.write(numberedTable(rows: 3))
    }

    private var text: String { get throws { try String(contentsOfFile: file, encoding: .utf8) } }
    private var names: [String] {
        get throws { try FileManager.default.contentsOfDirectory(atPath: folder.path) }
    }

    @Test func eachEditSeesTheOneBefore() throws {
        let run = try rowan(
            "edit", file, "--delete", "1", "--insert", "3", "--set", "3:name=a=b:c", "--move",
            "3:1", "--set", "2:#1=007")
        #expect(try run.status == 0 && text == "id,name\n,a=b:c\n007,name 2\n3,name 3\n")
    }

    @Test(arguments: [("--delete=4", "no row 4"), ("--set=1:size=x", "no column")])
    func oneBadEditSavesNone(edit: String, cause: String) throws {
        let run = try rowan("edit", file, "--set", "1:name=x", edit)
        #expect(try run.status == 1 && run.errors.contains(cause) && text == numberedTable(rows: 3))
    }

    @Test(arguments: ["--force", "--set=1:name", "--set=0:name=x", "--move=1", "--insert=x"])
    func wrongUsageExitsWithTwo(argument: String) throws {
        #expect(try rowan("edit", file, argument).status == 2)
    }

    @Test func anotherOutputLeavesTheFileAlone() throws {
        #expect(
            try rowan("edit", file, "--delete", "2", "-o", "-").output
                == "id,name\n1,name 1\n3,name 3\n")
        #expect(
            try rowan("edit", "-", "--set", "1:b=x", input: Array("a,b\n1,2".utf8)).output
                == "a,b\n1,x")
        #expect(try text == numberedTable(rows: 3))
    }

    @Test func aWriteThatFailsLeavesTheFileWhole() throws {
        try folder.write(numberedTable(rows: 5000))
        let run = try Program([
            "sh", "-c", "ulimit -f 8; exec \"$0\" edit \"$1\" --delete 1",
            Program.buildFolder + "/rowan", file,
        ])
        #expect(run.status == 1)
        #expect(run.errors.contains("File too large"))
        #expect(try text == numberedTable(rows: 5000) && names == ["data.csv"])
    }

    @Test func aKilledSaveLeavesTheOldFileOrTheNewAndTheNextCleansUp() throws {
        let rest = String(
            repeating: "2," + String(repeating: "x", count: 200) + "\n", count: 100_000)
        let versions = ["id,name\n1,old\n" + rest, "id,name\n1,new\n" + rest].map { Data($0.utf8) }
        var leftovers = 0
        for delay: UInt32 in [0, 0, 1000, 4000, 10_000, 30_000] {
            try folder.write(versions[0], to: "data.csv")
            let process = Process()
            let before = try names
            process.executableURL = URL(filePath: Program.buildFolder + "/rowan")
            process.arguments = ["edit", file, "--set", "1:name=new"]
            try process.run()
            while process.isRunning, try Set(names).isSubset(of: before) { usleep(100) }
            usleep(delay)
            if process.isRunning { kill(process.processIdentifier, SIGKILL) }
            while process.isRunning { usleep(1000) }
            let isWhole = versions.contains(try Data(contentsOf: URL(filePath: file)))
            #expect(isWhole)
            leftovers += try names.count - 1
        }
        #expect(leftovers > 0)
        #expect(try rowan("edit", file, "--delete", "1").status == 0 && names == ["data.csv"])
    }

    @Test func outputToADescriptorIsAppended() throws {
        let log = try folder.write("keep\n", to: "log")
        _ = try Program([
            "sh", "-c", "\"$0\" edit \"$1\" --delete 1 -o /dev/stdout >>\"$2\"",
            Program.buildFolder + "/rowan", file, log,
        ])
        #expect(
            try String(contentsOfFile: log, encoding: .utf8)
                == "keep\nid,name\n2,name 2\n3,name 3\n")
    }

    @Test func aFolderWithAOneLetterNameIsRatedQuietly() throws {
        mkdir(folder.path + "/m", 0o700)
        try folder.write(addingExif(to: [0xFF, 0xD8, 0xFF, 0xDA, 0, 2, 0xFF, 0xD9]), to: "m/a.jpg")
        let run = try Program([
            "-C", folder.path, Program.buildFolder + "/rowan", "edit", "m", "--set", "1:rating=3",
        ])
        #expect(run.status == 0)
        #expect(run.errors == "rowan: m: Changed 1 cell\n")
    }

    @Test func everyStepSaysHowMuchItChanged() throws {
        let path = try folder.write("k,v\na ,1\nb,2\na,3\nb,4\n")
        let run = try Program([
            Program.buildFolder + "/rowan", "edit", path, "--trim", "k", "--dedupe", "k", "--case",
            "k=lower", "--insert", "1",
        ])
        #expect(
            run.errors.split(separator: "\n").map { $0.split(separator: ": ").last } == [
                "Trimmed 1 cell", "Removed 2 duplicates", "Changed the case of 0 cells",
                "Inserted 1 row",
            ])
    }

    @Test func todayIsTheUsers() throws {
        let path = try folder.write("k\n1\n")
        let days = try ["Etc/GMT+12", "Pacific/Kiritimati"].map { zone in
            try Program([
                "TZ=" + zone, Program.buildFolder + "/rowan", "sql",
                "select current_date from data", path,
            ]).output
        }
        // The two are 26 hours apart, and so never on the same day.
        #expect(days[0] < days[1])
    }
}
