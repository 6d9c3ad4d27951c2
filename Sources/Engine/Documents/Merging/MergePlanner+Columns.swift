import FileSupport
import QueryEngine
import TableCore
import TableEditing
import Translation

extension MergePlanner {
    mutating func planColumns(progress: WorkProgress) throws {
        // A file with no records may have nothing to name its columns by.
        guard !theirs.new.table.columns.isEmpty else { return }
        let ourNewNames = Set((ours.addedColumns + ours.renamedColumns).map(ours.name))
        let (ourRenames, theirRenames) = (
            Set(ours.renamedColumns.map(\.old)), Set(theirs.renamedColumns.map(\.old))
        )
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
            func conflict(_ ours: String, _ theirs: String, _ step: Transfer.Step) -> Merge.Conflict
            {
                Merge.Conflict(
                    place: tr("Column “%s”", (pair.old == nil ? names.theirs : names.base).excerpt),
                    base: names.base, ours: ours,
                    theirs: theirs, steps: [step])
            }
            switch (pair.old, own, pair.new) {
            case (nil, _, let other?) where sides.ourPlaces[other] == nil:
                if theirs.new.table.schema.hasHeader, ourNewNames.contains(names.theirs) {
                    add(
                        conflict(
                            tr("(renamed “%s”)", names.theirs.excerpt), tr("(added)"),
                            .addColumn(other)), isMarked: false)
                } else {
                    merge.steps.append(.addColumn(other))
                }
            case (_, let own?, nil):
                let edited = try rowsWithEdits(inColumn: own, of: ours, progress: progress)
                if edited.isEmpty, !isRenamed.ours {
                    merge.steps.append(.removeColumn(ofTarget: own))
                } else {
                    add(
                        conflict(
                            Self.wording(of: edited, name: names.ours), tr("(deleted)"),
                            .removeColumn(ofTarget: own)), isMarked: !edited.isEmpty)
                    for row in edited { versions[row] = Merge.Versions(ourRow: row) }
                }
            case (_?, nil, let other?):
                let edited = try rowsWithEdits(inColumn: other, of: theirs, progress: progress)
                guard !edited.isEmpty || isRenamed.theirs else { continue }
                let kept = edited.compactMap { row in
                    sides.ourRow(of: row).map { (ours: $0, theirs: row) }
                }
                add(
                    conflict(
                        tr("(deleted)"), Self.wording(of: edited, name: names.theirs),
                        .addColumn(other)), isMarked: !kept.isEmpty)
                merge.stepsForVersions.append(
                    .addColumn(other, leavingOut: Set(kept.map(\.theirs))))
                for (own, row) in kept {
                    versions[own, default: Merge.Versions(ourRow: own)].theirRow = row
                }
            case (_, _?, let other?) where isRenamed.theirs && names.ours != names.theirs:
                if isRenamed.ours || ourNewNames.contains(names.theirs) {
                    add(conflict(names.ours, names.theirs, .renameColumn(other)), isMarked: false)
                } else {
                    merge.steps.append(.renameColumn(other))
                }
            default: break
            }
        }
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

    /// The side's rows that have another value in one of its columns than the base, or a value in a new row.
    private func rowsWithEdits(inColumn place: Int, of side: Comparison, progress: WorkProgress)
        throws -> [Int]
    {
        let basePlace = side.columns.pairs.first { $0.new == place }?.old
        return try side.differences.compactMap { row in
            try progress.checkCancellation()
            guard row.kind != .removed, case (let before, let after?) = try side.cells(of: row)
            else { return nil }
            return after.hasSameCell(
                at: place, as: before ?? after, at: before == nil ? nil : basePlace) ? nil : row.new
        }
    }
}
