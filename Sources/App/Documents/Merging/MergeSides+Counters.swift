import RowanCompare
import RowanSupport

extension MergeSides {
    /// Whether a row of the base may be another record than the one that a side has paired it with.
    func isDoubtful(_ base: Int) -> Bool {
        doubtful.ours.contains(base) || doubtful.theirs.contains(base)
    }

    /// How the result is numbered. Nil unless both sides number all their rows, and only one has changed the way.
    func numbering(progress: WorkProgress) throws -> Transfer.Numbering? {
        guard let counter, let ourPlace = ours.columns.newPlace(of: counter),
            let theirPlace = theirs.columns.newPlace(of: counter),
            let own = try RowCounter(at: ourPlace, of: ours.new.table, progress: progress),
            let other = try RowCounter(at: theirPlace, of: theirs.new.table, progress: progress)
        else { return nil }
        let base = try RowCounter(at: counter, of: ours.old.table, progress: progress)
        let all = [own, other] + (base.map { [$0] } ?? [])
        let ways = all.map { $0.stepping(like: all) }
        guard Set(ways).count < ways.count else { return nil }
        return Transfer.Numbering(
            place: ourPlace, before: own,
            after: ways[1] == ways.last && base != nil ? ways[0] : ways[1])
    }

    /// A column beside the key that numbers all the rows of both sides, and in which a record has got another number.
    /// Without that, 1, 2, 3 may well be data.
    func renumberedColumn(progress: WorkProgress) throws -> Int? {
        let changes = [ours, theirs].map { $0.differences.filter { $0.kind == .changed } }
        guard !key.isEmpty, !changes.allSatisfy(\.isEmpty) else { return nil }
        return try ours.compared.compactMap(\.old).first { base in
            let sides = [ours, theirs]
            for side in sides {
                guard let place = side.columns.newPlace(of: base), side.new.table.rowCount > 1,
                    try RowCounter(at: place, of: side.new.table, progress: progress) != nil
                else { return false }
            }
            return try zip(sides, changes).contains { side, rows in
                guard let pair = side.compared.first(where: { $0.old == base }) else {
                    return false
                }
                return try rows.contains { row in
                    guard row.old != row.new,
                        case (let before?, let after?) = try side.cells(of: row)
                    else { return false }
                    return !side.isSame(pair, in: before, and: after)
                }
            }
        }
    }
}
