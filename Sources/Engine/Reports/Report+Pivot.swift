import RowanCharts
import RowanExecution
import RowanExport
import RowanPlans
import RowanSupport
import RowanTables
import Translation

extension Report {
    /// The headings of a pivot's columns, with its grand totals.
    mutating func addHeadings(of outline: PivotOutline, hasRows: Bool) throws {
        let pivot = outline.table
        let keys = pivot.pivot.keys
        let totals = pivot.pivot.totals
        notes += pivot.findings.map(\.message)
        // The reader sees only the totals, and has to be told if they mix currencies, say.
        for doubt in pivot.groups.plan.parts.compactMap(\.column.profile.doubt)
        where !notes.contains(doubt) { notes.append(doubt) }
        if let top = pivot.pivot.top {
            let note =
                switch (top, isGrouped: keys.count > 1) {
                case (1, isGrouped: true): tr("Only the largest of each group is shown")
                case (1, isGrouped: false): tr("Only the largest is shown")
                case (_, isGrouped: true):
                    tr("Only the %s largest of each group are shown", top.grouped)
                case (_, isGrouped: false): tr("Only the %s largest are shown", top.grouped)
                }
            notes.append(note)
        }
        let looks = try pivot.roundedLooks()
        headings = try export.places().map { place in
            guard let index = pivot.total(inColumnAt: place) else {
                return Heading(
                    title: keys[place].words(naming: pivot.name).asHeading, place: place,
                    isNumber: false)
            }
            let total = totals[index]
            var heading = Heading(
                title: pivot.columns[place].caption ?? "", place: place,
                isNumber: pivot.columns[place].addsUp)
            if pivot.columns[place].type.isNumber { heading.look = looks[index] }
            heading.total =
                keys.isEmpty || !hasRows
                ? nil : outline.figure(of: PivotOutline.root, place: place).nonEmpty
            heading.isSum = total.function.isAdditive && total.show == nil && heading.look != nil
            return heading
        }
    }

    /// The pivot's rows with their keys as people are shown them. It notes which are subtotals.
    mutating func makeRows(of outline: PivotOutline, shown: any QueryResult, hasSubtotals: Bool)
        throws -> BatchTable
    {
        let pivot = outline.table
        let keyCount = pivot.pivot.keys.count
        let figurePlaces = pivot.columns.indices.dropFirst(keyCount)
        var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
        var rowCount = 0
        func add(_ cells: [String]) throws {
            try WorkProgress.checkCurrent()
            for cell in cells {
                cell.withBytes { builder.append($0) }
                try builder.endCell()
            }
            builder.endRecord()
            rowCount += 1
        }
        if hasSubtotals {
            func addChildren(of parent: PivotOutline.Node, under titles: [String]) throws {
                for index in 0..<outline.childCount(of: parent) {
                    let node = outline.child(index, of: parent)
                    var keys = titles + [outline.title(of: node)]
                    if node.depth < keyCount {
                        try addChildren(of: node, under: keys)
                        keys =
                            titles + [tr("%s total", outline.title(of: node))]
                            + repeatElement("", count: keyCount - node.depth)
                        subtotalRows.insert(rowCount)
                    }
                    try add(keys + figurePlaces.map { outline.figure(of: node, place: $0) })
                }
            }
            try addChildren(of: PivotOutline.root, under: [])
            // A formula under the column would count the subtotals as well.
            for index in headings.indices { headings[index].isSum = false }
        } else {
            for row in shown.rows(at: nil, from: pivot).rows {
                try add(
                    (0..<keyCount).map { pivot.title(ofKey: $0, inRow: row) }
                        + figurePlaces.map { pivot.figures.text(line: row, column: $0 - keyCount) })
            }
        }
        var columns = pivot.columns
        for key in 0..<keyCount where hasSubtotals || pivot.groups.plan.keys[key].band != nil {
            columns[key] = Column(name: columns[key].name, declaredType: .text)
        }
        return BatchTable(builder.batch, schema: Schema(columns))
    }
}
