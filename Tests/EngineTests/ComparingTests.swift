import TestSupport
import Testing

@testable import Documents
@testable import RowanCompare
@testable import RowanEdits
@testable import RowanSupport
@testable import RowanTables

struct ComparingTests {
    private func compare(_ old: String, _ new: String, key: [Int]? = nil) throws -> Comparison {
        try Comparison(
            old: EditedFile(old).table, new: EditedFile(new).table, options: .init(key: key),
            progress: WorkProgress())
    }

    private func summary(_ comparison: Comparison) -> String {
        let counts = [Comparison.Kind.added, .removed, .changed].map {
            "\(comparison.count(of: $0))"
        }
        return (comparison.key.map(comparison.name) + counts).joined(separator: " ")
    }

    @Test(arguments: [
        ("n,id\n1,a\n2,b\n", "n,id\n5,b\n1,a\n", "id 0 0 1"),
        (
            "shop,day,n\na,2024-01-01,1.5\na,2024-01-02,2.5\nb,2024-01-01,3.5\n",
            "shop,day,n\na,2024-01-01,1.5\na,2024-01-02,9.5\nb,2024-01-02,3.5\n", "shop day 1 1 1"
        ),
        ("id,zip\n1,00420\n", "id;zip\n\"1\";420\n", "id 0 0 1"),
    ])
    func theKeyIsGuessed(old: String, new: String, expected: String) throws {
        #expect(try summary(compare(old, new)) == expected)
    }

    @Test func withNoKeyRepeatsCountAndNearMatchesArePaired() throws {
        let found = try compare(
            "a,b,c\nx,y,1\nx,y,1\np,q,2\nu,v,3\n", "a,b,c\nx,y,1\np,q,7\nk,l,4\n", key: [])
        #expect(summary(found) == "1 2 1")
    }

    @Test func aRepeatedKeyIsReportedAndLosesNoRow() throws {
        let found = try compare("id,v\n1,a\n1,b\n", "id,v\n1,b\n1,c\n1,d\n", key: [0])
        #expect(summary(found) == "id 1 0 1")
        #expect(found.findings.first?.example == "1")
    }

    @Test func changesToColumnsAreNamed() throws {
        let found = try compare(
            "id,town,gone,a,b\n1,Oslo,x,1,2\n2,Bern,y,3,4\n",
            "id,b,city,a,new\n1,2,Oslo,1,p\n2,4,Bern,3,q\n")
        #expect(
            found.columnChanges == [
                "Column added: new", "Column removed: gone", "Column renamed: town → city",
                "Column moved: b",
            ])
        #expect(found.differences.isEmpty)
        #expect(!found.isSame)
    }

    @Test(arguments: 0..<60) func takingAllChangesGivesTheNewTable(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let old = VersionedTable(using: &random)
        var new = old.edited(using: &random, idsFrom: 100).table
        if random.oneIn(2) { new.rows.shuffle(using: &random) }
        let oldFile = try old.file(random.pick(VersionedTable.Form.allCases))
        let newFile = try new.file(random.pick(VersionedTable.Form.allCases))
        let found = try Comparison(
            old: oldFile.table, new: newFile.table,
            options: .init(key: random.pick([nil, [0], []])), progress: WorkProgress())
        try oldFile.perform {
            try found.taking(found.allChanges, into: $0, progress: WorkProgress())
        }
        try oldFile.save()
        #expect(try VersionedTable.records(in: oldFile.path) == new.records)
        try newFile.perform {
            try found.reversed.taking(found.reversed.allChanges, into: $0, progress: WorkProgress())
        }
        try newFile.save()
        #expect(try VersionedTable.records(in: newFile.path) == old.records)
    }
}

extension Comparison {
    fileprivate var allChanges: [Change] {
        (addedColumns + removedColumns + renamedColumns).map(Change.column)
            + differences.map { .row($0) }
    }
}
