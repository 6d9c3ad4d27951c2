import RowanCharts
import RowanExecution
import RowanExport
import RowanPlans
import RowanSupport
import RowanTables
import Translation

extension Report {
    /// Adding up a column with one of these words in its name means nothing.
    private static let wordsOfNoSum: Set<String> = [
        "year", "month", "week", "day", "age", "price", "rate", "percent", "ratio", "average",
        "mean", "rating", "score", "rank", "balance", "running", "cumulative",
        "zip", "postcode", "phone", "lat", "latitude", "lon", "lng", "longitude",
    ]

    /// All the rows are read, since a sample would miss the one amount in another currency.
    private func placesWithMixedUnits(in table: any Table) throws -> [Int] {
        let places = try export.places().filter { table.columns[$0].type.isNumber }
        var units = places.map { _ in SeenUnits() }
        try export.rows.forEachBatch(
            in: 0..<export.rowCount, columns: ColumnSet(places.map { table.columnIDs[$0] })
        ) { rows, cells in
            for (index, place) in places.enumerated() {
                let reader = CellReader(table.columns[place])
                for row in rows { units[index].add(cells[row, place], readBy: reader) }
            }
        }
        return zip(places, units).filter { $1.all(of: table.columnIDs[$0], in: table).count > 1 }
            .map(\.0)
    }

    /// `others` are the positions of the rows that are not records, and so are not in the report.
    mutating func addSections(of shown: any QueryResult, without others: RangeSet<Int>) {
        let bounds = shown.sectionBounds
        var row = 0
        for section in 0..<shown.sectionCount {
            let count = RangeSet(bounds[section]..<bounds[section + 1]).subtracting(others)
                .numberCount
            guard count > 0 else { continue }
            let title = shown.title(ofSection: section)?.nonEmpty ?? tr("(Empty)")
            sectionTitles[row] = "\(title.excerpt)  ·  \(count.counting(.rows))"
            row += count
        }
    }

    /// The headings of a view's columns, with the sums of its amounts.
    mutating func addHeadings(of table: any Table, progress: WorkProgress) throws {
        // A table that has a row of totals has said which of its columns add up.
        let ownTotals = try table.rows(of: table.nonRecords[.total]).ranges.last?.last.map {
            try table.batch(containing: $0).cells(inRow: $0)
        }
        let mixed = try placesWithMixedUnits(in: table)
        headings = try export.places().map { place in
            let id = table.columnIDs[place]
            let column = table.columns[place]
            let isAmount =
                column.type.isNumber && column.type != .rating && column.foreignKey == nil
                && !column.isLikelyKey(at: place)
            var heading = Heading(
                title: table.columns.distinctNames[place], place: place,
                isNumber: column.type.isNumber || column.type == .duration)
            heading.hasMixedUnits = mixed.contains(place)
            heading.formatCode = heading.hasMixedUnits ? nil : table.formatCode(of: id)
            heading.isSum =
                isAmount && !heading.hasMixedUnits && !table.look(of: id).isPercent
                && (ownTotals.map { $0.dropFirst(place).first?.isEmpty == false } ?? true)
                && Self.wordsOfNoSum.isDisjoint(with: column.name.nameWords)
            return heading
        }
        let summed = headings.indices.filter { headings[$0].isSum }
        guard !summed.isEmpty, export.rowCount > 0 else { return }
        let ids = summed.map { table.columnIDs[headings[$0].place] }
        let sums = try Planner.pivot(
            Pivot(totals: ids.map { Total(.sum, of: $0) }), of: export.rows, progress: progress)
        notes += sums.findings.map(\.message)
        for ((index, sum), look) in zip(
            zip(summed, try sums.batch(containing: 0).cells(inRow: 0)), sums.looks)
        {
            headings[index].total = sum.nonEmpty
            headings[index].look = look
            headings[index].look?.places = min(max(sum.drop { $0 != "." }.count - 1, 0), 6)
        }
    }
}
