import RowanCompare
import RowanEdits
import RowanSupport

/// A base that is in conflict itself, as its two versions. A record that they differ in is in no base, so the sides of a
/// merge have to agree on it.
package struct DisputedBase: Sendable {
    /// The first version, without those records.
    let agreed: EditedTable
    private let comparison: Comparison

    init(
        _ first: EditedTable, _ second: EditedTable, equality: CellEquality, progress: WorkProgress
    ) throws {
        comparison = try Comparison(
            old: first, new: second, options: .init(merging: equality, key: []), progress: progress)
        let numbers = comparison.differences.compactMap(\.old).map { first.record(at: $0).number }
            .sorted()
        var edits = first.edits
        edits.apply([.removeRows(RangeSet(numbers.map { $0..<$0 + 1 }))])
        agreed = first.withEdits(edits)
    }

    var isAboutLayout: Bool { comparison.changesLayout }

    /// The rows that a side seems to have added, but that are in one of the versions.
    func rows(in side: Comparison, equality: CellEquality, progress: WorkProgress) throws -> Set<
        Int
    > {
        let key = side.key.compactMap(\.old)
        let versions = [
            (comparison.old.table, key),
            (comparison.new.table, key.compactMap(comparison.columns.newPlace)),
        ]
        let pairings = try versions.map { table, key in
            try Comparison(
                old: table, new: side.new.table, options: .init(merging: equality, key: key),
                progress: progress
            ).pairing
        }
        return Set(side.addedRows.filter { row in pairings.contains { $0.oldRow(of: row) != nil } })
    }
}

extension Comparison {
    var addedRows: [Int] { differences.filter { $0.kind == .added }.compactMap(\.new) }

    /// Whether the columns or the order of the rows differ.
    var changesLayout: Bool { !columnChanges.isEmpty || !pairing.movedOldRows.isEmpty }
}
