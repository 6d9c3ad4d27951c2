import TestSupport
import Testing

@testable import Records

struct GroupingTests {
    private func grouping(_ values: [String]) throws -> Grouping {
        try Grouping(
            of: EditedTable(
                .opening("id,v\n" + values.map { "1,\($0)\n" }.joined()) { $0.hasHeader = true }),
            by: 1,
            progress: WorkProgress())
    }

    @Test(arguments: [
        (
            ["zinc", "", "Éclair", "bin 10", "apple", "bin 9"],
            ["apple", "bin 9", "bin 10", "Éclair", "zinc", ""]
        ),
        (["10", "n/a", "-2", "9.5"], ["-2", "9.5", "10", "n/a"]),
        (["04/05/2024", "27/03/2024"], ["27/03/2024", "04/05/2024"]),
        (
            ["2024-03-05 10:00", "2024-03-04 23:00", "2024-03-05 11:00"],
            ["2024-03-04", "2024-03-05"]
        ),
    ])
    func groupsAreSortedByTheirType(values: [String], titles: [String]) throws {
        let groups = try grouping(values)
        #expect((0..<groups.groupCount).map(groups.value) == titles)
    }

    @Test func groupsAgreeWithADictionary() throws {
        var random = SeededRandom(seed: 4)
        let values = (0..<6000).map { _ in random.number(0...400) }
        let groups = try grouping(values.map(String.init))
        let expected = Dictionary(grouping: values.indices) { values[$0] }.sorted {
            $0.key < $1.key
        }.map(\.value)
        #expect(
            (0..<groups.groupCount).map { groups.positions(ofGroup: $0).map(groups.row) }
                == expected)
        #expect(
            values.indices.allSatisfy {
                groups.place(ofRow: $0).map { groups.row(at: $0.position) } == $0
            })

        let rows = RangeSet([3..<900, 5000..<6000])
        let positions = groups.positions(ofRows: rows)
        #expect(positions.ranges.joined().map(groups.row).sorted() == Array(rows.ranges.joined()))
        #expect(groups.rows(at: positions) == rows)
    }

    @Test func groupingCanBeCancelled() throws {
        let progress = WorkProgress()
        progress.cancel()
        #expect(throws: RecordsError.cancelled) {
            try Grouping(
                of: EditedTable(.opening(numberedTable(rows: 9))), by: 0, progress: progress)
        }
    }
}
