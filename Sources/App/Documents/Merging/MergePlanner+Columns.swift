import RowanCompare
import RowanSupport
import RowanTables
import Translation

extension MergePlanner {
    /// Refuses their change to a type that the file declares, as Parquet does. No edit can make it.
    func checkColumnTypes() throws {
        for pair in theirs.columns.pairs where rules.betweenSides != .value {
            guard let place = pair.new, case let column = theirs.new.table.columns[place],
                let type = column.storedType,
                type != pair.old.flatMap({ theirs.old.table.columns[$0].storedType })
            else { continue }
            if let own = sides.ourPlaces[place], ours.new.table.columns[own].storedType != type {
                throw DataError.refused(
                    tr(
                        "They have given the column “%s” the type %s, which Rowan cannot merge",
                        column.name.excerpt, type))
            }
            if pair.old == nil, sides.ourPlaces[place] == nil, !column.keyPath.isEmpty {
                throw DataError.refused(
                    tr(
                        "They have added “%s” to a struct, which Rowan cannot merge",
                        column.name.excerpt))
            }
        }
    }

    mutating func planColumns(progress: WorkProgress) throws {
        // A file with no records may have nothing to name its columns by.
        guard !theirs.new.table.columns.isEmpty else { return }
        let ourNewNames = Set((ours.addedColumns + ours.renamedColumns).map(ours.name))
        let ourRenames = Set(ours.renamedColumns.map(\.old))
        let theirRenames = Set(theirs.renamedColumns.map(\.old))
        // The edits in the columns that the other side has deleted.
        let ourEdits = try rowsWithEdits(
            in: ours, progress: progress
        ) { $0.old.map { theirs.columns.newPlace(of: $0) == nil } == true }
        let theirEdits = try rowsWithEdits(
            in: theirs, progress: progress
        ) { $0.old.map { ours.columns.newPlace(of: $0) == nil } == true }
        for pair in theirs.columns.pairs {
            let own = pair.old.flatMap(ours.columns.newPlace)
            let isRenamed = (
                ours: ourRenames.contains(pair.old), theirs: theirRenames.contains(pair.old)
            )
            let names = (
                base: theirs.oldName(of: pair),
                ours: own.map { ours.new.table.columns[$0].name } ?? "",
                theirs: theirs.name(of: pair)
            )
            func conflict(_ ours: String, _ theirs: String, _ action: Transfer.Action)
                -> Merge.Conflict
            {
                Merge.Conflict(
                    place: tr("Column “%s”", (pair.old == nil ? names.theirs : names.base).excerpt),
                    base: names.base, ours: ours,
                    theirs: theirs, actions: [action])
            }
            switch (pair.old, own, pair.new) {
            case (nil, _, let other?) where sides.ourPlaces[other] == nil:
                if theirs.new.table.schema.hasHeader, ourNewNames.contains(names.theirs) {
                    add(
                        conflict(
                            tr("(renamed “%s”)", names.theirs.excerpt), tr("(added)"),
                            .addColumn(other)), isMarked: false)
                } else {
                    merge.actions.append(.addColumn(other))
                }
            case (let base?, _?, nil)
            where try wentWithItsRows(base, in: theirs, progress: progress): break
            case (let base?, nil, let other?)
            where try wentWithItsRows(base, in: ours, progress: progress):
                merge.actions.append(.addColumn(other))
            case (_, let own?, nil):
                let edited = ourEdits[own] ?? []
                if edited.isEmpty, !isRenamed.ours {
                    merge.actions.append(.removeColumn(ofTarget: own))
                } else {
                    add(
                        conflict(
                            Self.wording(of: edited, name: names.ours), tr("(deleted)"),
                            .removeColumn(ofTarget: own)), isMarked: !edited.isEmpty)
                    for row in edited { versions[row] = Merge.Versions(ourRow: row) }
                }
            case (_?, nil, let other?):
                let edited = theirEdits[other] ?? []
                guard !edited.isEmpty || isRenamed.theirs else { continue }
                let kept = edited.compactMap { row in
                    sides.ourRow(of: row).map { (ours: $0, theirs: row) }
                }
                add(
                    conflict(
                        tr("(deleted)"), Self.wording(of: edited, name: names.theirs),
                        .addColumn(other)), isMarked: !kept.isEmpty)
                merge.actionsForVersions.append(
                    .addColumn(other, leavingOut: Set(kept.map(\.theirs))))
                for (own, row) in kept {
                    versions[own, default: Merge.Versions(ourRow: own)].theirRow = row
                }
            case (_, _?, let other?) where isRenamed.theirs && names.ours != names.theirs:
                if isRenamed.ours || ourNewNames.contains(names.theirs) {
                    add(conflict(names.ours, names.theirs, .renameColumn(other)), isMarked: false)
                } else {
                    merge.actions.append(.renameColumn(other))
                }
            default: break
            }
        }
    }

    /// Whether a member is missing from a side only because all the records that had it are deleted.
    private func wentWithItsRows(_ place: Int, in side: Comparison, progress: WorkProgress) throws
        -> Bool
    {
        guard rules.ours == .notation, rules.theirs == .notation, side.count(of: .removed) > 0
        else { return false }
        let base = side.old.table
        var row = 0
        while row < base.rowCount {
            try progress.checkCancellation()
            let batch = try base.read(
                row..<base.rowCount, columns: ColumnSet([base.columnIDs[place]]))
            let isKept = batch.withCells { cells in
                (row..<batch.rows.upperBound).contains {
                    side.pairing.newRow(of: $0) != nil && cells.hasMember(row: $0, column: place)
                }
            }
            if isKept { return false }
            row = batch.rows.upperBound
        }
        return true
    }

    private static func wording(of edited: [Int], name: String) -> String {
        edited.isEmpty
            ? tr("(renamed “%s”)", name.excerpt) : tr("(%s edited)", edited.count.counting(.cells))
    }

    /// It `isMarked` if some records stand for it.
    private mutating func add(_ conflict: Merge.Conflict, isMarked: Bool) {
        merge.conflicts.append(conflict)
        if !isMarked { merge.unmarkedConflicts.append(conflict) }
    }

    /// By the places of some of a side's columns, its rows that have another value there than the base, or a value in a new row.
    private func rowsWithEdits(
        in side: Comparison, progress: WorkProgress, columns isWanted: (Pair) -> Bool
    ) throws -> [Int: [Int]] {
        let pairs = side.columns.pairs.filter { $0.new != nil && isWanted($0) }
        var edited: [Int: [Int]] = [:]
        for row in pairs.isEmpty ? [] : side.differences {
            try progress.checkCancellation()
            guard let new = row.new, case (let before, let after?) = try side.cells(of: row) else {
                continue
            }
            for pair in pairs where !side.isSame(pair, in: before ?? .emptyRecord, and: after) {
                pair.new.map { edited[$0, default: []].append(new) }
            }
        }
        return edited
    }
}

extension RecordBatch {
    fileprivate static let emptyRecord = RecordBatch(
        firstRow: 0, text: [], spans: [], recordBounds: [0, 0])
}
