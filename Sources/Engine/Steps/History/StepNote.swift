import RowanEdits
import RowanTables
import Translation

/// What the history knows of one step, besides its edits.
package struct StepNote: Sendable {
    package enum State: Equatable, Sendable {
        case done, off
        /// It no longer fits the table, for this reason.
        case failed(String)
        /// An earlier step has failed.
        case waiting
    }

    /// What it has done.
    package var title: String
    /// Nil for edits that were restored, merged or taken from elsewhere, and for a step that has not run.
    package var step: ScopedStep?
    /// The form that it was read from, if it has been run again.
    package var stored: StoredStep?
    package var state: State = .done
    package var count: StepCount?
    package var findings: [Finding] = []
    /// The column that it has made, if that follows later edits.
    var liveColumn: LiveColumn?

    init(_ command: EditCommand, madeBy step: ScopedStep?) {
        title = command.title
        self.step = step
        count = StepCount(of: command)
    }

    init(_ stored: StoredStep, state: State) {
        title = stored.says ?? stored.step
        self.stored = stored
        self.state = state
    }
}

/// How much a step has done.
package struct StepCount: Codable, Equatable, Sendable, CustomStringConvertible {
    /// The rows that it added, removed or gave.
    package var rows: Int?
    package var cells: Int?

    init(rows: Int) { self.rows = rows }

    /// Nil for a command that is only about columns.
    init?(of command: EditCommand) {
        for edit in command.edits {
            if case .removeRows(let numbers) = edit { rows = max(rows ?? 0, numbers.numberCount) }
            if case .insertRows(let placements) = edit {
                rows = (rows ?? 0) + placements.reduce(0) { $0 + $1.numbers.count }
            }
        }
        guard rows == nil else { return }
        cells = command.cellCount
        if cells == 0, !command.isEmpty { return nil }
    }

    package var number: Int { rows ?? cells ?? 0 }
    package var description: String {
        number == 0 ? tr("no change") : number.counting(rows == nil ? .cells : .rows)
    }
}
