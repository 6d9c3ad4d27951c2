import RowanSupport
import RowanTables
import Translation

extension Comparison {
    /// How many keys are tried on the whole tables, before whole rows are matched.
    private static let guessLimit = 4

    /// Both tables have been counted.
    package init(
        old: any Table, new: any Table, options: Options = Options(), progress: WorkProgress
    ) throws {
        try self.init(
            old: old, new: new,
            columns: Self.pairColumns(old: old, new: new, progress: progress.part(0, 0.05)),
            options: options, progress: progress.rest)
    }

    /// Unless the key is chosen, rows are not matched by a counter that has surely been renumbered.
    package init(
        old: any Table, new: any Table, columns: ColumnPairing, options: Options,
        progress: WorkProgress
    ) throws {
        try self.init(
            matching: old, with: new, columns: columns, options: options, progress: progress)
        if options.key?.isEmpty != false,
            let better = try CounterShift(in: self, options: options, progress: progress.rest)?
                .comparison
        {
            self = better
        }
    }

    /// It takes the key as it is chosen or guessed.
    package init(
        matching old: any Table, with new: any Table, columns: ColumnPairing, options: Options,
        progress: WorkProgress
    ) throws {
        var columns = columns
        var rejected = [[Int]]()
        while true {
            let common = columns.common.filter {
                !Self.isIgnored($0, old: old, new: new, by: options)
            }
            var key =
                try options.key?.map { try Self.keyColumn(at: $0, of: old, among: columns) } ?? []
            var isTrusted = true
            if options.key == nil, rejected.count < Self.guessLimit {
                let candidates = common.filter { $0.old != options.counter }
                let guess = try KeyGuess(
                    for: [old, new],
                    places: [candidates.compactMap(\.old), candidates.compactMap(\.new)],
                    equality: options.equality
                ).best(besides: rejected)
                key = guess.key.map { candidates[$0] }
                isTrusted = key.isEmpty || guess.isNamedSo
                rejected.append(guess.key)
            }
            let added = options.countsAddedColumns ? columns.pairs.filter { $0.old == nil } : []
            var found = try Comparison(
                old: old, new: new, columns: columns, key: key,
                compared: common.filter { !key.contains($0) } + added, options: options,
                progress: progress.rest)
            let repeats = found.pairing.repeatedOld.count + found.pairing.repeatedNew.count
            if options.key == nil, !key.isEmpty,
                repeats > (isTrusted ? max((old.rowCount + new.rowCount) / 5, 4) : 0)
            {
                continue
            }
            let wrong = try found.falseRenames(progress: progress)
            guard wrong.isEmpty else {
                columns.separate(wrong)
                rejected = []
                continue
            }
            try found.noteRepeatedKeys()
            self = found
            return
        }
    }

    /// By name, and then by their values.
    package static func pairColumns(old: any Table, new: any Table, progress: WorkProgress) throws
        -> ColumnPairing
    {
        var columns = ColumnPairing(old: old, new: new)
        if old.schema.hasHeader && new.schema.hasHeader || old.columns.count == new.columns.count {
            try columns.guessRenames(old: old, new: new, progress: progress)
        } else {
            try columns.pairByValues(old: old, new: new, progress: progress)
        }
        return columns
    }

