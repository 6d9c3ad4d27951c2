import RowanCharts
import RowanExecution
import RowanExport
import RowanPlans
import RowanSupport
import RowanTables
import Translation

extension Report {
    /// The headings of a pivot's columns, with its grand totals.
    mutating func addHeadings(of pivot: PivotTable, shown: any QueryResult) throws {
        let outline = try PivotOutline(of: pivot, shown: shown, depth: 0)
        let keys = pivot.pivot.keys
        let totals = pivot.pivot.totals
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
                    isNumber: false, key: pivot.groups.plan.keys[place])
            }
            let index = (place - keys.count) % totals.count
            let total = totals[index]
            var heading = Heading(
                title: pivot.columns[place].caption ?? "", place: place,
                isNumber: pivot.columns[place].addsUp)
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
}
