import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanSupport
@testable import RowanTables

struct MergingTests {
    private func merge(_ files: [EditedFile], key: String? = nil) throws -> FileMerge {
        try FileMerge(
            FileVersions(merging: files.map { FileLocation($0.path) }, options: ReadOptions()) {
                try $1()
            },
            key: key
        ) { try $1() }
    }

    /// Our file after the merge, with markers around the conflicts.
    private func text(_ texts: String..., named name: String = "data.csv") throws -> String {
        let files = try texts.map { try EditedFile($0, named: name) }
        let found = try merge(files)
        _ = try found.save(
            taking: found.merge.conflicts.isEmpty ? [] : nil, to: FileLocation(files[1].path),
            progress: WorkProgress())
        return files[1].text
    }

    /// Every conflict is settled for one side.
    private func records(
        _ tables: [VersionedTable], key: String?, takesTheirs: Bool = false,
        using random: inout SeededRandom
    ) throws -> (records: Set<[String: String]>?, conflicts: Int) {
        let files = try tables.map { try $0.file(random.pick(VersionedTable.Form.allCases)) }
        let found = try merge(files, key: key)
        _ = try found.save(
            taking: takesTheirs ? Array(found.merge.conflicts.indices) : [],
            to: FileLocation(files[1].path), progress: WorkProgress())
        return (try VersionedTable.records(in: files[1].path), found.merge.conflicts.count)
    }

    @Test(arguments: 0..<40) func anUnchangedSideGivesTheOther(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let base = VersionedTable(using: &random)
        let edited = base.edited(using: &random, idsFrom: 100).table
        let key = random.pick([nil, "id", ""])
        for sides in [[base, edited], [edited, base]] {
            #expect(try records([base] + sides, key: key, using: &random) == (edited.records, 0))
        }
    }

