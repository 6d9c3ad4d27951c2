import RowanSupport
import RowanTables

/// Which edits a document's format can store. Each obstacle is a message for the user.
package struct EditAbilities: Sendable {
    package enum Action: CaseIterable, Sendable {
        case setCells, addRows, moveRows, addColumns, changeColumns, nameColumns
    }

    package private(set) var obstacles: [Action: String] = [:]
    package var lockedColumns: [ColumnID: String]
    /// A column that a database numbers by itself, which a copy of a row must not repeat.
    package let serialColumn: ColumnID?
    /// Whether a null is not the same as an empty text.
    package let hasNulls: Bool
    /// Whether columns that another version of the file has added, removed or renamed can be stored, even though the
    /// user cannot change them at will.
    package var takesColumnsOfOthers: Bool = false
    /// Whether a row that is added at the end goes above the totals there, whose formulas then take it in.
    package var addsRowsAboveTotals: Bool = false
    /// Throws if the format could not store what a table has become. It is for rules that depend on the place of an
    /// edit, and may be slow.
    package var check: @Sendable (EditedTable) throws -> Void = { _ in }

    package init(
        lockedColumns: [ColumnID: String] = [:], serialColumn: ColumnID? = nil,
        hasNulls: Bool = false
    ) {
        self.lockedColumns = lockedColumns
        self.serialColumn = serialColumn
        self.hasNulls = hasNulls
    }

    package static func readOnly(because reason: String) -> EditAbilities {
        EditAbilities().refusing(Action.allCases, because: reason)
    }

    package func refusing(_ actions: [Action], because reason: String) -> EditAbilities {
        var result = self
        for action in actions { result.obstacles[action] = reason }
        return result
    }

    package func allows(_ action: Action) -> Bool { obstacles[action] == nil }

    package func require(_ action: Action) throws {
        if let reason = obstacles[action] { throw DataError.refused(reason) }
    }

    package func requireEditable(column: ColumnID) throws {
        try require(.setCells)
        if let reason = lockedColumns[column] { throw DataError.refused(reason) }
    }
}
