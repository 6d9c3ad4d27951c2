import Foundation
import RowanFormatKit

/// A range that a workbook itself calls a table.
struct NamedTable: Sendable {
    let name: String
    let sheet: Int
    let range: CellRange
    let hasHeader: Bool
    let totalsRows: Range<Int>

    var region: TableRegion {
        var region = TableRegion(start: range.rows.lowerBound, end: range.rows.upperBound)
        region.columns = range.columns
        region.hasNeighbours = true
        return region
    }
}

/// The tables of one sheet as far as they have been found.
///
/// The sheet's own name stands for its main table. Another goes by the name that the workbook gives it, or else by the
/// sheet's name and its own after a colon, which no sheet's name has.
struct SheetTables: Sendable {
    private static let separator = ": "
    /// A sheet with more gaps than this has them only for spacing.
    private static let mostGapsJudged = 2000

    private let sheetName: String
    private let named: [NamedTable]
    private let separates: Bool
    private var finder: TableFinder
    private var judgedCount = 0

    /// The sheet that has the table of this name, by the name alone.
    static func sheetName(in table: String) -> String {
        table.components(separatedBy: separator)[0]
    }

    init(
        of sheet: SheetSampler, called name: String, named: [NamedTable], from start: Int,
        separates: Bool
    ) throws {
        sheetName = name
        self.named = named.sorted {
            ($0.range.rows.lowerBound, $0.range.columns.lowerBound) < (
                $1.range.rows.lowerBound, $1.range.columns.lowerBound
            )
        }
        self.separates = separates
        let sample = try sheet.rows(in: start..<Int.max)
        finder = TableFinder(
            sample.rows, from: start, isWhole: sample.isWhole, separates: separates)
    }

    /// One named table may have been outgrown, so the sheet's name stands for a named one only among several.
    var mainNamedTable: NamedTable? { separates && named.count > 1 ? named[0] : nil }
    /// The only named table, if the main one that was found is that.
    var onlyNamedTable: NamedTable? {
        guard named.count == 1, case let range = named[0].range, case let region = main else {
            return nil
        }
        return range.rows.overlaps(region.start..<(region.end ?? .max))
            && range.columns.overlaps(region.columns) ? named[0] : nil
    }

    var main: TableRegion { mainNamedTable?.region ?? finder.regions[finder.mainIndex] }

    /// All but the main one.
    var others: [(name: String, region: TableRegion)] {
        guard separates else { return [] }
        var found = named.count > 1 ? named.map { ($0.name, $0.region) } : []
        for (index, (name, region)) in zip(finder.regions.names, finder.regions).enumerated()
        where index != finder.mainIndex || named.count > 1 {
            let same = named.first {
                $0.range.rows.overlaps(region.start..<(region.end ?? .max))
                    && $0.range.columns.overlaps(region.columns)
            }
            if same == nil || named.count == 1 {
                found.append(
                    same.map { ($0.name, $0.region) } ?? (sheetName + Self.separator + name, region)
                )
            }
        }
        return found
    }

    /// Looks for tables after the gaps that enough rows have been read beyond.
    mutating func judgeGaps(in sheet: SheetSampler) throws {
        for gap in sheet.facts.emptyRows.prefix(Self.mostGapsJudged).dropFirst(judgedCount) {
            guard sheet.isComplete || gap.upperBound + SheetSampler.rowLimit < sheet.spool.rowCount
            else { return }
            judgedCount += 1
            guard gap.upperBound >= finder.position,
                let first = try sheet.rows(in: gap.upperBound..<gap.upperBound + 1).rows.first,
                finder.mayStartTable(with: first)
            else { continue }
            let sample = try sheet.rows(in: gap.lowerBound..<Int.max)
            finder.read(afterGap: sample.rows, isWhole: sample.isWhole)
        }
    }
}
