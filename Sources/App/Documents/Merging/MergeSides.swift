import RowanCompare
import RowanSupport
import RowanTables
import Translation

/// The two comparisons of a merge, made with one key, and how the two sides' columns and rows stand to each other.
struct MergeSides: Sendable {
    private static let guessLimit = 3

    let ours: Comparison
    let theirs: Comparison
    /// Whether the key was chosen, or is named like one.
    let isKeyTrusted: Bool
    /// By their place.
    let ourPlaces: [Int?]
    /// How their columns' cells are compared with ours, by their place. Ours are the old ones.
    let readings: [ComparedColumn.Pair?]
    /// The place in the base of a column that a side has numbered anew.
    private(set) var counter: Int?
    /// For each side, the rows of the base that a counter may have paired with another record.
    private(set) var doubtful: (ours: Set<Int>, theirs: Set<Int>) = ([], [])
    /// The rows of the base that both sides may have shifted, but not alike. Equal cells there are no sign of one change.
    private(set) var shiftedTwice: Set<Int> = []
    /// For a row that both have added, ours by theirs.
    private(set) var twins: [Int: Int] = [:]
    /// For a record that the base has twice, the copy that we have kept by the one that they have.
    private(set) var copies: [Int: Int] = [:]
    /// Where the key's columns are in each side, which a base with no columns cannot say.
    private(set) var key: [(ours: Int, theirs: Int)]

    /// `names` are the key's columns, as any of the three tables has them. Nil has them guessed.
    init(
        base: any Table, ours own: any Table, theirs other: any Table, key names: String?,
        rules: MergeRules, progress: WorkProgress
    ) throws {
        var ourColumns = try Comparison.pairColumns(
            old: base, new: own, progress: progress.part(0, 0.02))
        var theirColumns = try Comparison.pairColumns(
            old: base, new: other, progress: progress.part(0.02, 0.04))
        if rules.ours == .notation { ourColumns.separateMovedMembers(old: base, new: own) }
        if rules.theirs == .notation { theirColumns.separateMovedMembers(old: base, new: other) }
        let byName = ColumnPairing(old: other, new: own)
        // Where both have added the file, the base has nothing.
        var shared: [(base: Int?, ours: Int, theirs: Int)] =
            base.columns.isEmpty
            ? other.columns.indices.compactMap { place in
                byName.newPlace(of: place).map { (nil, $0, place) }
            }
            : base.columns.indices.compactMap { place in
                ourColumns.newPlace(of: place).flatMap { ours in
                    theirColumns.newPlace(of: place).map { (place, ours, $0) }
                }
            }
        var rejected: [[Int]] = []
        var counter: Int?
        while true {
            var chosen = [Int]()
            var isTrusted = names?.isEmpty == false
            if let names {
                chosen =
                    try names.isEmpty
                    ? []
                    : Self.find(
                        names, in: [base, own, other],
                        places: [shared.map(\.base), shared.map(\.ours), shared.map(\.theirs)])
            } else if rejected.count < Self.guessLimit {
                let tables =
                    (base.columns.isEmpty ? [] : [(base, shared.compactMap(\.base))]) + [
                        (own, shared.map(\.ours)), (other, shared.map(\.theirs)),
                    ]
                (chosen, isTrusted) = try KeyGuess(for: tables.map(\.0), places: tables.map(\.1))
                    .best(besides: rejected)
            }
            var options = [rules.ours, rules.theirs].map {
                Comparison.Options(merging: $0, key: chosen.compactMap { shared[$0].base })
            }
            for index in options.indices { options[index].counter = counter }
            let first = try Comparison(
                matching: base, with: own, columns: ourColumns, options: options[0],
                progress: progress.part(0.04, 0.5))
            let second = try Comparison(
                matching: base, with: other, columns: theirColumns, options: options[1],
                progress: progress.part(0.5, 0.95))
            guard chosen.isEmpty || isTrusted || !first.hasRepeatedKeys && !second.hasRepeatedKeys
            else {
                rejected.append(chosen)
                continue
            }
            let shifts = try zip([first, second], options).map {
                try names?.isEmpty == false
                    ? nil
                    : CounterShift(in: $0, options: $1, doubtsAnyKey: true, progress: progress.rest)
            }
            if let shift = shifts.compactMap({ $0 }).first(where: \.isPlain) {
                counter = shift.counter
                shared.removeAll { $0.base == shift.counter }
                rejected = []
                continue
            }
            let unsure = try zip([first, second], shifts).map {
                try ($1?.doubtful ?? []).union(
                    names == nil ? CounterShift.replacedRows(in: $0, progress: progress) : [])
            }
            doubtful = (unsure[0], unsure[1])
            if let own = shifts[0]?.doubtful, let other = shifts[1]?.doubtful, own != other {
                shiftedTwice = own.intersection(other)
            }
            ours = first
            theirs = second
            isKeyTrusted = isTrusted
            key = chosen.map { (shared[$0].ours, shared[$0].theirs) }
            break
        }
        var places = [Int?](repeating: nil, count: other.columns.count)
        let ourAdditions = Set(ours.addedColumns.compactMap(\.new))
        for pair in theirs.columns.pairs {
            guard let place = pair.new else { continue }
            places[place] =
                pair.old == nil
                ? byName.newPlace(of: place).flatMap { ourAdditions.contains($0) ? $0 : nil }
                : pair.old.flatMap(ours.columns.newPlace)
        }
        ourPlaces = places
        readings = try places.enumerated().map { theirs, ours in
            try ours.map {
                try ComparedColumn.pair(
                    $0, of: own, with: theirs, of: other, by: rules.betweenSides)
            }
        }
        self.counter = try counter ?? renumberedColumn(progress: progress)
        try findTwins(progress: progress)
        copies = try copiesKeptApart(progress: progress)
    }

