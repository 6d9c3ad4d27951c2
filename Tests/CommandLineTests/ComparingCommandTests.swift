import Foundation
import TestSupport
import Testing

struct ComparingCommandTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    /// Runs a script in a repository that is set up by the manual's own lines.
    private func inRepository(_ script: String) throws -> Program {
        let manual = contents(of: Program.projectFolder + "/data/docs/reference.md")
        let setUp = try #require(manual.firstMatch(of: /(?s)## Git.*?```sh\n(.*?)```/)).1
        let start =
            "set -e; cd \"$0\"; git init -qb main; git config user.name Test; git config user.email test@example.org"
        return try Program([
            "-u", "DISPLAY", "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1",
            "PATH=\(Program.buildFolder):/usr/bin:/bin",
            "bash", "-c", [start, String(setUp), script].joined(separator: "\n"), folder.path,
        ])
    }

    @Test func aComparisonIsTextCSVOrJSON() throws {
        let files = [
            try folder.write("id,v\n1,a\n2,b\n3,c\n", to: "old.csv"),
            try folder.write(
                #"[{"id": 2, "v": "\u001b"}, {"id": 1, "v": "a"}, {"id": 4, "v": "d"}]"#,
                to: "new.json"),
        ]
        let text = try rowan(["diff"] + files)
        #expect(text.status == 1)
        #expect(
            text.output
                == "Key: id (guessed)\n\n~ id: 2\n    v: b → \\u{1B}\n- id: 3  v: c\n+ id: 4  v: d\n\n1 added, 1 removed, 1 changed, 1 unchanged\n"
        )
        #expect(
            try rowan(["diff", "--to", "csv", "--ignore", "v"] + files).output
                == "change,id,v\r\nremoved,3,c\r\nadded,4,d\r\n")
        let object =
            try JSONSerialization.jsonObject(
                with: Data(rowan(["diff", "--to", "json"] + files).output.utf8)) as? [String: Any]
        #expect(object?["key"] as? [String] == ["id"])
        #expect(object?["changed"] as? Int == 1)
        #expect(try rowan("diff", files[0], files[0]).status == 0)
        #expect(try rowan("diff", files[0], folder.path + "/missing.csv").status == 2)
        #expect(try rowan(["diff", "--key", "nope"] + files).status == 2)
    }

    @Test func aConflictInAnotherFormatWritesNothing() throws {
        let files = try ["a", "b", "c"].map {
            try folder.write(#"[{"id": 1, "v": "\#($0)"}]"#, to: $0 + ".json")
        }
        let run = try rowan(["merge", "-o", files[1]] + files)
        #expect(run.status == 1)
        #expect(run.errors.contains("id 1, “v”: ours has “b”, and theirs “c”"))
        #expect(contents(of: files[1]) == #"[{"id": 1, "v": "b"}]"#)
    }

    @Test func gitComparesAndMergesTwoBranches() throws {
        let run = try inRepository(
            #"""
            printf 'id;a;b\n1;"x";1\n2;y;2\n' >t.csv; git add .; git diff --cached | tail -n 1; git commit -qm one
            git checkout -qb other; printf 'id;a;b\n1;x;9\n2;y;2\n3;z;3\n' >t.csv; git commit -qam two
            git checkout -q main; printf 'id;a;b\n1;"X";1\n2;y;2\n' >t.csv; git diff | tail -n 1; git commit -qam three
            git merge -q other -m merged >/dev/null; cat t.csv
            git checkout -q other; sed -i s/y/theirs/ t.csv; git commit -qam four
            git checkout -q main; sed -i /y/d t.csv; git commit -qam five
            git merge -q other >/dev/null 2>&1 || git status --short; git diff --cached >/dev/null; cat t.csv
            """#)
        #expect(
            run.output == """
                2 added, 0 removed, 0 changed, 0 unchanged
                0 added, 0 removed, 1 changed, 1 unchanged
                id;a;b\n1;"X";9\n2;y;2\n3;z;3
                UU t.csv
                id;a;b\n1;"X";9\n<<<<<<< ours\n=======\n2;theirs;2\n>>>>>>> theirs\n3;z;3\n
                """, "\(run.errors)")
    }

    /// Each branch has merged the other's first commit, and kept its own price.
    @Test(arguments: [
        ("t.csv", ""), ("t.csv", "git config --unset merge.rowan.recursive"), ("t.json", ""),
        ("t.json", "git config --unset merge.rowan.recursive"),
        ("t.csv", "echo '*.csv conflict-marker-size=3' >>.gitattributes"),
    ])
    func aCrissCrossMergeKeepsTheDispute(file: String, change: String) throws {
        let form =
            file == "t.csv"
            ? #"id,price\n1,10\n2,%s\n3,30\n"#
            : #"[\n{"id":1,"price":10},\n{"id":2,"price":%s}\n]\n"#
        let run = try inRepository(
            """
            \(change)
            echo '*.json merge=rowan' >>.gitattributes
            price() { printf '\(form)' $1 >\(file); git add .; git commit -qm $1; }
            price 20; git branch side; price 21; git tag one; git switch -q side; price 22; git tag two
            git merge one &>/dev/null || price 22
            git switch -q main; git merge two &>/dev/null || price 21
            git merge side &>/dev/null || git status --short; grep -c 21 \(file)
            """)
        #expect(run.output == "UU \(file)\n1\n", "\(run.errors)")
    }

    /// In each round, both branches merge the other's last commit and keep their own price. The commits' times decide in which order git takes the ancestors.
    @Test(arguments: [(0, "", 0), (1, "", 0), (1, "", 1), (2, "", 0), (2, "", 1), (1, "text", 0)])
    func aDatabaseInDisputeStaysOursAndInConflict(rounds: Int, recursive: String, delay: Int) throws
    {
        let run = try inRepository(
            """
            test -n "\(recursive)" || git config --unset merge.rowan.recursive
            echo '*.db merge=rowan' >>.gitattributes
            export GIT_COMMITTER_DATE='1700000000 +0000'
            sql() { python3 -c 'import sqlite3, sys; sqlite3.connect("t.db").executescript(sys.argv[1])' "$1"; git add .; git commit -qm x; }
            sql 'CREATE TABLE t(id INTEGER PRIMARY KEY, price); INSERT INTO t VALUES (1, 20)'
            git branch side; sql 'UPDATE t SET price = 21'
            git switch -q side; sql 'UPDATE t SET price = 22'; git switch -q main
            for round in $(seq \(rounds)); do
                git merge -q -s ours side -m x; git switch -q side
                test $round != \(rounds) || GIT_COMMITTER_DATE='170000000\(delay) +0000'
                git merge -q -s ours main^ -m x; git switch -q main
            done
            git merge side &>/dev/null || git status --short
            git show HEAD:t.db | cmp - t.db
            """)
        #expect(run.output == "UU t.db\n", "\(run.errors)")
        #expect(run.status == 0)
    }

    @Test(arguments: [
        "git commit -qam sorted; git rebase -q other",
        "git commit -qam sorted; git switch -q other; git cherry-pick main >/dev/null",
        "git stash -q; git switch -q other; git stash pop >/dev/null",
    ])
    func gitCarriesANewOrderOver(commands: String) throws {
        let run = try inRepository(
            #"""
            printf 'id,v\nb,1\nc,2\na,3\n' >t.csv; git add .; git commit -qm one
            git switch -qc other; sed -i s/2/9/ t.csv; git commit -qam two
            git switch -q main; printf 'id,v\na,3\nb,1\nc,2\n' >t.csv
            \#(commands); cat t.csv
            """#)
        #expect(run.output == "id,v\na,3\nb,1\nc,9\n", "\(run.errors)")
    }

    @Test func gitsMergetoolSettlesWhatItsLineMergeCouldNot() throws {
        let run = try inRepository(
            #"""
            rm .gitattributes; printf 'id,a,b\n1,x,1\n' >t.csv; git add .; git commit -qm one
            git checkout -qb other; printf 'id,a,b\n1,x,2\n' >t.csv; git commit -qam two
            git checkout -q main; printf 'id,a,b\n1,y,1\n' >t.csv; git commit -qam three
            git merge other >/dev/null || git mergetool --tool rowan --no-prompt >/dev/null
            git show :t.csv
            """#)
        #expect(run.output == "id,a,b\n1,y,2\n", "\(run.errors)")
    }
}