    private init(
        old: any Table, new: any Table, columns: ColumnPairing, key: [ColumnPairing.Pair],
        compared: [ColumnPairing.Pair], options: Options, progress: WorkProgress
    ) throws {
        let readings = try Dictionary(
            uniqueKeysWithValues: columns.pairs.map {
                (
                    $0,
                    try ComparedColumn.pair(
                        $0.old, of: old, with: $0.new, of: new, by: options.equality)
                )
            })
        func isMatched(_ pair: ColumnPairing.Pair) -> Bool {
            key.isEmpty && pair.old != nil && pair.old != options.counter
        }
        let matched = (key + compared.filter(isMatched)).compactMap { readings[$0] }
        let others = compared.filter { !isMatched($0) }.compactMap { readings[$0] }
        let matchesWholeRows =
            key.isEmpty && others.isEmpty && [.text, .value].contains(options.equality)
        let before = try RowHashes(
            of: old, matched: matched.map(\.old), others: others.map(\.old), isKey: !key.isEmpty,
            matchesWholeRows: matchesWholeRows, progress: progress.part(0, 0.25))
        let after = try RowHashes(
            of: new, matched: matched.map(\.new), others: others.map(\.new), isKey: !key.isEmpty,
            matchesWholeRows: matchesWholeRows, progress: progress.part(0.25, 0.5))
        let alignment = key.isEmpty ? (before.keys, after.keys) : (before.rows, after.rows)
        let pairing = try RowPairing(
            old: before, new: after, alignment: options.alignsRepeats ? alignment : nil,
            progress: progress)
        var differingOld = RowBits(count: old.rowCount)
        var differingNew = RowBits(count: new.rowCount)
        for row in pairing.unpairedOld { differingOld.insert(Int(row)) }
        let oldHashes = before.rows.values
        let newHashes = after.rows.values
        for row in newHashes.indices {
            let partner = pairing.oldRow(of: row)
            guard partner.map({ oldHashes[$0] }) != newHashes[row] else { continue }
            differingNew.insert(row)
            partner.map { differingOld.insert($0) }
        }
        withExtendedLifetime((before, after)) {}
        self.old = Side(
            table: old,
            rows: try RowStore(
                .list(differingOld.ascending), of: old, progress: progress.part(0.6, 0.8)))
        self.new = Side(
            table: new,
            rows: try RowStore(
                .list(differingNew.ascending), of: new, progress: progress.part(0.8, 1)))
        self.columns = columns
        self.readings = readings
        self.pairing = pairing
        self.key = key
        self.compared = compared
        changedRows = differingNew
        if key.isEmpty, case (let removed, let added) = (pairing.unpairedOld, pairing.unpairedNew),
            !removed.isEmpty, !added.isEmpty
        {
            if (removed.count + added.count) * matched.count <= NearMatches.cellLimit {
                try NearMatches(
                    old: (removed, self.old.rows, matched.map(\.old)),
                    new: (added, self.new.rows, matched.map(\.new)), progress: progress
                )
                .pair(in: pairing, progress: progress)
            } else {
                findings.append(
                    Finding(
                        .doubt,
                        tr(
                            "Too many rows differ to pair those that are alike, so a changed row counts as removed and added. Choose a key"
                        )))
            }
        }
        differences = rows(of: [.added, .removed, .changed])
    }

    private static func isIgnored(
        _ pair: ColumnPairing.Pair, old: any Table, new: any Table, by options: Options
    ) -> Bool {
        [pair.old.map { name(at: $0, in: old) }, pair.new.map { name(at: $0, in: new) }].contains {
            $0.map(options.ignored.contains) == true
        }
    }

    private static func keyColumn(at place: Int, of old: any Table, among columns: ColumnPairing)
        throws -> ColumnPairing.Pair
    {
        guard let new = columns.newPlace(of: place) else {
            throw DataError.refused(
                tr("The key “%s” is not a column of both tables", name(at: place, in: old).excerpt))
        }
        return ColumnPairing.Pair(old: place, new: new)
    }

    /// Columns that share their values but not row by row, as any two of yes and no would.
    private func falseRenames(progress: WorkProgress) throws -> [ColumnPairing.Pair] {
        var counts = Dictionary(
            uniqueKeysWithValues: columns.guessed.intersection(compared).map { ($0, 0) })
        guard !counts.isEmpty else { return [] }
        for row in differences where row.kind == .changed {
            try progress.checkCancellation()
            guard case (let before?, let after?) = try cells(of: row) else { continue }
            for pair in changedColumns(from: before, to: after) { counts[pair]? += 1 }
        }
        let paired = new.table.rowCount - count(of: .added)
        return counts.filter { $0.value * 3 > paired }.map(\.key)
    }

    private mutating func noteRepeatedKeys() throws {
        guard !key.isEmpty else { return }
        let before = pairing.repeatedOld.ascending
        let after = pairing.repeatedNew.ascending
        guard let row = (after.first ?? before.first).map({ Int($0) }) else { return }
        let batch = try (after.isEmpty ? old : new).table.batch(containing: row)
        let example = key.map {
            batch.text(row: row, column: (after.isEmpty ? $0.old : $0.new) ?? 0)
        }.joined(separator: ", ")
        findings.append(
            Finding(
                .ambiguous,
                tr(
                    "Some keys are repeated, such as “%s”: %s of the old table and %s of the new have one. Equal ones are paired first, and the others in their order",
                    example.excerpt, before.count.counting(.rows), after.count.grouped),
                count: before.count + after.count, example: example))
    }
}
