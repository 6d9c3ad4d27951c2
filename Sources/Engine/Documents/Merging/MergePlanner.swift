import FileSupport
import QueryEngine
import TableCore
import TableEditing
import Translation

extension Merge {
    /// All three have been counted. `key` names its columns, and nil has them guessed.
    package init(
        base: any Table, ours: EditedTable, theirs: any Table, key: String? = nil,
        progress: WorkProgress
    ) throws {
        var planner = MergePlanner(
            try MergeSides(base: base, ours: ours, theirs: theirs, key: key, progress: progress),
            target: ours)
        try planner.planColumns(progress: progress)
        try planner.planRows(progress: progress)
        self = planner.merge
    }
}

/// Goes through their changes, and makes each a step or a conflict.
struct MergePlanner {
    typealias Pair = ColumnPairing.Pair

    var merge: Merge
    let sides: MergeSides
    /// By our row.
    var versions: [Int: Merge.Versions] = [:]
    /// Our rows that differ from the base's.
    private let ourChanges: Set<Int>
    /// Their added rows that a conflict has taken over.
    private var claimedRows = Set<Int>()

    var ours: Comparison { sides.ours }

    var theirs: Comparison { sides.theirs }

    init(_ sides: MergeSides, target: EditedTable) {
        self.sides = sides
        ourChanges = Set(sides.ours.differences.compactMap(\.new))
        var transfer = Transfer(
            source: sides.theirs.new, target: target, targetPlaces: sides.ourPlaces
        ) { sides.ourRow(of: $0) }
        transfer.isOwnAddition = { [pairing = sides.ours.pairing] in pairing.oldRow(of: $0) == nil }
        merge = Merge(key: sides.key.map { target.columns[$0.ours].name }, transfer: transfer)
        merge.notes =
            ours.notes.map { tr("Ours: %s", $0) } + theirs.notes.map { tr("Theirs: %s", $0) }
    }

    mutating func planRows(progress: WorkProgress) throws {
        try planRemovals(progress: progress)
        for row in theirs.differences {
            try progress.checkCancellation()
            guard let other = row.new, !claimedRows.contains(other) else { continue }
            if let own = sides.ourRow(of: other) {
                try planCells(of: other, into: own, base: row.old)
            } else if let base = row.old {
                try addRowConflict(base: base, ours: nil, theirs: other, steps: [.addRow(other)])
            } else {
                merge.steps.append(.addRow(other))
            }
        }
        merge.versions += versions.values
    }

    private mutating func planRemovals(progress: WorkProgress) throws {
        var twinned = Set(sides.twins.values)
        // Finding these reads every added row, and most merges have no use for them.
        var successors: (ours: Successors, theirs: Successors)?
        for base in theirs.differences.filter({ $0.kind == .removed }).compactMap(\.old) {
            try progress.checkCancellation()
            if let own = ours.pairing.newRow(of: base) {
                try planRemoval(of: own, base: base)
            } else {
                let found = try successors ?? (Successors(in: ours), Successors(in: theirs))
                successors = found
                try planSharedRemoval(of: base, successors: found, twinned: &twinned)
            }
        }
    }

    /// Both seem to have deleted the record, but either may only have given it another key.
    private mutating func planSharedRemoval(
        of base: Int, successors: (ours: Successors, theirs: Successors), twinned: inout Set<Int>
    ) throws {
        var own = try successors.ours.row(like: base)
        var other = try successors.theirs.row(like: base)
        // With no sure key, both may even have edited it beyond recognition.
        if !sides.isKeyTrusted, let ourRow = own ?? successors.ours.inPlace[base],
            let theirRow = other ?? successors.theirs.inPlace[base]
        {
            (own, other) = (ourRow, theirRow)
        }
        guard own != nil || other != nil, own.map(twinned.contains) != true,
            other.map({ sides.twins[$0] == nil && !claimedRows.contains($0) }) != false
        else { return }
        var steps: [Transfer.Step] = []
        if let own {
            twinned.insert(own)
            steps.append(.removeRow(ofTarget: own))
        }
        if let other {
            claimedRows.insert(other)
            steps.append(.addRow(other, below: own))
        }
        try addRowConflict(base: base, ours: own, theirs: other, steps: steps)
    }

    private mutating func planRemoval(of own: Int, base: Int) throws {
        guard ourChanges.contains(own) else { return merge.steps.append(.removeRow(ofTarget: own)) }
        try addRowConflict(base: base, ours: own, theirs: nil, steps: [.removeRow(ofTarget: own)])
    }

