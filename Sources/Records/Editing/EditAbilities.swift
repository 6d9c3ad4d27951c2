/// Which edits a document's format can store. Each obstacle is a message for the user.
package struct EditAbilities: Sendable {
    package enum Action: CaseIterable, Sendable {
        case setCells, addRows, moveRows, changeColumns, nameColumns
    }

    var obstacles: [Action: String] = [:]
    var lockedColumns: [Int: String] = [:]
    /// A column that a database numbers by itself, which a copy of a row must not repeat.
    var serialColumn: Int?
    /// Whether a null is not the same as an empty text.
    package internal(set) var hasNulls: Bool = false
    package internal(set) var canSaveElsewhere: Bool = true

    package static func readOnly(because reason: String) -> EditAbilities {
        EditAbilities().refusing(Action.allCases, because: reason)
    }

    func refusing(_ actions: [Action], because reason: String) -> EditAbilities {
        var result = self
        for action in actions { result.obstacles[action] = reason }
        return result
    }

    package func allows(_ action: Action) -> Bool { obstacles[action] == nil }

    package func require(_ action: Action) throws {
        if let reason = obstacles[action] { throw RecordsError.refused(reason) }
    }

    package func requireEditable(column number: Int) throws {
        try require(.setCells)
        if let reason = lockedColumns[number] { throw RecordsError.refused(reason) }
    }
}
