import RowKit
import RowanEdits
import RowanModel
import RowanTables

/// A command of the window. Its keys, menu entries, buttons and its line in the command search all come from here.
@MainActor
struct WindowAction {
    /// What a command acts on.
    @MainActor
    struct Target {
        let window: WindowController
        let tab: TabModel
        /// The column whose menu was opened, or else the cursor's.
        let column: ColumnID?
    }

    enum KeyScope {
        case window
        /// Only the rows, because a text field has its own use for the keys.
        case rows
        /// The table view answers the keys itself, and menus only show them.
        case tableView
    }

    let name: String
    /// An underscore marks the letter that chooses it in the main menu.
    let title: String
    var keys: [String] = []
    var keyScope = KeyScope.window
    /// What the table's format must allow.
    var ability: EditAbilities.Action?
    /// Whether it means anything for what the tab shows.
    var applies: (TabModel) -> Bool = { _ in true }
    /// Whether it suits the column. Menus leave out what does not.
    var suits: (Target) -> Bool = { _ in true }
    /// Why it cannot be used now, though it suits. Menus show it dimmed, with this reason.
    var obstacle: (Target) -> String? = { _ in nil }
    var isChecked: (Target) -> Bool? = { _ in nil }
    /// The entries that a menu shows under it, in place of performing it.
    var submenu: ((Target) -> [[RowAction]])?
    /// A title that says what is selected.
    var currentTitle: (TableSession) -> String? = { _ in nil }
    let perform: (Target) -> Void

    /// An action on the table that is shown. What is being typed into a cell is kept first, if it `endsTyping`.
    static func onScreen(
        _ name: String, _ title: String, key: String? = nil,
        needs ability: EditAbilities.Action? = nil,
        endsTyping: Bool = true, perform: @escaping (DocumentScreen) -> Void
    ) -> WindowAction {
        var action = WindowAction(name: name, title: title, keys: key.map { [$0] } ?? []) {
            target in
            guard let screen = target.window.screen else { return }
            if endsTyping { screen.session.cells.finish() }
            perform(screen)
        }
        action.ability = ability
        action.applies = { $0.takesCommands() }
        return action
    }

    /// An action on one column.
    static func onColumn(
        _ name: String, _ title: String, key: String? = nil,
        needs ability: EditAbilities.Action? = nil,
        perform: @escaping (DocumentScreen, ColumnID) -> Void
    ) -> WindowAction {
        var action = WindowAction(name: name, title: title, keys: key.map { [$0] } ?? []) {
            target in
            guard let screen = target.window.screen, let column = target.column else { return }
            screen.session.cells.finish()
            perform(screen, column)
        }
        action.ability = ability
        action.applies = { $0.takesCommands() }
        action.suits = { $0.column != nil }
        return action
    }

    /// An entry that only leads to others.
    static func submenu(_ title: String, _ groups: [[WindowAction]]) -> WindowAction {
        WindowAction(
            name: "", title: title, submenu: { $0.window.dispatcher.menu(groups, for: $0.column) },
            perform: { _ in })
    }

    /// What stands in its way: the table's format, or a reason of its own.
    func reasonAgainst(_ target: Target) -> String? {
        ability.flatMap { target.tab.session?.openTable.abilities.obstacles[$0] }.map { $0 + "." }
            ?? obstacle(target)
    }

    func refused(because reason: String, unless holds: @escaping (Target) -> Bool) -> WindowAction {
        var action = self
        action.obstacle = { holds($0) ? nil : reason }
        return action
    }

    func isAvailable(in tab: TabModel) -> Bool {
        applies(tab) && (ability == nil || tab.takesCommands(needing: ability))
    }

    func inRows() -> WindowAction { withKeys(in: .rows) }

    func withKeys(in scope: KeyScope) -> WindowAction {
        var action = self
        action.keyScope = scope
        return action
    }

    func only(when holds: @escaping (TableSession) -> Bool) -> WindowAction {
        var action = self
        action.applies = { applies($0) && $0.session.map(holds) == true }
        return action
    }

    func only(in modes: ViewMode...) -> WindowAction { only { modes.contains($0.mode) } }

    func only(for holds: @escaping @MainActor (TableSession, ColumnID) -> Bool) -> WindowAction {
        var action = self
        action.suits = { $0.test(holds) }
        return action
    }

    func checked(when holds: @escaping (TableSession) -> Bool) -> WindowAction {
        var action = self
        action.isChecked = { $0.tab.session.map(holds) }
        return action
    }

    func checked(for holds: @escaping @MainActor (TableSession, ColumnID) -> Bool) -> WindowAction {
        var action = self
        action.isChecked = { $0.test(holds) }
        return action
    }

    func retitled(_ title: @escaping (TableSession) -> String) -> WindowAction {
        var action = self
        action.currentTitle = title
        return action
    }
}

extension WindowAction.Target {
    fileprivate func test(_ holds: @MainActor (TableSession, ColumnID) -> Bool) -> Bool {
        guard let session = tab.session, let column else { return false }
        return holds(session, column)
    }
}