    @Test(arguments: 0..<40) func separateChangesMergeInEitherOrder(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let base = VersionedTable(using: &random)
        let one = base.edited(using: &random, idsFrom: 100) { $0 % 2 == 0 }
        let other = base.edited(using: &random, idsFrom: 200) { $0 % 2 == 1 }
        for sides in [[one.table, other.table], [other.table, one.table]] {
            #expect(
                try records([base] + sides, key: nil, using: &random) == (
                    one.table.applying(other.changes).records, 0
                ))
        }
    }

    @Test(arguments: 0..<60) func noEditVanishesWithoutAConflict(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let base = VersionedTable(using: &random)
        let ours = base.edited(using: &random, idsFrom: 100)
        let theirs = base.edited(using: &random, idsFrom: 100)
        let clashing = Set(
            ours.changes.filter { own in
                theirs.changes.contains { other in
                    if case .set(_, let column, _) = own, case .set(_, let otherColumn, _) = other,
                        column != otherColumn
                    {
                        return false
                    }
                    return own.id == other.id && own != other
                }
            }.map(\.id))
        for (winner, loser, takesTheirs) in [(ours, theirs, false), (theirs, ours, true)] {
            let expected = winner.table.applying(loser.changes.filter { !clashing.contains($0.id) })
            #expect(
                try records(
                    [base, ours.table, theirs.table], key: "id", takesTheirs: takesTheirs,
                    using: &random) == (expected.records, clashing.count))
        }
    }

    @Test func markersGoAroundJustTheRecordsInConflict() throws {
        #expect(
            try text(
                "id,a,b\r\n1,\"x\",1\r\n2,y,2\r\n3,z,3\r\n",
                "id,a,b\r\n1,\"x\",1\r\n2,mine,2\r\n3,z,3\r\n",
                "id,a,b\n1,x,5\n2,yours,7\n3,z,3\n4,w,4\n")
                == "id,a,b\r\n1,\"x\",5\r\n<<<<<<< ours\r\n2,mine,7\r\n=======\r\n2,yours,7\r\n>>>>>>> theirs\r\n3,z,3\r\n4,w,4\r\n"
        )
        #expect(
            try text(
                "{\"id\":1}\n{\"id\":2,\"v\":1}\n", "{\"id\":1}\n{\"id\":2,\"v\":5}\n",
                "{\"id\":1}\n", named: "a.jsonl")
                == "{\"id\":1}\n<<<<<<< ours\n{\"id\":2,\"v\":5}\n=======\n>>>>>>> theirs\n")
    }

    @Test func columnsMergeAndADeletedOneConflictsWithItsEdits() throws {
        let base = "id,a,b\n1,x,p\n2,y,q\n"
        #expect(
            try text(base, "id,a,b\n1,X,p\n2,y,q\n", "id,letter,c\n1,x,7\n2,y,8\n")
                == "id,letter,c\n1,X,7\n2,y,8\n")
        #expect(
            try text(base, "id,a,b\n1,x,p\n2,y,Q\n", "id,a\n1,x\n2,y\n")
                == "id,a,b\n1,x,p\n<<<<<<< ours\n2,y,Q\n=======\n>>>>>>> theirs\n")
        #expect(
            try text(base, "id,a\n1,x\n2,y\n", "id,a,b\n1,x,p\n2,y,Q\n").contains(
                "=======\n2,y,Q\n>>>>>>>"))
    }

    @Test func jsonKeepsItsLayoutAndTheirTypes() throws {
        #expect(
            try text(
                #"[ {"id": 1, "v": 1.0} ]"#, #"[ {"id": 1, "v": 2.0} ]"#,
                #"[{"id":1,"v":1.0,"w":"007"},{"id":2,"v":null,"w":"8"}]"#, named: "a.json"
            )
            .filter { $0 != " " } == #"[{"id":1,"v":2.0,"w":"007"},{"id":2,"v":null,"w":"8"}]"#)
    }

    @Test func theirChangeOutsideTheTableIsAConflict() throws {
        let files = try [1, 1, 2].map {
            try EditedFile(
                #"{"version": \#($0), "items": [{"id": 1}, {"id": 2}]}"#, named: "a.json")
        }
        #expect(try merge(files).merge.conflicts.map(\.place) == ["Outside the table"])
    }

    @Test func anEditedKeyIsNoWayRoundAConflict() throws {
        let top = "id,a,b\n1,x,p\n"
        let base = "id,a,b\n1,x,p\n2,y,q\n"
        #expect(
            try text(base, top + "7,y,q\n", top + "8,y,q\n") == top
                + "<<<<<<< ours\n7,y,q\n=======\n8,y,q\n>>>>>>> theirs\n")
        #expect(
            try text(base, top + "7,y,q\n", top) == top
                + "<<<<<<< ours\n7,y,q\n=======\n>>>>>>> theirs\n")
        #expect(
            try text(base, top, top + "8,y,q\n") == top
                + "<<<<<<< ours\n=======\n8,y,q\n>>>>>>> theirs\n")
        #expect(try text(base, top, top + "8,z,r\n") == top + "8,z,r\n")
    }

    @Test func anAmountIsNoKey() throws {
        let file = try EditedFile("qty,item,size\n1,nut,5\n2,nut,6\n", named: "a.csv")
        #expect(try merge([file, file, file]).merge.key == ["item", "size"])
    }

    @Test func aPlainListKeepsTheDeletionOfItsFirstLine() throws {
        #expect(try text("ann\nbob\ncy\n", "ann\nbob\ncy\ndi\n", "bob\ncy\n") == "bob\ncy\ndi\n")
    }

    @Test func columnsWithNoNamesAreKnownByTheirValues() throws {
        #expect(
            try text("1,10,5\n2,20,6\n3,30,7\n", "1,10,5\n2,20,6\n3,30,9\n", "1,5\n2,6\n3,7\n")
                == "1,5\n2,6\n3,9\n")
    }

    @Test func twoColumnsCannotBeGivenOneName() throws {
        #expect(
            try text("id,a\n1,x\n", "id,b\n1,x\n", "id,a,b\n1,x,y\n").hasPrefix(
                "id,b\n<<<<<<< ours: Column “b”"))
    }

    @Test func aSpaceInAStringOutsideTheTableCounts() throws {
        let files = try ["a b", "a b", "a, b"].map {
            try EditedFile(
                #"{"title": "\#($0)", "items": [{"id": 1}, {"id": 2}]}"#, named: "a.json")
        }
        #expect(try merge(files).merge.conflicts.count == 1)
    }

    @Test func theirEmptyListDeletesRowsAndNotColumns() throws {
        #expect(
            try text(#"[{"id":1}]"#, #"[{"id":1},{"id":2}]"#, "[]", named: "a.json")
                == #"[{"id":2}]"#)
    }
}
