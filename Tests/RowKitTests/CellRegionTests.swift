import TestSupport
import Testing

@testable import RowKit

struct CellRegionTests {
    @Test func anyUnionsAndSubtractionsAgreeWithASetOfCells() {
        var random = SeededRandom(seed: 6)
        var region = CellRegion()
        var cells = Set<[Int]>()
        func range() -> Range<Int> {
            let start = random.number(0...7)
            return start..<random.number(start + 1...8)
        }
        for step in 0..<500 {
            let rows = range()
            let columns = range()
            let block = CellRegion(positions: RangeSet(rows), columns: columns)
            let inside = rows.flatMap { row in columns.map { [row, $0] } }
            let adds = random.oneIn(2)
            region = adds ? region.union(block) : region.subtracting(block)
            cells = adds ? cells.union(inside) : cells.subtracting(inside)
            let all = (0..<8).flatMap { row in (0..<8).map { [row, $0] } }
            #expect(
                Set(all.filter { region.contains(position: $0[0], column: $0[1]) }) == cells
                    && region.count == cells.count, "step \(step)")
            let whole = (0..<8).filter { row in (2..<5).allSatisfy { cells.contains([row, $0]) } }
            #expect(region.positions(spanning: 2..<5) == RangeSet(values: whole), "step \(step)")
            #expect(
                (0..<8).filter { region.contains(position: $0, spanning: 2..<5) } == whole,
                "step \(step)")
            #expect(
                region.mappingColumns { 7 - $0 }.mappingColumns { 7 - $0 } == region, "step \(step)"
            )
        }
    }
}