    /// With no `base`, both have added the record.
    private mutating func planCells(of other: Int, into own: Int, base: Int?) throws {
        let theirCells = try theirs.new.rows.batch(of: other)
        let baseCells = try base.map(theirs.old.rows.batch)
        let changed =
            baseCells.map { theirs.changedColumns(from: $0, to: theirCells) }
            ?? theirs.columns.pairs
        let places = changed.compactMap { pair in
            pair.new.flatMap { place in
                sides.ourPlaces[place].map { (base: pair.old, ours: $0, theirs: place) }
            }
        }
        guard ourChanges.contains(own) else {
            merge.steps += places.map { .setCell(row: other, place: $0.theirs) }
            return
        }

        let ourCells = try ours.new.rows.batch(of: own)
        let differing = places.filter {
            !ourCells.hasSameCell(at: $0.ours, as: theirCells, at: $0.theirs)
        }
        // Of rows that cannot be told apart, the two sides may have meant different ones.
        let isWhole =
            base.map {
                ours.pairing.isRepeated(oldRow: $0) || theirs.pairing.isRepeated(oldRow: $0)
            } ?? true
        guard !differing.isEmpty else { return }
        guard let baseCells, !isWhole else {
            let all = theirs.columns.pairs.compactMap(\.new).filter { sides.ourPlaces[$0] != nil }
            return try addRowConflict(
                base: base, ours: own, theirs: other,
                steps: all.map { .setCell(row: other, place: $0) })
        }
        var clashing = Set<Int>()
        for place in differing {
            let step = Transfer.Step.setCell(row: other, place: place.theirs)
            guard !ourCells.hasSameCell(at: place.ours, as: baseCells, at: place.base) else {
                merge.steps.append(step)
                continue
            }
            clashing.insert(place.ours)
            merge.conflicts.append(
                Merge.Conflict(
                    place: title(ofRow: own, cells: ourCells, isOurs: true) + ", "
                        + ours.new.table.label(of: ours.new.table.columnIDs[place.ours]),
                    base: baseCells.text(at: place.base), ours: ourCells.text(at: place.ours),
                    theirs: theirCells.text(at: place.theirs), steps: [step]))
        }
        guard !clashing.isEmpty else { return }
        var version = versions[own] ?? Merge.Versions(ourRow: own)
        version.theirRow = other
        for pair in try ours.changedColumns(
            from: ours.old.rows.batch(of: baseCells.firstRow), to: ourCells)
        {
            guard let place = pair.new, !clashing.contains(place), version.ourCells[place] == nil
            else { continue }
            version.ourCells[place] = ourCells.field(row: own, column: place)
        }
        versions[own] = version
    }

    private mutating func addRowConflict(
        base: Int?, ours own: Int?, theirs other: Int?, steps: [Transfer.Step]
    ) throws {
        let (ourCells, theirCells) = (
            try own.map(ours.new.rows.batch), try other.map(theirs.new.rows.batch)
        )
        func text(_ cells: RecordBatch?, or missing: String = tr("(deleted)")) -> String {
            cells.map { $0.cells(inRow: $0.firstRow).prefix(40).joined(separator: ", ") } ?? missing
        }
        let baseCells = try base.map(theirs.old.rows.batch)
        // Among many cells, those that were edited are hard to find.
        func edited(_ cells: RecordBatch?, in side: Comparison) -> String {
            guard let baseCells, let cells, side.compared.count > 4 else { return text(cells) }
            return side.changedColumns(from: baseCells, to: cells).prefix(40).map {
                "\(side.name(of: $0)): \(baseCells.text(at: $0.old)) → \(cells.text(at: $0.new))"
            }.joined(separator: ", ")
        }
        let place =
            ourCells.map { title(ofRow: $0.firstRow, cells: $0, isOurs: true) }
            ?? theirCells.map { title(ofRow: $0.firstRow, cells: $0, isOurs: false) }
        merge.conflicts.append(
            Merge.Conflict(
                place: place ?? "",
                base: text(baseCells, or: tr("(not there)")),
                ours: edited(ourCells, in: ours), theirs: edited(theirCells, in: theirs),
                steps: steps))
        guard let own else { return merge.versions.append(Merge.Versions(theirRow: other)) }
        versions[own] = Merge.Versions(ourRow: own, theirRow: other)
    }

    private func title(ofRow row: Int, cells: RecordBatch, isOurs: Bool) -> String {
        guard !sides.key.isEmpty else { return tr("Row %s", (row + 1).grouped) }
        return zip(merge.key, sides.key).map {
            "\($0) \(cells.text(at: isOurs ? $1.ours : $1.theirs).excerpt)".trimmed
        }.joined(separator: ", ")
    }
}
