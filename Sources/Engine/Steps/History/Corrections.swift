import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// Makes edits by hand again, each in the row that has its key.
///
/// A correction whose row is gone is passed over. One whose row holds something else than it did is refused, since nobody knows
/// whether it is still right.
package struct Corrections: Step {
    /// By the names of their columns. Nil is a null.
    package typealias Cells = [String: String?]

    /// One of: new values for a row, its deletion, a place after a row, a row that is moved to the last such place, or a new row there.
    package struct Change: Codable, Equatable, Sendable {
        /// The cells that tell the row from the others. For a place, nil is the top of the table.
        package var row: Cells?
        package var was: Cells?
        package var now: Cells?
        package var delete: Bool?
        package var isFollowedBy: Bool?
        package var move: Bool?
        /// Where several rows were the same in all that, which of them it was, from 1, and how many there were.
        package var copy: [Int]?

        private enum CodingKeys: String, CodingKey {
            case row, was, now, delete, move, copy
            case isFollowedBy = "after"
        }

        package var wording: String {
            let key = row?.wording ?? ""
            if delete == true { return tr("Delete the row with %s", key) }
            if move == true { return tr("Move the row with %s", key) }
            if isFollowedBy == true {
                return row == nil ? tr("At the top") : tr("After the row with %s", key)
            }
            return row == nil
                ? tr("Add a row with %s", now?.wording ?? "")
                : tr("Set %s in the row with %s", now?.wording ?? "", key)
        }
    }

    /// The records that have a change's key.
    struct Candidates {
        /// Those that hold its old values, in the table's order.
        var fitting: [Int] = []
        var isAlreadyMade = false
        /// The cells of one that holds neither the old values nor the new.
        var other: Cells?
    }

    package static let name: String = "correct"
    package var changes: [Change]

    package init(_ changes: [Change]) { self.changes = changes }

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? { tr("Correct by hand") }

    package func namedColumns(in table: any Table) -> [ColumnID] {
        Set(changes.flatMap { [$0.row, $0.was, $0.now].compactMap { $0 }.flatMap(\.keys) })
            .compactMap { try? table.column(named: $0) }
    }

    package func respelled(by respell: (String, String) -> String) -> Corrections {
        func respelled(_ cells: Cells?) -> Cells? {
            cells.map {
                Cells(
                    uniqueKeysWithValues: $0.map { name, text in
                        (name, text.map { respell($0, name) })
                    })
            }
        }
        return Corrections(
            changes.map { old in
                var change = old
                change.row = respelled(old.row)
                change.was = respelled(old.was)
                change.now = respelled(old.now)
                return change
            })
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = try context.countedTable()
        var values: [ColumnID: [Int: Field]] = [:]
        var removed: [Range<Int>] = []
        var placed: [(anchor: Int?, numbers: [Int])] = []
        var gone = [Change]()
        var madeCount = 0
        var alreadyCount = 0
        var isPlaceThere = false
        var blanks = RecordID.blanks(changes.count, generation: table.edits.nextGeneration)
        for (change, candidates) in zip(
            changes, try candidates(in: table, progress: context.progress))
        {
            var number = try change.row == nil ? nil : record(for: change, among: candidates)
            if change.isFollowedBy == true {
                isPlaceThere = change.row == nil || number != nil
                if isPlaceThere { placed.append((number, [])) }
                continue
            }
            if change.row == nil || change.move == true {
                number = !isPlaceThere ? nil : change.row == nil ? blanks.removeFirst() : number
                if let number { placed[placed.count - 1].numbers.append(number) }
            }
            guard let number else {
                if candidates.isAlreadyMade { alreadyCount += 1 } else { gone.append(change) }
                continue
            }
            madeCount += 1
            if change.delete == true { removed.append(number..<number + 1) }
            for (name, text) in change.now ?? [:] {
                values[try table.column(named: name), default: [:]][number] =
                    text.map { Field($0) } ?? (table.abilities.hasNulls ? .null : Field(""))
            }
        }
        try values.keys.forEach(table.abilities.requireEditable)
        let edits =
            try arrangement(of: table, removing: RangeSet(removed), placing: placed)
            + values.map { column, fields in
                Edit.set(
                    column: column,
                    fields.sorted { $0.key < $1.key }.map {
                        ValueRun(RecordID(number: $0.key), $0.value)
                    })
            }
        var proposal = Proposal(
            trn("Made %s correction", "Made %s corrections", count: madeCount, madeCount.grouped),
            edits)
        proposal.count = madeCount
        if let first = gone.first {
            let message = trn(
                "%s correction is passed over, since its row is gone: %s",
                "%s corrections are passed over, since their rows are gone, such as: %s",
                count: gone.count, gone.count.grouped, first.wording)
            proposal.findings.append(Finding(.unmatched, message, count: gone.count))
        }
        if alreadyCount > 0 {
            proposal.findings.append(
                Finding(
                    .note,
                    trn(
                        "%s row is right already", "%s rows are right already", count: alreadyCount,
                        alreadyCount.grouped), count: alreadyCount))
        }
        return proposal
    }

    /// Nil if its row is gone, or has the new values already.
    private func record(for change: Change, among candidates: Candidates) throws -> Int? {
        let key = change.row?.wording ?? ""
        guard !candidates.fitting.isEmpty else {
            guard !candidates.isAlreadyMade, let other = candidates.other else { return nil }
            let expected = (change.was ?? [:]).filter { other[$0.key] != nil }
            throw DataError.refused(
                tr(
                    "The row with %s has %s, but was corrected by hand when it had %s", key,
                    other.wording, expected.wording))
        }
        let copy = change.copy ?? [1, 1]
        guard copy.count == 2, copy[1] == candidates.fitting.count,
            (1...candidates.fitting.count).contains(copy[0])
        else {
            guard !candidates.isAlreadyMade else { return nil }
            throw DataError.refused(
                tr(
                    "It is not clear which row was corrected by hand, since the table now has %s with %s",
                    candidates.fitting.count.counting(.rows), key))
        }
        return candidates.fitting[copy[0] - 1]
    }

    private func arrangement(
        of table: EditedTable, removing removed: RangeSet<Int>,
        placing placed: [(anchor: Int?, numbers: [Int])]
    ) throws -> [Edit] {
        let numbers = placed.flatMap(\.numbers)
        guard !removed.isEmpty || !numbers.isEmpty else { return [] }
        try table.abilities.require(.addRows)
        let taken = removed.union(RangeSet(numbers.map { $0..<$0 + 1 }))
        guard taken.numberCount == removed.numberCount + numbers.count else {
            throw DataError.damaged(tr("Two corrections move or delete the same row"))
        }
        var rest = table.order
        _ = rest.remove(taken)
        let places = placed.map { anchor, numbers in
            (
                position: anchor.map {
                    rest.position(of: $0).map { $0 + 1 }
                        ?? rest.count(stored: table.stored.rowCount)
                } ?? 0, numbers: numbers
            )
        }
        let placements = places.sorted { $0.position < $1.position }.flatMap { place in
            place.numbers.map { (place.position, $0) }
        }.enumerated().map {
            IdentityOrder.Placement(position: $1.0 + $0, numbers: $1.1..<$1.1 + 1)
        }
        return [.removeRows(taken), .insertRows(placements)]
    }
}

extension Corrections.Cells {
    fileprivate var wording: String {
        let shown = sorted { $0.key < $1.key }.prefix(4).map {
            "\($0.key.excerpt) \($0.value.map { "“\($0.excerpt)”" } ?? "NULL")"
        }
        return shown.isEmpty
            ? tr("no values") : shown.joined(separator: ", ") + (count > 4 ? ", …" : "")
    }
}
