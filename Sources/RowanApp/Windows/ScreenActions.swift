import Records
import RowKitGtk
import Translation

/// Something that the menu or a key does to the document on show.
@MainActor
struct ScreenAction {
    let name: String
    let title: String
    var key: String?
    var applies: (OpenDocument) -> Bool = { _ in true }
    /// Whether what is being typed into a cell is kept first.
    var endsTyping = true
    let perform: (DocumentScreen) -> Void
}

/// Gives a window the actions on its document, and enables those that apply.
@MainActor
final class ScreenActions {
    weak var screen: DocumentScreen? {
        didSet { update() }
    }

    /// Whether a screen is about to come, so that the buttons stay.
    var isWaiting = false

    private weak var window: Window?
    private var saveButton: Button?
    private var findButton: Button?
    private var actions: [ScreenAction] = []

    /// Returns the groups that they make in the menu.
    func install(in window: Window, of application: Application) -> (
        saving: [MenuButton.Entry], editing: [MenuButton.Entry]
    ) {
        self.window = window
        saveButton = Button(tr("Save (Ctrl+S)"), icon: "document-save-symbolic") { [weak self] in
            self?.screen?.keeping.saver.save()
        }
        findButton = Button(tr("Find (Ctrl+F)"), icon: "edit-find-symbolic") { [weak self] in
            guard let querying = self?.screen?.querying else { return }
            if querying.searchBar.isVisible {
                querying.searchBar.close()
            } else {
                querying.openSearch()
            }
        }
        for case let button? in [saveButton, findButton] { window.headerBar.addToEnd(button) }
        let review = ScreenAction(name: "review", title: tr("_Review Changes"), key: "<Control>r") {
            [unowned window] in
            $0.editing.showReview(over: window, in: application)
        }
        let submenus: [MenuButton.Entry] = [
            .submenu(tr("_Find and Sort"), [add(ScreenAction.finding), add(ScreenAction.sorting)]),
            .submenu(tr("Ro_ws"), [add(ScreenAction.rows)]),
            .submenu(tr("_Column"), [add(ScreenAction.layout), add(ScreenAction.columns)]),
        ]
        return (
            add(ScreenAction.saving + [review] + ScreenAction.exporting),
            add(ScreenAction.history) + submenus
        )
    }

    func update() {
        guard let window, !window.isDestroyed else { return }
        saveButton?.isEnabled = screen?.file.history.hasUnsavedChanges == true
        for button in [saveButton, findButton] { button?.isVisible = screen != nil || isWaiting }
        for action in actions {
            window.setAction(
                action.name, isEnabled: screen.map { action.applies($0.file) } ?? false)
        }
    }

    private func add(_ group: [ScreenAction]) -> [MenuButton.Entry] {
        actions += group
        return group.map { action in
            window?.addAction(action.name, keys: action.key.map { [$0] } ?? []) { [weak self] in
                guard let screen = self?.screen else { return }
                if action.endsTyping { screen.editing.cells.finish() }
                action.perform(screen)
            }
            return .action(action.name, title: action.title)
        }
    }
}

extension ScreenAction {
    static func can(_ action: EditAbilities.Action) -> (OpenDocument) -> Bool {
        { $0.abilities.allows(action) }
    }
}
