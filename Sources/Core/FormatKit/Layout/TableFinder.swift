/// Cuts a sheet or a text into its tables: at gaps after which the rows are of another kind, and at empty columns.
///
/// It is given the first rows, and then the rows after each later gap, so a large file is not read for it.
package struct TableFinder: Sendable {
    /// Rows that are not cut by a gap into several tables, though there may be several side by side.
    private struct Section {
        /// Indices in the sample: of its titles, of its first full row, and after its last.
        let start: Int
        let first: Int
        var end: Int
        let titles: [String]
    }

    /// A block of fewer rows at the end of a sample is left to the next one.
    private static let rowsToJudge = 12
    private static let longestTitle = 40

    package private(set) var regions: [TableRegion]
    /// The one to open: the first, unless it is only a small table above a much larger one.
    package private(set) var mainIndex: Int = 0
    /// The gaps before this position have been judged.
    package private(set) var position: Int
    /// The first rows of the last table, and its titles.
    private var last: (rows: ArraySlice<SampleRow>, titles: [String]) = ([], [])
    private var knownShape: TableSketch?

    /// `rows` are the first, from `start` on, and all if it `isWhole`. Unless it `separates` tables, there is one.
    package init(_ rows: [SampleRow], from start: Int, isWhole: Bool, separates: Bool = true) {
        regions = [TableRegion(start: start)]
        position = separates ? start : .max
        guard separates else {
            regions[0].columns = Self.columns(of: rows[...])
            return
        }
        var sections = self.sections(in: rows, isWhole: isWhole)
        func shape(_ section: Section) -> TableSketch {
            TableSketch(rows[section.first..<section.end], titles: section.titles)
        }
        let hasPreamble =
            sections.count > 1 && shape(sections[0]).isPreamble(to: shape(sections[1]))
        if hasPreamble { sections.removeFirst() }
        guard !sections.isEmpty else { return }
        regions = Self.regions(
            of: sections, in: rows, isWhole: isWhole, isAlone: sections.count == 1)
        if !hasPreamble, !regions[0].hasNeighbours { regions[0].start = start }
        regions[0].top = start
        // A header with one record under it is more likely some facts about the next table.
        mainIndex =
            regions.firstIndex { region in
                regions.allSatisfy {
                    $0.rowCount < (region.rowCount > 2 ? 10 * region.rowCount : 3)
                }
            } ?? 0
    }

    /// Whether the rows after a gap need a closer look, by the first of them.
    package mutating func mayStartTable(with row: SampleRow) -> Bool {
        guard row.start >= position else { return false }
        return shapeOfLast()?.takes(row) != true
    }

    /// Judges the gap before some rows, and those among them.
    package mutating func read(afterGap rows: [SampleRow], isWhole: Bool) {
        let sections = sections(in: rows, isWhole: isWhole)
        guard let first = sections.first else { return }
        let end = rows[Self.end(before: first.start, in: rows)].start
        for index in regions.indices where regions[index].end == nil { regions[index].end = end }
        regions += Self.regions(of: sections, in: rows, isWhole: isWhole, isAlone: false)
    }

    private mutating func shapeOfLast() -> TableSketch? {
        if knownShape == nil, !last.rows.isEmpty {
            knownShape = TableSketch(last.rows, titles: last.titles)
        }
        return knownShape
    }

    /// The sections that start among some rows. Any rows before the first go on from the last table.
    private mutating func sections(in rows: [SampleRow], isWhole: Bool) -> [Section] {
        var blocks: [Range<Int>] = []
        for index in rows.indices where rows[index].filledCount > 0 {
            if rows.isAfterGap(index) || blocks.isEmpty {
                blocks.append(index..<index + 1)
            } else {
                blocks.extend(with: index..<index + 1)
            }
        }
        position = max(position, rows.last.map { $0.start + 1 } ?? 0)
        var sections: [Section] = []
        for (number, block) in blocks.enumerated() {
            let above =
                number > 0 && rows[blocks[number - 1]].allSatisfy { $0.filledCount == 1 }
                ? blocks[number - 1] : nil
            let first = block.first { rows[$0].filledCount > 1 && !rows[$0].isRule }
            if !isWhole, number > 0, number == blocks.count - 1, block.count < Self.rowsToJudge,
                case let start = (above ?? block).lowerBound, start > blocks[0].lowerBound
            {
                position = rows[Self.end(before: start, in: rows)].start
                break
            }
            guard let first else { continue }
            let titleRows =
                first > block.lowerBound ? block.lowerBound..<first : above ?? first..<first
            let titles = rows[titleRows].flatMap(\.texts).filter { !$0.isEmpty }
            // A header may have a gap under it.
            let isOnlyNames =
                block.upperBound - first < 3
                && !rows[first..<block.upperBound].contains { $0.cells.contains(where: \.isData) }
            let goesOn =
                isOnlyNames && number + 1 < blocks.count
                && rows[blocks[number + 1].lowerBound].cells.contains(where: \.isData)
            let body = rows[first..<(goesOn ? blocks[number + 1] : block).upperBound]
            if let shape = shapeOfLast(),
                last.rows.last?.start ?? 0 >= rows[first].start || shape.takes(rows[first])
                    || !shape.isFollowed(by: TableSketch(body, titles: titles))
            {
                if !sections.isEmpty { sections[sections.count - 1].end = block.upperBound }
                continue
            }
            sections.append(
                Section(
                    start: titleRows.lowerBound, first: first, end: block.upperBound, titles: titles
                ))
            last = (body, titles)
            knownShape = nil
        }
        return sections
    }

    /// The index after the last filled row above another.
    private static func end(before index: Int, in rows: [SampleRow]) -> Int {
        (rows[..<index].lastIndex { $0.filledCount > 0 } ?? -1) + 1
    }

    /// A table that `isAlone` keeps any empty columns after it, which are otherwise only the padding for a wider one.
    private static func regions(
        of sections: [Section], in rows: [SampleRow], isWhole: Bool, isAlone: Bool
    ) -> [TableRegion] {
        sections.indices.flatMap { number -> [TableRegion] in
            let section = sections[number]
            let end =
                number + 1 < sections.count
                ? end(before: sections[number + 1].start, in: rows) : rows.count
            let own = rows[section.start..<max(end, section.end)]
            var region = TableRegion(
                start: own[own.startIndex].start, end: end < rows.count ? rows[end].start : nil)
            let sides = SideBySide(rows[section.first..<section.end]).tables
            guard sides.count < 2 else {
                return sides.flatMap { regions(in: $0, of: own, within: region) }
            }
            region.columns = columns(of: own)
            if !isAlone, isWhole || end < rows.count, case let width = own.usedColumns.upperBound,
                own.contains(where: { $0.cells.count > width })
            {
                region.columns = region.columns.clamped(to: 0..<width)
            }
            region.title = section.titles.first.flatMap {
                $0.count <= longestTitle && !$0.contains(":") ? $0 : nil
            }
            region.rowCount = section.end - section.first
            return [region]
        }
    }

    /// The tables in some of the columns of a section.
    private static func regions(
        in columns: Range<Int>, of rows: ArraySlice<SampleRow>, within whole: TableRegion
    ) -> [TableRegion] {
        let cropped = rows.map { $0.cropped(to: columns) }
        let end = end(before: cropped.count, in: cropped)
        let own = Array(cropped[..<end].drop { $0.filledCount == 0 })
        return TableFinder(own, from: own.first?.start ?? whole.start, isWhole: true).regions.map {
            found in
            var region = found
            region.end = found.end ?? (end < cropped.count ? cropped[end].start : whole.end)
            region.columns = found.columns.shifted(by: columns.lowerBound).clamped(to: columns)
            region.hasNeighbours = true
            return region
        }
    }

    /// All the columns from the first that a table uses. Its titles and notes may be further left.
    private static func columns(of rows: ArraySlice<SampleRow>) -> Range<Int> {
        guard let first = rows.firstIndex(where: { $0.filledCount > 1 }),
            let last = rows.lastIndex(where: { $0.filledCount > 1 })
        else {
            return rows.count > 1
                ? rows.usedColumns.lowerBound..<TableRegion.allColumns.upperBound
                : TableRegion.allColumns
        }
        return first == last
            ? TableRegion.allColumns
            : rows[first...last].usedColumns.lowerBound..<TableRegion.allColumns.upperBound
    }
}
