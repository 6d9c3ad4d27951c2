import RowanCompare
import RowanEdits
import RowanSupport
import RowanTables
import Translation

extension Merge {
    /// All three have been counted. `key` names its columns, and nil has them guessed.
    package init(
        base: any Table, ours: EditedTable, theirs: any Table, key: String? = nil,
        rules: MergeRules, dispute: DisputedBase? = nil, progress: WorkProgress
    ) throws {
        let sides = try MergeSides(
            base: base, ours: ours, theirs: theirs, key: key, rules: rules, progress: progress)
        var planner = try MergePlanner(sides, target: ours, rules: rules, progress: progress)
        try planner.checkFormulas(progress: progress)
        try planner.checkColumnTypes()
        try planner.planColumnOrder()
        try planner.planColumns(progress: progress)
        try planner.planRowOrder()
        try planner.planRows(disputing: dispute, progress: progress)
        self = planner.merge
    }
}

/// Goes through their changes, and makes each an action or a conflict.
struct MergePlanner {
    typealias Pair = ColumnPairing.Pair

    var merge: Merge
    let sides: MergeSides
    let rules: MergeRules
    /// By our row.
    var versions: [Int: Merge.Versions] = [:]
    /// Our rows that differ from the base's.
    private let ourChanges: Set<Int>
    /// Our columns, by their place.
    let ourColumns: [Pair]
    /// Their added rows that a conflict has taken over.
    private var claimedRows = Set<Int>()

    var ours: Comparison { sides.ours }

    var theirs: Comparison { sides.theirs }

    init(_ sides: MergeSides, target: EditedTable, rules: MergeRules, progress: WorkProgress) throws
    {
        self.sides = sides
        self.rules = rules
        ourColumns = sides.ours.columns.pairs.filter { $0.new != nil }
        ourChanges = Set(sides.ours.differences.compactMap(\.new))
        var transfer = Transfer(
            source: sides.theirs.new, target: target, targetPlaces: sides.ourPlaces
        ) { sides.ourRow(of: $0) }
        transfer.isOwnAddition = { [pairing = sides.ours.pairing] in pairing.oldRow(of: $0) == nil }
        transfer.copiesExactly = rules.copiesExactly
        transfer.copiesNotations = rules.betweenSides.hasNotations
        if target.abilities.allows(.moveRows) {
            transfer.numbering = try sides.numbering(progress: progress)
        }
        merge = Merge(
            key: sides.key.map { Comparison.name(at: $0.ours, in: target) }, transfer: transfer)
        merge.findings =
            ours.findings.map { $0.reworded { tr("Ours: %s", $0) } }
            + theirs.findings.map { $0.reworded { tr("Theirs: %s", $0) } }
    }

    mutating func planRows(disputing dispute: DisputedBase?, progress: WorkProgress) throws {
        if let dispute { try planRows(in: dispute, progress: progress) }
        if let base = sides.shiftedTwice.min() { try addDoubt(aboutDeleted: base) }
        try planRemovals(progress: progress)
        for (other, own) in sides.copies.sorted(by: <) {
            claimedRows.insert(other)
            try planCells(of: other, into: own, base: nil)
        }
        for row in theirs.differences {
            try progress.checkCancellation()
            guard let other = row.new, !claimedRows.contains(other) else { continue }
            if let own = sides.ourRow(of: other) {
                try planCells(of: other, into: own, base: row.old)
            } else if let base = row.old {
                guard try !isOnlyRenumbered(other, base: base, in: theirs) else { continue }
                try addRowConflict(base: base, ours: nil, theirs: other, actions: [.addRow(other)])
            } else {
                merge.actions.append(.addRow(other))
            }
        }
        merge.versions += versions.values
        let lastKept = (0..<theirs.new.table.rowCount).last { sides.ourRow(of: $0) != nil } ?? 0
        if rules.ordersRows, !merge.transfer.target.abilities.allows(.moveRows),
            theirs.addedRows.contains(where: { $0 < lastKept && sides.twins[$0] == nil })
        {
            merge.findings.append(
                Finding(
                    .doubt,
                    tr(
                        "Their new rows are at the end, since Rowan does not move the rows of this file"
                    )))
        }
    }

    /// A disputed record that only one side has is one that the other has deleted.
    private mutating func planRows(in dispute: DisputedBase, progress: WorkProgress) throws {
        let own = try dispute.rows(in: ours, equality: rules.ours, progress: progress)
        for row in own.subtracting(sides.twins.values).sorted() {
            try addRowConflict(
                base: nil, ours: row, theirs: nil, actions: [.removeRow(ofTarget: row)])
        }
        for row in try dispute.rows(in: theirs, equality: rules.theirs, progress: progress).sorted()
        where sides.twins[row] == nil {
            claimedRows.insert(row)
            try addRowConflict(base: nil, ours: nil, theirs: row, actions: [.addRow(row)])
        }
    }

    /// Whether a changed row of a side has a new number, and nothing else that is new.
    private func isOnlyRenumbered(_ row: Int, base: Int, in side: Comparison) throws -> Bool {
        guard let counter = sides.counter else { return false }
        return try side.changedColumns(
            from: side.old.rows.batch(of: base), to: side.new.rows.batch(of: row)
        )
        .allSatisfy { $0.old == counter }
    }

