import RowanCompare
import Translation

extension MergePlanner {
    /// How many rows or columns stand for an order in a conflict.
    private static let listedCount = 6

    mutating func planRowOrder() throws {
        guard rules.ordersRows else { return }
        guard !theirs.pairing.movedOldRows.isEmpty else { return try keepPlacesOfRekeyedRows() }
        let rekeyed = try Successors(in: ours, counter: sides.counter).all()
        for (base, own) in rekeyed {
            theirs.pairing.newRow(of: base).map { merge.transfer.standIns[$0] = own }
        }
        let items = (0..<theirs.old.table.rowCount).compactMap { base in
            (ours.pairing.newRow(of: base) ?? rekeyed[base]).flatMap { own in
                theirs.pairing.newRow(of: base).map { (own, $0) }
            }
        }
        let table = ours.new.table
        let places = sides.key.isEmpty ? [0] : sides.key.map(\.ours)
        for reordering in Reordering.all(among: items) {
            let rows = reordering.positions
            try plan(
                reordering, as: canMove ? .reorderRows(reordering) : nil,
                place: tr(
                    "The order of rows %s to %s", (rows.lowerBound + 1).grouped,
                    rows.upperBound.grouped)
            ) { row in
                let batch = try table.batch(containing: row, cellLimit: 100)
                return places.map { batch.text(row: row, column: $0) }.joined(separator: " ")
            }
        }
    }

    mutating func planColumnOrder() throws {
        guard rules.ordersRows, !rules.hasMembers else { return }
        let items = theirs.old.table.columns.indices.compactMap { base in
            ours.columns.newPlace(of: base).flatMap { own in
                theirs.columns.newPlace(of: base).map { (own, $0) }
            }
        }
        let table = ours.new.table
        let isPossible = canMove && merge.transfer.target.abilities.allows(.changeColumns)
        for reordering in Reordering.all(among: items) {
            try plan(
                reordering, as: isPossible ? .reorderColumns(reordering) : nil,
                place: tr("The order of columns")
            ) {
                Comparison.name(at: $0, in: table)
            }
        }
    }

    /// A row that they have given another key is deleted and added, and has to come back where we have moved it.
    private mutating func keepPlacesOfRekeyedRows() throws {
        guard !ours.pairing.movedOldRows.isEmpty else { return }
        let successors = try Successors(in: theirs, counter: sides.counter)
        for (base, other) in try successors.all() where successors.inPlace[base] == other {
            merge.transfer.standIns[other] = ours.pairing.newRow(of: base)
        }
    }

    private var canMove: Bool { merge.transfer.target.abilities.allows(.moveRows) }

    /// With no action, our format cannot store the order, and that is a conflict too.
    private mutating func plan(
        _ reordering: Reordering, as action: Transfer.Action?, place: String,
        name: (Int) throws -> String
    ) throws {
        if let action, !reordering.isConflict { return merge.actions.append(action) }
        func list(_ positions: [Int]) throws -> String {
            try
                (positions.prefix(Self.listedCount).map(name)
                + (positions.count > Self.listedCount ? ["…"] : []))
                .joined(separator: ", ")
        }
        merge.addUnmarked(
            Merge.Conflict(
                place: place, base: try list(reordering.shared.base),
                ours: try list(reordering.shared.ours),
                theirs: try list(reordering.shared.theirs), actions: action.map { [$0] }))
    }
}
