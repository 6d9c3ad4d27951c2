import RowanModel
import TableCore
import TableEditing

/// Something that a menu entry, a key or a button does.
@MainActor
struct WindowAction {
    let name: String
    let title: String
    var keys: [String] = []
    var applies: (WindowModel) -> Bool = { _ in true }
    let perform: (WindowController) -> Void

    /// An action on the table that is shown. What is being typed into a cell is kept first, if it `endsTyping`.
    static func onScreen(
        _ name: String, _ title: String, key: String? = nil,
        needs ability: EditAbilities.Action? = nil,
        endsTyping: Bool = true, perform: @escaping (DocumentScreen) -> Void
    ) -> WindowAction {
        WindowAction(name: name, title: title, keys: key.map { [$0] } ?? []) { model in
            guard let session = model.session, !model.isWaiting else { return false }
            return ability.map(session.openTable.abilities.allows) ?? true
        } perform: { controller in
            guard let screen = controller.screen else { return }
            if endsTyping { screen.session.cells.finish() }
            perform(screen)
        }
    }

    /// An action on the column that the cursor is in.
    static func onColumn(
        _ name: String, _ title: String, key: String? = nil,
        needs ability: EditAbilities.Action? = nil,
        perform: @escaping (TableSession, ColumnID) -> Void
    ) -> WindowAction {
        onScreen(name, title, key: key, needs: ability) { screen in
            screen.session.cursorColumn.map { perform(screen.session, $0) }
        }
    }
}