    private mutating func planRemovals(progress: WorkProgress) throws {
        var twinned = Set(sides.twins.values)
        let keptCopies = Set(sides.copies.values)
        // Finding these reads every added row, and most merges have no use for them.
        var successors: (ours: Successors, theirs: Successors)?
        for base in theirs.differences.filter({ $0.kind == .removed }).compactMap(\.old) {
            try progress.checkCancellation()
            if let own = ours.pairing.newRow(of: base) {
                if !keptCopies.contains(own) { try planRemoval(of: own, base: base) }
            } else if sides.doubtful.ours.contains(base) != sides.doubtful.theirs.contains(base) {
                try addDoubt(aboutDeleted: base)
            } else {
                let found =
                    try successors ?? (
                        Successors(in: ours, counter: sides.counter),
                        Successors(in: theirs, counter: sides.counter)
                    )
                successors = found
                try planSharedRemoval(of: base, successors: found, twinned: &twinned)
            }
        }
    }

    /// Neither has a record under its number, but a side may have it under another.
    private mutating func addDoubt(aboutDeleted base: Int) throws {
        let words = [sides.doubtful.ours, sides.doubtful.theirs].map {
            $0.contains(base) ? tr("(deleted or renumbered)") : tr("(deleted)")
        }
        let cells = try theirs.old.rows.batch(of: base).cells(inRow: base).prefix(40).joined(
            separator: ", ")
        merge.addUnmarked(
            Merge.Conflict(
                place: tr("Row %s of the base", (base + 1).grouped), base: cells, ours: words[0],
                theirs: words[1], actions: nil))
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
        var actions: [Transfer.Action] = []
        if let own {
            twinned.insert(own)
            actions.append(.removeRow(ofTarget: own))
        }
        if let other {
            claimedRows.insert(other)
            actions.append(.addRow(other, below: own))
        }
        try addRowConflict(base: base, ours: own, theirs: other, actions: actions)
    }

    private mutating func planRemoval(of own: Int, base: Int) throws {
        guard ourChanges.contains(own), try !isOnlyRenumbered(own, base: base, in: ours) else {
            return merge.actions.append(.removeRow(ofTarget: own))
        }
        try addRowConflict(base: base, ours: own, theirs: nil, actions: [.removeRow(ofTarget: own)])
    }

    /// With no `base`, both have added the record, or have kept different copies of it.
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
        .filter { merge.transfer.isData(row: other, place: $0.theirs, for: own) }
        guard base == nil || ourChanges.contains(own) else {
            merge.actions += places.map { .setCell(row: other, place: $0.theirs) }
            return
        }

        let ourCells = try ours.new.rows.batch(of: own)
        func differs(at theirPlace: Int) -> Bool {
            sides.readings[theirPlace].map {
                !$0.old.isSame(in: ourCells, as: $0.new, in: theirCells)
            } ?? true
        }
        let differing = places.filter { differs(at: $0.theirs) }
        // Of rows that cannot be told apart, the two sides may have meant different ones.
        let isWhole =
            try base.map { base in
                guard
                    ours.pairing.isRepeated(oldRow: base) || theirs.pairing.isRepeated(oldRow: base)
                        || sides.isDoubtful(base)
                else { return false }
                return try !isOnlyRenumbered(own, base: base, in: ours)
                    && !isOnlyRenumbered(other, base: base, in: theirs)
            } ?? true
        // That our row happens to have their new values says nothing, if it may be another record.
        let mayBeAnother =
            isWhole && base.map(sides.isDoubtful) == true
            && (theirs.columns.pairs.compactMap(\.new).filter { sides.ourPlaces[$0] != nil }
                + changed.filter { $0.old == nil }.compactMap(\.new)).contains(where: differs)
        guard !differing.isEmpty || mayBeAnother else { return }
        guard let baseCells, !isWhole else {
            let all = theirs.columns.pairs.compactMap(\.new).filter { sides.ourPlaces[$0] != nil }
            return try addRowConflict(
                base: base, ours: own, theirs: other,
                actions: all.map { .setCell(row: other, place: $0) })
        }
        var clashing = Set<Int>()
        for place in differing {
            let action = Transfer.Action.setCell(row: other, place: place.theirs)
            guard !ours.isSame(ourColumns[place.ours], in: baseCells, and: ourCells) else {
                merge.actions.append(action)
                continue
            }
            clashing.insert(place.ours)
            merge.conflicts.append(
                Merge.Conflict(
                    place: title(ofRow: own, cells: ourCells, isOurs: true) + ", "
                        + ours.new.table.label(of: ours.new.table.columnIDs[place.ours]),
                    base: baseCells.spelling(at: place.base, by: rules.theirs),
                    ours: ourCells.spelling(at: place.ours, by: rules.ours),
                    theirs: theirCells.spelling(at: place.theirs, by: rules.theirs),
                    actions: [action]))
        }
        guard !clashing.isEmpty else { return }
        let kept = ours.changedColumns(from: baseCells, to: ourCells).compactMap(\.new).filter {
            !clashing.contains($0)
        }
        versions[own] = Merge.Versions(
            ourRow: own, theirRow: other, ourCells: Transfer.OwnCells(batch: ourCells, places: kept)
        )
    }

    private mutating func addRowConflict(
        base: Int?, ours own: Int?, theirs other: Int?, actions: [Transfer.Action]
    ) throws {
        let ourCells = try own.map(ours.new.rows.batch)
        let theirCells = try other.map(theirs.new.rows.batch)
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
                actions: actions))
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
