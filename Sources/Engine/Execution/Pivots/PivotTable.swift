import RowanFormatKit
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A pivot's result: a row for each combination of its keys, in their order, with the totals after them.
package struct PivotTable: Table {
    private static let cellsPerBatch = 8192
    private static let mostNames = 20_000

    package private(set) var schema: Schema
    /// What the filters and the totals leave out, and what is in doubt about their columns.
    package let findings: [Finding]
    package let figures: PivotFigures
    package let groups: PivotGroups
    /// By total, with the units of the column that it is of.
    package let looks: [NumberLook]
    /// By key and rank, what is shown in place of the values.
    private var names: [Int: ByteStrings] = [:]

    /// `rows` are as for a scan.
    init(
        _ pivot: Pivot, scanning table: any Table, rows: RowList?,
        narrowedBy query: Query = Query(), progress: WorkProgress
    ) throws {
        let bound = try BoundPivot(pivot, in: table)
        let found = try bound.groups(
            in: table, rows: rows, narrowedBy: query, progress: progress.part(0, 0.85))
        try self.init(bound, of: table, from: found, totalsAcross: false, progress: progress)
    }

    init(
        _ plan: BoundPivot, of table: any Table,
        from found: consuming (outcomes: [GroupingWorker.Outcome], findings: [Finding]),
        totalsAcross: Bool, progress: WorkProgress
    ) throws {
        groups = try PivotGroups(
            exchange(&found.outcomes, with: []), plan: plan, progress: progress.part(0.85, 1))
        figures = try PivotFigures(of: groups.allLines, in: groups)
        looks = zip(plan.figures, groups.subtotals).map { figure, subtotals in
            guard figure.show != .share else { return .percent }
            guard let part = figure.measuredPart else { return NumberLook(places: nil) }
            return subtotals.units.look(
                of: part.id, in: table, isInDoubt: part.column.profile.doubt != nil)
        }
        findings = found.findings + groups.findings(of: table)
        schema = Schema([])
        schema = Schema(makeColumns(totalsAcross: totalsAcross), encoding: table.schema.encoding)
    }

    package var pivot: Pivot { groups.plan.pivot }

    package var extent: Extent { .exactly(groups.rowCount) }

    /// Shows the names of the records that its foreign keys lead to. A name that several share has its key after it.
    package mutating func nameForeignKeys(of table: any Table) throws {
        guard let follower = table.unedited.capability((any KeyFollowing).self) else { return }
        for (index, key) in groups.plan.keys.enumerated() where key.period == nil && key.band == nil
        {
            guard let foreignKey = key.part.column.foreignKey, foreignKey.columns.count == 1,
                groups.values[index].count <= Self.mostNames
            else { continue }
            let values = (0..<groups.values[index].count).map(groups.values[index].text)
            let found = try follower.names(by: foreignKey, of: values.map { [Field($0)] })
            guard found.contains(where: { $0 != nil }) else { continue }
            let uses = Dictionary(found.map { ($0, 1) }, uniquingKeysWith: +)
            names[index] = zip(found, values).reduce(into: ByteStrings()) { texts, pair in
                texts.append(pair.0.map { uses[$0] == 1 ? $0 : "\($0) (\(pair.1))" } ?? pair.1)
            }
        }
        schema = Schema(
            makeColumns(
                totalsAcross: columns.count > pivot.keys.count + groups.acrossCount
                    * pivot.totals.count), encoding: schema.encoding)
    }

    /// Adds the totals of each row, if a key goes across.
    package mutating func showTotalsAcross() {
        schema = Schema(makeColumns(totalsAcross: true), encoding: schema.encoding)
    }

    /// The looks with as many places as each total needs in all its columns. Means and shares are rounded.
    package func roundedLooks() throws -> [NumberLook] {
        var mostPlaces = looks.map { _ in 0 }
        var mostZeros = mostPlaces
        try forEachBatch(in: 0..<rowCount, columns: .all) { rows, cells in
            for place in columns.indices {
                guard let index = total(inColumnAt: place) else { continue }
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
                        mostPlaces[index], digits.drop { $0 != .period }.count - 1)
                }
            }
        }
        return looks.enumerated().map { index, look in
            let limit = max(pivot.totals[index].function == .mean ? 2 : 6, mostZeros[index] + 2)
            var rounded = look
            rounded.places =
                look.isPercent ? 1 : max(min(mostPlaces[index], limit), look.leastPlaces)
            return rounded
        }
    }

    /// Which of the totals a column has. Nil for a key.
    package func total(inColumnAt place: Int) -> Int? {
        place < pivot.keys.count || pivot.totals.isEmpty
            ? nil : (place - pivot.keys.count) % pivot.totals.count
    }

    package func isNamed(key: Int) -> Bool { names[key] != nil }

    /// One of a key's values, as people are shown it.
    package func title(ofKey key: Int, rank: Int) -> String {
        let value = text(ofKey: key, rank: rank)
        return groups.plan.keys[key].rangeTitle(from: value) ?? value.nonEmpty ?? tr("(Empty)")
    }

    package func title(ofKey key: Int, inRow row: Int) -> String {
        title(ofKey: key, rank: groups.rank(ofKey: key, inRow: row))
    }

    /// What one of the totalled table's columns is called.
    package func name(of column: ColumnID) -> String {
        groups.plan.parts.first { $0.id == column }?.name ?? ""
    }

    package func text(ofKey key: Int, rank: Int) -> String {
        names[key]?.text(rank) ?? groups.values[key].text(rank)
    }

    /// Whether a scan of this table would read the pivot's columns as they were read.
    func isRead(asIn table: any Table) -> Bool {
        guard let plan = try? BoundPivot(pivot, in: table) else { return false }
        return zip(plan.parts, groups.plan.parts).allSatisfy { $0.column.isRead(like: $1.column) }
    }

    package func read(_ rows: Range<Int>, columns wanted: ColumnSet) throws -> RecordBatch {
        var builder = RecordBatch.Builder(firstRow: rows.lowerBound, cellLimit: wanted.cellLimit)
        let keyCount = pivot.keys.count
        let figureCount = columns.count - keyCount
        let some = rows.clamped(to: 0..<rowCount).prefix(
            Self.cellsPerBatch / max(columns.count, 1) + 1)
        let keys = (0..<keyCount).map { key in
            let ranks = groups.ranks(ofKey: key, inRows: some)
            return names[key].map { names in
                ranks.reduce(into: ByteStrings()) { $0.append(names.text($1)) }
            } ?? groups.values[key].texts(at: ranks)
        }
        let all = keys + (0..<figureCount).map { figures.texts(lines: some, column: $0) }
        for row in some {
            for texts in all {
                texts.withValue(row - some.lowerBound) { builder.append($0) }
                try builder.endCell()
            }

            builder.endRecord()
        }
        return builder.batch
    }

    package func text(ofKey key: Int, inRow row: Int) -> String {
        text(ofKey: key, rank: groups.rank(ofKey: key, inRow: row))
    }

    /// The row for one of a query's groups, in a pivot of the same rows by that one key.
    package func row(ofGroup group: Int, isDescending: Bool) -> Int? {
        group < rowCount ? (isDescending ? groups.values[0].descending(group) : group) : nil
    }

    /// The filters that find the records behind a total: those with the first `depth` keys of a row, and with
    /// the value across that a column of this table stands for, if any.
    package func filters(forRow row: Int, depth: Int, place: Int?) -> [Filter] {
        let across = place.map { $0 - pivot.keys.count }.flatMap {
            (0..<groups.acrossCount * pivot.totals.count).contains($0)
                ? $0 / pivot.totals.count : nil
        }
        return (0..<depth).flatMap { filters(forKey: $0, rank: groups.rank(ofKey: $0, inRow: row)) }
            + (across.map { filters(forKey: pivot.keys.count, rank: $0) } ?? [])
    }

    package func filters(forKey index: Int, rank: Int) -> [Filter] {
        let key = groups.plan.keys[index]
        let text = groups.values[index].text(rank)
        if let band = key.band,
            let number = text.withBytes({ band.index(of: $0, readBy: CellReader(key.resultColumn)) }
            )
        {
            return [
                Filter(
                    key.part.id,
                    .isWithin(band.lowerBound(at: number), band.lowerBound(at: number + 1)))
            ]
        }
        let isPeriod = key.date(startingPeriod: text) != nil
        return [
            Filter(
                key.part.id,
                isPeriod ? .compares(.equal, text) : groups.values[index].test(forKey: rank))
        ]
    }

    private func makeColumns(totalsAcross: Bool) -> [Column] {
        let plan = groups.plan
        let keys = pivot.keys.indices.map {
            isNamed(key: $0)
                ? Column(name: plan.keys[$0].part.name, declaredType: .text)
                : plan.keys[$0].resultColumn
        }
        let figures = zip(plan.figures, pivot.totals).map { figure, total in
            (column: figure.resultColumn, words: total.words(naming: name))
        }
        guard pivot.across != nil else {
            return keys
                + figures.map { column, words in
                    var column = column
                    column.caption = words.asHeading
                    return column
                }
        }
        let across = (0..<groups.acrossCount).map { rank in
            (
                name: text(ofKey: pivot.keys.count, rank: rank).nonEmpty ?? tr("(Empty)"),
                title: title(ofKey: pivot.keys.count, rank: rank)
            )
        }
        return keys
            + (across + (totalsAcross ? [(tr("Total"), tr("Total"))] : [])).flatMap { name, title in
                figures.map { column, words in
                    var column = column
                    column.name = figures.count == 1 ? name : "\(name) \(column.name)"
                    column.caption = figures.count == 1 ? title : "\(title): \(words)"
                    return column
                }
            }
    }
}

extension BoundPivot.Key {
    /// The first day of the period that one of its values names. Nil for a value that is not a period.
    package func date(startingPeriod text: String) -> Timestamp? {
        period?.firstDay(titled: text)
    }

    /// The range that one of its values starts, such as 30–39. Nil if it has no bands, or for a cell that is in none.
    package func rangeTitle(from bound: String) -> String? { band?.title(from: bound) }
}

extension BoundPivot.Figure {
    /// The column whose unit it has. A count has none.
    var measuredPart: BoundPivot.Part? { [.count, .distinct].contains(function) ? nil : part }
}
