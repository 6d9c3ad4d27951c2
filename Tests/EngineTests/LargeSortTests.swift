import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

struct LargeSortTests {
    private func rows(_ ordering: Ordering) -> [Int] { (0..<ordering.count).map(ordering.row) }

    @Test(arguments: 0..<3) func aSortThatSpillsEqualsOneInMemory(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var naive = NaiveTable(count: 400, using: &random)
        let odd = [
            "1234567890123456.5", "-1234567890123456.5", "1234567890123456.25", "n/a", " ", "a\0",
        ]
        for row in naive.rows.indices where random.oneIn(9) {
            naive.rows[row][random.pick([2, 4])] = random.pick(odd)
        }
        let table = try naive.file(as: .csv).source.stored
        for _ in 0..<6 {
            var query = NaiveTable.query(using: &random)
            query.sort.append(SortColumn(random.pick([1, 2, 3, 4]), isDescending: random.oneIn(2)))
            let all = (0..<400).map { UInt32($0) }
            let (ascending, start): (RowList, RowList?) =
                random.oneIn(2)
                ? (.list(all.filter { _ in random.oneIn(2) }), nil)
                : (.range(0..<400), random.oneIn(2) ? .list(all.shuffled(using: &random)) : nil)
            let orderings = try [Limits.sortingBytes, 7000].map {
                try Ordering(
                    for: query, in: table, ascending: ascending, start: start, budget: $0,
                    progress: WorkProgress())
            }
            #expect(rows(orderings[0]) == rows(orderings[1]), "\(query)")
            #expect(orderings[0].findings == orderings[1].findings)
            var sorter = RowSorter(
                columns: query.sort, table: table, rows: .range(0..<400), start: nil, budget: 7000)
            guard case .spilled = try sorter.sort(lastKeys: nil, progress: WorkProgress()) else {
                Issue.record("It did not spill")
                return
            }
        }
    }

    @Test func manyWordsSortStablyOnAllCores() throws {
        var random = SeededRandom(seed: 3)
        let keys = try SharedBuffer<UInt64>(count: 50_000)
        for index in 0..<keys.count { keys.values[index] = random.next() & 0xC000_0007_0030_0F01 }
        let order = try RadixSort.sort(nil, count: keys.count, by: keys, progress: WorkProgress())
        #expect(
            order.values.map(Int.init)
                == (0..<keys.count).sorted { keys.values[$0] < keys.values[$1] })
    }
}
