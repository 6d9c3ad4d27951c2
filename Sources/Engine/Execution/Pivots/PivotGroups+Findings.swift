import RowanFormatKit
import RowanPlans
import RowanSupport
import RowanTables
import Translation

extension PivotGroups {
    /// What the totals leave out, and what could mislead their reader. `table` is the one that was totalled.
    func findings(of table: any Table) -> [Finding] {
        var findings = plan.parts.filter { table.column($0.id)?.profile.doubt == nil }.compactMap {
            part in
            part.column.profile.doubt.map { Finding(.doubt, $0, column: part.id) }
        }
        for (figure, subtotals) in zip(plan.figures, subtotals) {
            guard let part = figure.part else { continue }
            findings += subtotals.leftOut.findings(
                in: part.column, id: part.id, of: table,
                effect: tr("The totals leave out what does not fit"))
            findings +=
                (subtotals as? RankedValues)?.sorted?.findings(asKeysOf: part.id, in: table) ?? []
            if figure.measuredPart != nil, part.column.profile.doubt == nil,
                case let units = subtotals.units.all(of: part.id, in: table), units.count > 1
            {
                let message = ColumnGuess.Doubt.mixedUnits(units).message(
                    about: part.column, number: part.place + 1)
                findings.append(Finding(.doubt, message, column: part.id))
            }
        }
        for (key, values) in zip(plan.keys, values) {
            findings += values.findings(asKeysOf: key.part.id, in: table)
            guard let twin = values.firstPaddedTwin else { continue }
            let message = tr(
                "Some values of %s differ only in the spaces around them, such as “%s”, and are totalled apart",
                table.label(of: key.part.id), twin.excerpt)
            findings.append(Finding(.doubt, message, column: key.part.id, example: twin))
        }
        if let files = table.unedited.capability((any FileCombining).self) {
            for (name, count) in files.partialColumns {
                guard let part = plan.parts.first(where: { $0.name == name }) else { continue }
                let message = tr(
                    "Only %s of the %s files have %s", count.grouped, files.files.count.grouped,
                    table.label(of: part.id))
                findings.append(Finding(.doubt, message, column: part.id))
            }
        }
        if hasCutTie {
            findings.append(Finding(.note, tr("Rows that tie with the last one kept are left out")))
        }
        findings += [findingOnKeyOrder(of: table), findingOnGaps].compactMap { $0 }
        var seen = Set<String>()
        return findings.filter { seen.insert($0.message).inserted }
    }

    private func isOfTime(key: Int) -> Bool {
        plan.keys[key].period != nil || values[key].areMonths
    }

    private func findingOnKeyOrder(of table: any Table) -> Finding? {
        let timeKeys = plan.keys.indices.filter(isOfTime)
        guard let time = timeKeys.last.map({ plan.keys[$0].part.id }),
            !timeKeys.contains(plan.pivot.keys.count - 1),
            plan.pivot.totals.contains(where: { $0.show == .change || $0.show == .running })
        else { return nil }
        let message = tr(
            "Changes and running totals go down the rows. To follow the dates, make %s the last key of the rows",
            table.label(of: time))
        return Finding(.doubt, message, column: time)
    }

    /// A change is from the row above, which is not the period before if that has no records.
    private var findingOnGaps: Finding? {
        guard plan.pivot.totals.contains(where: { $0.show == .change }), plan.pivot.top == nil,
            let key = plan.pivot.keys.indices.last, isOfTime(key: key)
        else { return nil }
        let periods = (0..<values[key].count).map { rank in
            let title = values[key].text(rank)
            guard let period = plan.keys[key].period else { return Timestamp.month(named: title) }
            return period.firstDay(titled: title).map {
                period.number(of: $0) / (period == .week ? 7 : 1)
            }
        }
        let others = keysOfRuns(depth: key + 1)
        let gaps = (0..<rowCount).dropFirst().filter { row in
            guard let own = periods[rank(ofKey: key, inRow: row)],
                let above = periods[rank(ofKey: key, inRow: row - 1)]
            else { return false }
            return own > above + 1 && haveSameKeys(others, row: row - 1, row)
        }
        guard let first = gaps.first else { return nil }
        let ends = [first - 1, first].map { values[key].text(rank(ofKey: key, inRow: $0)) }
        let group = others.map { values[$0].text(rank(ofKey: $0, inRow: first)).excerpt }.nonEmpty
        let message = trn(
            "%s change passes over a period with no rows: from %s to %s",
            "%s changes pass over periods with no rows, such as from %s to %s",
            count: gaps.count, gaps.count.grouped, ends[0], ends[1])
        return Finding(
            .doubt, message + (group.map { " (\($0.joined(separator: ", ")))" } ?? ""),
            column: plan.keys[key].part.id, count: gaps.count)
    }
}

extension SortedValues {
    /// A value that is another one with spaces around it. The two look alike in a table.
    fileprivate var firstPaddedTwin: String? {
        var padded = ValueTable()
        guard
            (0..<values.count).contains(where: { number in
                values.withValue(number) { $0.withoutSpacesAround.count < $0.count }
            })
        else { return nil }
        for rank in 0..<count {
            withValue(rank) {
                if case let bare = $0.withoutSpacesAround, bare.count < $0.count, !bare.isEmpty {
                    _ = padded.number(of: bare)
                }
            }
        }
        guard padded.values.count > 0 else { return nil }
        return (0..<count).first { withValue($0, padded.knownNumber) != nil }.map { rank in
            withValue(rank) { String(decoding: $0, as: UTF8.self) }
        }
    }
}