    /// The row of ours that is the same record as one of theirs.
    func ourRow(of theirRow: Int) -> Int? {
        theirs.pairing.oldRow(of: theirRow).flatMap(ours.pairing.newRow) ?? twins[theirRow]
            ?? copies[theirRow]
    }

    private static func find(_ names: String, in tables: [any Table], places: [[Int?]]) throws
        -> [Int]
    {
        let found = zip(tables, places).compactMap { table, places in
            (try? table.columns.indices(ofList: names)).map { ($0, table, places) }
        }
        guard let (chosen, table, shared) = found.first else {
            return try tables[1].columns.indices(ofList: names)
        }
        return try chosen.map { place in
            guard let index = shared.firstIndex(of: place) else {
                throw DataError.refused(
                    tr(
                        "The key “%s” is not a column of all three tables",
                        table.columns[place].name.excerpt))
            }
            return index
        }
    }

    /// Added rows are the same record if they are equal, or else if their keys are.
    private mutating func findTwins(progress: WorkProgress) throws {
        let own = ours.addedRows
        let other = theirs.addedRows
        guard !own.isEmpty, !other.isEmpty else { return }
        let numbered = counter.flatMap(theirs.columns.newPlace)
        let shared = readings.compactMap { $0 }.filter { $0.new.place != numbered }
        for columns in [shared, key.compactMap { readings[$0.theirs] }] where !columns.isEmpty {
            func hashes(of row: Int, in side: Comparison, columns: [ComparedColumn]) throws
                -> [UInt64]
            {
                try progress.checkCancellation()
                return try side.new.rows.batch(of: row).withCells { cells in
                    columns.map { $0.contentHash(row: row, in: cells) }
                }
            }
            let taken = Set(twins.values)
            var waiting = try Dictionary(grouping: own.reversed().filter { !taken.contains($0) }) {
                try hashes(of: $0, in: ours, columns: columns.map(\.old))
            }
            for row in other where twins[row] == nil {
                twins[row] = waiting[try hashes(of: row, in: theirs, columns: columns.map(\.new))]?
                    .popLast()
            }
        }
    }
}
