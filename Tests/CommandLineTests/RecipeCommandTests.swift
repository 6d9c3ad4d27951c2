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

    @Test(arguments: [
        (
            ["--set", "2:day=2024-02-05"], "id,day\n1,25/01/2024\n",
            "id,day\n2,02/13/2024\n3,02/03/2024\n"
        ),
        (["--set", "1:day=b", "--set", "2:day=日本"], "id,day\n1,a\n", "id,day\n2,café crème\n"),
    ])
    func whatOneFileCannotTakeChangesNoFile(edits: [String], first: String, second: String) throws {
        try folder.write(first, to: "m/1.csv")
        try #require(second.data(using: .windowsCP1252)).write(to: URL(filePath: path("m/2.csv")))
        #expect(try rowan(["edit", path("m")] + edits).status == 1)
        #expect(contents(of: path("m/1.csv")) == first)
    }

    @Test func aRenameGivesNoHeaderToAFileThatHasNone() throws {
        try folder.write("id,revenue,x\n2,6,q\n", to: "m/1.csv")
        try folder.write("3,7,r\n4,8,s\n", to: "m/2.csv")
        try #require(rowan("edit", path("m"), "--rename", "x=y").status == 0)
        #expect(contents(of: path("m/1.csv")) == "id,revenue,y\n2,6,q\n")
        #expect(contents(of: path("m/2.csv")) == "3,7,r\n4,8,s\n")
    }

    @Test func newNumbersTakeTheDecimalMarkOfTheirFile() throws {
        try folder.write("id,amount\n1,1.50\n", to: "m/1.csv")
        try folder.write("id;amount\n2;1,234\n3;2,500\n", to: "m/2.csv")
        try #require(
            rowan("edit", path("m"), "--set", "2:amount=1234.567", "--compute", "d=amount*2").status
                == 0)
        #expect(
            contents(of: path("m/2.csv")) == "id;amount;d\n2;1234,567;2469,134\n3;2,500;5,000\n")
    }

    @Test(arguments: [
        (
            ["--merge-similar", "a"], "a,b\nBoston,1\nBoston,2\nBostn,3\n",
            "a,b\nBostn,1\nBostn,2\nBoston,3\nAustin,4\nAustin,5\nJustin,6\n",
            "a,b|Boston,1|Boston,2|Boston,3|Austin,4|Austin,5|Justin,6|"
        ),
        (
            ["--set", "1:cat=Food"], "amount,payee,cat\n10,Shop,\n20,Rent,\n",
            "amount,payee,cat\n10,Garage,\n30,Shop,\n", "amount,payee,cat|10,Garage,|30,Shop,|"
        ),
        (["--put", "n=1"], "a,b\nx,1\n", "a,b,n\nx,1,7\n", ""),
    ])
    func aRecipeChangesNothingThatItWasNotMeantTo(
        steps: [String], old: String, new: String, result: String
    ) throws {
        try #require(
            rowan(
                ["edit", folder.write(old, to: "old.csv"), "--record", path("r.rowan"), "-o", "-"]
                    + steps
            ).status == 0)
        #expect(
            try rowan("run", path("r.rowan"), folder.write(new, to: "new.csv")).output.replacing(
                "\r\n", with: "|") == result)
    }

    @Test func aRecipesDecimalCommaIsNotForJSON() throws {
        try #require(
            rowan(
                "edit", folder.write("id;amount\n1;5,5\n", to: "old.csv"), "--delete-where",
                "amount > 100", "--record", path("r.rowan"), "-o", "-"
            ).status == 0)
        #expect(
            try rowan(
                "run", path("r.rowan"), folder.write(#"[{"id":2,"amount":1.234}]"#, to: "new.json")
            ).output == "id,amount\r\n2,1.234\r\n")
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

    @Test func aRecipeStopsAtAColumnThatANewFileOfItsFolderHasRenamed() throws {
        try folder.write("id,name\n1, ann\n", to: "m/1.csv")
        try folder.write("id,name\n2, bob\n", to: "m/2.csv")
        try #require(
            rowan("edit", path("m"), "--trim", "name", "--record", path("r.rowan"), "-o", "-")
                .status == 0)
        try folder.write("id,full name\n3, cy\n", to: "m/3.csv")
        let stopped = try rowan("run", path("r.rowan"))
        #expect(stopped.status == 1)
        #expect(stopped.errors.contains("--same 'name=full name'"))
        #expect(
            try rowan("run", path("r.rowan"), "--same", "name=full name").output.hasSuffix(
                "3,cy,3.csv\r\n"))
        #expect(
            try rowan("pivot", path("m"), "--by", "name", "--total", "count").errors.contains(
                "Only 2 of the 3 files have “name”"))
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
