import RowKitGtk
import RowanModel
import Translation

/// Gives a window its actions, with their keys, their menu and their buttons, and enables those that apply.
@MainActor
final class MainMenu {
    private weak var controller: WindowController?
    private var actions: [WindowAction] = []

    init(for controller: WindowController) {
        self.controller = controller
        let window = controller.window
        let open = Button(tr("Open…")) { [weak self] in self?.perform(.open) }
        open.setTooltip(tr("Open a File (Ctrl+O)"))
        window.headerBar.addToStart(open)

        let submenus: [MenuButton.Entry] = [
            .submenu(tr("_Find and Sort"), [WindowAction.finding, WindowAction.sorting].map(add)),
            .submenu(tr("Ro_ws"), [add(WindowAction.rows)]),
            .submenu(tr("_Column"), [WindowAction.layout, WindowAction.columns].map(add)),
            .submenu(
                tr("_View"),
                [WindowAction.modes, WindowAction.records, WindowAction.zooming, [.resetView]].map(
                    add)),
        ]
        let groups = [
            add(WindowAction.opening), add(WindowAction.saving),
            add(WindowAction.history) + submenus,
            add(WindowAction.help), add(WindowAction.closing),
        ]
        _ = add(WindowAction.switchingTables)
        let menu = MenuButton(tr("Main Menu (F10)"), icon: "open-menu-symbolic", groups: groups)
        window.headerBar.addToEnd(menu)
        window.addAction("menu", keys: ["F10"], menu.open)
        window.headerBar.addShortcut("<Control>c") { [weak controller] in
            controller?.screen?.copySelection()
        }
        controller.controls.install(in: window.headerBar) { [weak self] in self?.perform($0) }
    }

    func update() {
        guard let controller else { return }
        for action in actions {
            controller.window.setAction(action.name, isEnabled: action.applies(controller.model))
        }
    }

    private func perform(_ action: WindowAction) {
        guard let controller else { return }
        if action.applies(controller.model) { action.perform(controller) }
        // A toggle button that was down already has just come up.
        if !controller.window.isDestroyed { controller.controls.update() }
    }

    private func add(_ group: [WindowAction]) -> [MenuButton.Entry] {
        actions += group
        return group.map { action in
            controller?.window.addAction(action.name, keys: action.keys) { [weak self] in
                self?.perform(action)
            }
            return .action(action.name, title: action.title)
        }
    }
}
