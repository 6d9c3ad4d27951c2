import RowanCharts
import RowanExecution
import RowanExport
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A view or a pivot as it is sent on: a title, its filters in words, a chart, and its rows over their totals.
package struct Report: Sendable {
    package struct Heading: Sendable {
        package let title: String
        /// Its column's place in the table.
        package let place: Int
        package let isNumber: Bool
        /// Nil if its cells are shown as they are written.
        package var look: NumberLook?
        /// The format that its own workbook gives it.
        package var formatCode: String?
        /// The figure under it, spelled plainly.
        package var total: String?
        /// Whether that figure is the sum of the cells above it.
        package var isSum: Bool = false
        /// Whether its amounts are in different currencies, so that each has to keep its own and they have no sum.
        package var hasMixedUnits: Bool = false
    }

    /// Adding up a column with one of these words in its name means nothing.
    private static let wordsOfNoSum: Set<String> = [
        "year", "month", "week", "day", "age", "price", "rate", "percent", "ratio", "average",
        "mean", "rating", "score", "rank", "balance", "running", "cumulative",
        "zip", "postcode", "phone", "lat", "latitude", "lon", "lng", "longitude",
    ]

    package let title: String
    /// What narrows the rows, and what the figures leave out.
    package private(set) var notes: [String]
    package private(set) var chart: ChartData?
    package private(set) var headings: [Heading] = []
    /// Its records, in their order and with their columns.
    package private(set) var export: Export

    /// `pivot` is what the table shows, if it is one's result. `conditions` are its filters in words.
    package init(
        titled title: String, of table: any Table, pivot: PivotTable?, shownBy query: Query,
        conditions: [String], chart: ChartData?,
        progress: WorkProgress
    ) throws {
        self.title = title
        let planner = try Planner(pivot ?? table, progress: progress.part(0, 0.5)).completed(
            for: query)
        let whole = planner.table
        let shown = try planner.result(of: query)
        let others = shown.positions(of: whole.nonRecords.numbers)
        export = Export(
            shown, of: whole,
            at: others.isEmpty ? nil : RangeSet(0..<shown.count).subtracting(others),
            style: ExportStyle(.csv))
        export.name = title
        notes = conditions.isEmpty ? [] : [conditions.joined(separator: "; ")]
        if let pivot {
            try addHeadings(of: pivot, shown: shown)
        } else {
            try addHeadings(of: whole, progress: progress.part(0.5, 1))
        }
        self.chart = chart?.marks.isEmpty == false ? chart : nil
        self.chart?.notes.removeAll(where: notes.contains)
        if chart?.title == title { self.chart?.title = "" }
    }

    package var hasTotals: Bool { headings.contains { $0.total != nil } }

    /// The last row, with its label in the first column that has no total.
    package var totalTexts: [String] {
        let label = headings.firstIndex { $0.total == nil }
        return headings.enumerated().map { index, heading in
            heading.total.map { total in
                heading.formatCode.flatMap { code in
                    Double(total).flatMap { FormatCode(code).text(for: $0) }
                } ?? heading.look?.text(for: total) ?? total
            }
                ?? (index == label ? tr("Total") : "")
        }
    }

    private mutating func addHeadings(of pivot: PivotTable, shown: any QueryResult) throws {
        let outline = try PivotOutline(of: pivot, shown: shown, depth: 0)
        let (keys, totals) = (pivot.pivot.keys, pivot.pivot.totals)
        notes += pivot.findings.map(\.message)
        // The reader sees only the totals, and has to be told if they mix currencies, say.
        for doubt in pivot.groups.plan.parts.compactMap(\.column.profile.doubt)
        where !notes.contains(doubt) { notes.append(doubt) }
        if let top = pivot.pivot.top {
            notes.append(tr("Only the %s largest are shown", top.grouped))
        }
        // All the columns of one total get the same places.
        var mostPlaces = totals.map { _ in 0 }
        var mostZeros = mostPlaces
        try pivot.forEachBatch(in: 0..<pivot.rowCount, columns: .all) { rows, cells in
            for place in pivot.columns.indices.dropFirst(keys.count) {
                let index = (place - keys.count) % totals.count
                for row in rows {
                    let digits = cells[row, place].drop { $0 == UInt8(ascii: "-") }
                    if digits.starts(with: "0.".utf8),
                        let first = digits.dropFirst(2).firstIndex(where: {
                            $0 != UInt8(ascii: "0")
                        })
                    {
                        mostZeros[index] = max(mostZeros[index], first - digits.startIndex - 2)
                    }
                    mostPlaces[index] = max(
                        mostPlaces[index], cells[row, place].drop { $0 != .period }.count - 1)
                }
            }
        }
        headings = try export.places().map { place in
            guard place >= keys.count else {
                return Heading(
                    title: keys[place].words(naming: pivot.name).asHeading, place: place,
                    isNumber: false)
            }
            let (across, index) = (place - keys.count).quotientAndRemainder(
                dividingBy: totals.count)
            let total = totals[index]
            let words = total.words(naming: pivot.name)
            let label = pivot.pivot.across.map { _ in
                across < pivot.groups.acrossCount
                    ? pivot.text(ofKey: keys.count, rank: across).nonEmpty ?? tr("(Empty)")
                    : tr("Total")
            }
            var heading = Heading(
                title: label.map { totals.count > 1 ? $0 + ": " + words : $0 } ?? words.asHeading,
                place: place, isNumber: pivot.columns[place].addsUp)
            if pivot.columns[place].type.isNumber {
                heading.look = pivot.looks[index]
                let isRounded = total.function == .mean || total.show == .share
                heading.look?.places =
                    pivot.looks[index].isPercent
                    ? 1 : min(mostPlaces[index], max(isRounded ? 2 : 6, mostZeros[index] + 2))
            }
            heading.total =
                keys.isEmpty || shown.count == 0
                ? nil : outline.figure(of: PivotOutline.root, place: place).nonEmpty
            heading.isSum = total.function.isAdditive && total.show == nil && heading.look != nil
            return heading
        }
    }

    private func placesWithMixedUnits(in table: any Table) throws -> [Int] {
        let places = try export.places().filter { table.columns[$0].type.isNumber }
        var units = places.map { _ in Set<String>() }
        try export.rows.forEachBatch(
            in: 0..<export.rowCount, columns: ColumnSet(places.map { table.columnIDs[$0] })
        ) { rows, cells in
            for (index, place) in places.enumerated() {
                let reader = CellReader(table.columns[place])
                for row in rows
                where units[index].count < 2 && cells[row, place].hasUnit
                    && reader.number(in: cells[row, place]) != nil
                {
                    units[index].insert(
                        cells[row, place].unit)
                }
            }
        }
        return zip(places, units).filter { $1.count > 1 }.map(\.0)
    }

    private mutating func addHeadings(of table: any Table, progress: WorkProgress) throws {
        // A table that has a row of totals has said which of its columns add up.
        let ownTotals = try table.rows(of: table.nonRecords[.total]).ranges.last?.last.map {
            try table.batch(containing: $0).cells(inRow: $0)
        }
        let mixed = try placesWithMixedUnits(in: table)
        headings = try export.places().map { place in
            let (id, column) = (table.columnIDs[place], table.columns[place])
            let isAmount =
                column.type.isNumber && column.type != .rating && column.foreignKey == nil
                && !column.isLikelyKey(at: place)
            var heading = Heading(
                title: table.columns.distinctNames[place], place: place,
                isNumber: column.type.isNumber || column.type == .duration)
            heading.formatCode = table.formatCode(of: id)
            heading.hasMixedUnits = mixed.contains(place)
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
        for ((index, sum), id) in zip(
            zip(summed, try sums.batch(containing: 0).cells(inRow: 0)), ids)
        {
            headings[index].total = sum.nonEmpty
            headings[index].look = table.look(of: id)
            headings[index].look?.places = min(max(sum.drop { $0 != "." }.count - 1, 0), 6)
        }
    }
}
