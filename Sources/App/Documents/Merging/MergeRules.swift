import RowanCompare
import RowanExecution
import RowanFormatKit

/// What counts as a change in a merge, which depends on what the formats of its three tables can tell apart.
package struct MergeRules: Sendable {
    /// Between the base and ours.
    let ours: CellEquality
    /// Between the base and theirs.
    let theirs: CellEquality
    let betweenSides: CellEquality
    /// A database's rows have no order of their own.
    let ordersRows: Bool
    /// Whether a table's columns are just the members that its records happen to have, in no order that matters.
    let hasMembers: Bool
    /// Whether their cells are as a file of our format has them, so that each can be stored just so.
    let copiesExactly: Bool

    /// With `hasEdits`, theirs is a table that is being edited. An edit has no notation.
    package init(
        base: TableSource?, ours: TableSource?, theirs: TableSource?, hasEdits: Bool = false
    ) {
        let sources = [base, ours, theirs].compactMap { $0 }
        let tellsStorage =
            !hasEdits && Set(sources.map(\.format.name)).count == 1
            && sources.allSatisfy { $0.stored.capability((any StorageTelling).self) != nil }
        func equality(_ one: TableSource?, _ other: TableSource?) -> CellEquality {
            guard case .text = CellEquality(between: one, and: other) else { return .value }
            if tellsStorage { return .storage }
            guard let source = one ?? other, source.hasNulls else { return .text }
            return source.summary.hasNotations && !hasEdits ? .notation : .kind
        }
        self.ours = equality(base, ours)
        self.theirs = equality(base, theirs)
        betweenSides = equality(ours, theirs)
        ordersRows = !sources.contains { $0.format.saving == .inTransaction }
        hasMembers = sources.contains(where: \.summary.hasNotations)
        copiesExactly = !hasEdits && betweenSides.tellsKinds
    }
}

extension CellEquality {
    /// How a comparison takes the cells of two sources: by text within one format, and by value across two.
    package init(between one: TableSource?, and other: TableSource?) {
        self = Set([one, other].compactMap { $0?.format.name }).count > 1 ? .value : .text
    }
}

extension Comparison.Options {
    /// For a merge, in which no change may be missed.
    init(merging equality: CellEquality, key: [Int]?) {
        self.init(key: key)
        self.equality = equality
        countsAddedColumns = true
        alignsRepeats = true
    }
}
