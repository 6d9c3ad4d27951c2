import Foundation
import TestSupport
import Testing

struct RecipeCommandTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    private func path(_ name: String) -> String { "\(folder.path)/\(name)" }

    @Test func stepsAreLimitedByTheirConditions() throws {
        let file = try folder.write("payee,sum,x\nCORNER  SHOP,4,a\nRent Ltd,500,b\nfee,1,c\n")
        let run = try rowan(
            "edit", file, "--put", "kind=Food", "--only", "payee contains shop", "--replace",
            "payee", "--find", "Ltd", "--with", "", "--squeeze", "payee",
            "--compute", "twice=sum * 2", "--only", "sum > 100", "--delete-where", "payee = fee",
            "--rename", "sum=amount", "--drop", "x")
        #expect(run.status == 0, "\(run.errors)")
        #expect(
            contents(of: file) == "payee,amount,kind,twice\nCORNER SHOP,4,Food,\nRent,500,,1000\n")
    }

    @Test(arguments: [
        ["--transpose"], ["--set", "1:a=1", "--only", "a = 1"],
        ["--rename", "a=c", "--only", "a = 1"], ["--trim", "a", "--keep", "all"],
        ["--trim", "a", "--record", "r.csv"],
    ])
    func wrongUsageChangesNothing(arguments: [String]) throws {
        let file = try folder.write("a,b\n 1,2\n")
        #expect(try rowan(["edit", file] + arguments).status == 2)
        #expect(contents(of: file) == "a,b\n 1,2\n")
    }

    @Test func anExportNeverReplacesOneOfTheFilesThatItReads() throws {
        let member = try folder.write("k,n\nx,1\n", to: "m/a.csv")
        #expect(try rowan("export", path("m"), "-o", member).status == 1)
        #expect(try rowan("edit", path("m"), "--transpose", "-o", member).status == 1)
        #expect(contents(of: member) == "k,n\nx,1\n")
        #expect(
            try rowan("export", path("m"), "-o", path("m/all.csv")).errors.contains(
                "will be counted with the others"))
    }

    @Test func aRecipeStopsAtARenamedColumnAndRemembersTheAnswer() throws {
        let january = try folder.write("id,name\n1, ann\n", to: "jan.csv")
        let february = try folder.write("id,client\n2, bob\n3, cy\n", to: "feb.csv")
        try #require(
            rowan(
                "edit", january, "--trim", "name", "--record", path("r.rowan"), "-o",
                path("out.csv")
            ).status == 0)
        let stopped = try rowan("run", path("r.rowan"), february, "-o", path("new.csv"))
        #expect(stopped.status == 1)
        #expect(stopped.errors.contains("--same 'name=client'"))
        #expect(!FileManager.default.fileExists(atPath: path("new.csv")))
        let mended = try rowan(
            "run", path("r.rowan"), february, "--same", "name=client", "--record", path("r.rowan"))
        #expect(mended.errors == "rowan: 1. Trim “name”: 2 cells; last time 1 cell\n")
        #expect(try rowan("run", path("r.rowan")).output == "id,name\r\n2,bob\r\n3,cy\r\n")
        #expect(try rowan("run", path("r.rowan"), "-o", february).status == 1)
    }

    @Test func aRecipeReadsOutsideItsFolderOnlyWhenTold() throws {
        let own = try folder.write("id,n\n1,2\n", to: "job/a.csv")
        let other = try folder.write("id,pay\n1,900\n", to: "pay.csv")
        try #require(
            rowan(
                "edit", own, "--join", other, "--on", "id=id", "--record", path("job/r.rowan"),
                "-o", "-"
            ).status == 0)
        let refused = try rowan("run", path("job/r.rowan"))
        #expect(refused.status == 1)
        #expect(refused.output == "")
        #expect(
            try rowan("run", path("job/r.rowan"), "--allow", other).output
                == "id,n,pay\r\n1,2,900\r\n")
    }
}
