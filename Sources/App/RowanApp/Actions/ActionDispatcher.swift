import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import RowanTables

/// Gives a window its actions and their keys, performs them on the selected tab, and makes menus of them.
@MainActor
final class ActionDispatcher {
    private weak var controller: WindowController?

    func install(in controller: WindowController) {
        self.controller = controller
        for action in WindowAction.all {
            controller.window.addAction(
                action.name, keys: action.keyScope == .window ? action.keys : []
            ) { [weak self] in
                self?.perform(action)
            }
        }
    }

    /// Gives a table the keys that work only in it, while no cell is being edited.
    func addRowKeys(to table: Widget, of session: TableSession) {
        for action in WindowAction.all where action.keyScope == .rows {
            for key in action.keys {
                table.addShortcut(
                    key, when: { [unowned session] in session.cells.draft == nil },
                    { [weak self] in self?.press(action) })
            }
        }
    }

    func update() {
        guard let controller, let tab = controller.model.selected else { return }
        for action in WindowAction.all {
            controller.window.setAction(action.name, isEnabled: action.isAvailable(in: tab))
        }
    }

    func perform(_ action: WindowAction, on column: ColumnID? = nil) {
        guard let target = target(of: action, column: column) else { return }
        // Rows that a preview hides must not be edited unseen.
        if action.ability != nil, controller?.current?.previewTable.isVisible == true {
            target.tab.session?.proposal?.close()
        }
        action.perform(target)
    }

    func show(_ proposal: ProposalModel) { controller?.show(proposal) }

    /// The entries for those of the actions that mean anything here.
    func menu(_ groups: [[WindowAction]], for column: ColumnID? = nil) -> [[RowAction]] {
        groups.map { $0.compactMap { entry(for: $0, column: column) } }
    }

    /// A key that edits is answered even where nothing can be edited, so that the user is told why.
    private func press(_ action: WindowAction) {
        if let target = target(column: nil), action.applies(target.tab) { action.perform(target) }
    }

    private func entry(for action: WindowAction, column: ColumnID?) -> RowAction? {
        guard let target = target(column: column), action.applies(target.tab), action.suits(target)
        else { return nil }
        let title =
            target.tab.session.flatMap(action.currentTitle) ?? action.title.replacing("_", with: "")
        var entry = RowAction(title, key: action.keys.first) { [weak self, weak tab = target.tab] in
            if self?.controller?.model.selected === tab { self?.perform(action, on: column) }
        }
        entry.isChecked = action.isChecked(target)
        entry.obstacle = action.reasonAgainst(target)
        entry.isEnabled = entry.obstacle == nil
        entry.submenu = action.submenu?(target) ?? []
        return action.submenu != nil && entry.submenu.joined().isEmpty ? nil : entry
    }

    private func target(of action: WindowAction, column: ColumnID?) -> WindowAction.Target? {
        target(column: column).flatMap {
            action.isAvailable(in: $0.tab) && action.suits($0) && action.obstacle($0) == nil
                ? $0 : nil
        }
    }

    private func target(column: ColumnID?) -> WindowAction.Target? {
        guard let controller, let tab = controller.model.selected else { return nil }
        return WindowAction.Target(
            window: controller, tab: tab, column: column ?? tab.session?.navigator.currentColumn)
    }
}
