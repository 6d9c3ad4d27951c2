import TestSupport
import Testing

@testable import Documents

/// Merges in which it is hard to tell which record a row is.
struct MergeIdentityTests {
    @Test func theirRowOfUnitsIsMergedAsARow() throws {
        let top = "date,temp,rain\n"
        let rows = "2024-01-01,5,1\n2024-01-02,6,0\n2024-01-03,7,2\n"
        let edited = rows.replacing(",6,", with: ",8,")
        #expect(
            try MergedFiles(top + rows, top + edited, top + ",C,mm\n" + rows).text == top
                + ",C,mm\n" + edited)
    }
    @Test(arguments: ["id", "name"]) func eachSideDeletesAnotherCopyOfARecord(key: String) throws {
        let top = "\(key),n\n"
        let middle = "a,1\nb,2\n"
        let same = try MergedFiles(
            top + "x,9\n" + middle + "x,9\n", top + "x,9\n" + middle, top + middle + "x,9\n")
        #expect(try same.text == top + "x,9\n" + middle)
        let differing = try MergedFiles(
            top + "x,8\n" + middle + "x,9\n", top + "x,8\n" + middle, top + middle + "x,9\n")
        #expect(differing.conflicts.count == 1)
        #expect(try differing.text(takingTheirs: false) == top + "x,8\n" + middle)
        #expect(try differing.text(takingTheirs: true) == top + "x,9\n" + middle)
    }

    @Test(arguments: [
        "1,Bob,ok\n2,Ann,ok\n3,Cy,ok\n4,Di,ok\n", "1,Bob,ok\n2,Cy,ok\n3,Ann,ok\n",
        "1,Bob,ok\n2,Cy,ok\n3,Di,ok\n", "1,Bob,broken\n2,Ann,ok\n3,Cy,ok\n",
    ])
    func valuesThatTradeNumbersTakeNoEditAlong(theirs: String) throws {
        let top = "id,owner,state\n"
        let rest = "2,Bob,ok\n3,Cy,ok\n"
        let base = top + "1,Ann,ok\n" + rest
        let edited = top + "1,Ann,broken\n" + rest
        #expect(try MergedFiles(base, edited, top + theirs).conflicts == ["id 1"])
        #expect(try MergedFiles(base, top + theirs, edited).conflicts == ["id 1"])
    }

    @Test func anEditBesideATradeIsNoConflict() throws {
        let top = "room,guest,paid\n"
        let swapped = top + "101,Bob,no\n102,Ann,no\n"
        let rooms = top + "101,Ann,no\n102,Bob,no\n"
        #expect(
            try MergedFiles(rooms + "103,Cy,no\n", rooms + "103,Cy,yes\n", swapped + "103,Cy,no\n")
                .text == swapped + "103,Cy,yes\n")
    }

    @Test func theirNewColumnDoesNotLandOnRowsThatWeHaveTraded() throws {
        let merged = try MergedFiles(
            "id,who\n1,Ann\n2,Bob\n3,Cy\n", "id,who\n1,Bob\n2,Ann\n3,Cy\n",
            "id,who,age\n1,Ann,30\n2,Bob,40\n3,Cy,50\n")
        #expect(merged.conflicts == ["id 1", "id 2"])
    }

    @Test(arguments: [
        ("4 3 2 1", "3 2 1"), ("1) 2) 3) 4)", "1) 2) 3)"), ("A B C D", "A B C"),
        ("T1-1 T1-2 T1-3 T2-1", "T1-1 T1-2 T2-1"),
        ("2024-001 2024-002 2024-003 2024-004", "2024-001 2024-002 2024-003"),
    ])
    func aKeyOfAnySpellingIsDoubtedWhenRowsShiftUnderIt(before: String, after: String) throws {
        func table(_ keys: String, _ rows: String) -> String {
            "ref,name,paid\n"
                + zip(keys.split(separator: " "), rows.split(separator: " ")).map {
                    "\($0),\($1)\n"
                }
                .joined()
        }
        let base = table(before, "ann,no bob,no cy,no di,no")
        let edited =
            before.hasPrefix("4") ? "ann,no bob,yes cy,no di,no" : "ann,no bob,no cy,yes di,no"
        let rest = before.hasPrefix("4") ? "ann,no bob,no cy,no" : "bob,no cy,no di,no"
        #expect(
            try MergedFiles(base, table(before, edited), table(after, rest)).conflicts.count == 1)
    }

    @Test func twoShiftsThatEndAlikeAreNotOneChange() throws {
        let merged = try MergedFiles(
            "ref,name\nA,ann\nB,bob\nC,cy\nD,di\n", "ref,name\nA,ann\nB,bob\nC,di\n",
            "ref,name\nA,bob\nB,cy\nC,di\n")
        #expect(merged.conflicts == ["Row 3 of the base"])
    }

    @Test func aRowIsMovedByOneSideAndGetsAnotherKeyFromTheOther() throws {
        let base = "name,city\nAnn,Oslo\nBob,Rome\nCy,Lima\n"
        let renamed = "name,city\nAnne,Oslo\nBob,Rome\nCy,Lima\n"
        let moved = "name,city\nBob,Rome\nAnn,Oslo\nCy,Lima\n"
        let both = "name,city\nBob,Rome\nAnne,Oslo\nCy,Lima\n"
        #expect(try MergedFiles(base, renamed, moved).text == both)
        #expect(try MergedFiles(base, moved, renamed).text == both)
    }
}
