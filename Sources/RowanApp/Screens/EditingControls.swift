import Records
import RowKitGtk

/// The window's actions that edit and save, their keys, and which of them apply.
@MainActor
final class EditingControls {
    private struct Action {
        let name: String
        let title: String
        var key: String?
        var applies: (OpenDocument) -> Bool = { _ in true }
        let perform: (DocumentScreen) -> Void
    }

    weak var screen: DocumentScreen? {
        didSet { update() }
    }

    private weak var window: Window?
    private var saveButton: Button?
    private var actions: [Action] = []

    /// Returns the groups that they make in the menu.
    func install(in window: Window, of application: Application) -> [[MenuButton.Entry]] {
        self.window = window
        let button = Button("Save (Ctrl+S)", icon: "document-save-symbolic") { [weak self] in
            self?.screen?.keeping.saver.save()
        }
        saveButton = button
        window.headerBar.addToEnd(button)
        let review = Action(name: "review", title: "_Review Changes", key: "<Control>r") {
            [unowned window] in
            $0.editing.showReview(over: window, in: application)
        }
        return [
            add(Self.saving + [review]),
            add(Self.history) + [
                .submenu("Ro_ws", [add(Self.rows)]), .submenu("_Column", [add(Self.columns)]),
            ],
        ]
    }

    func update() {
        guard let window, !window.isDestroyed else { return }
        saveButton?.isEnabled = screen?.file.history.hasUnsavedChanges == true
        for action in actions {
            window.setAction(
                action.name, isEnabled: screen.map { action.applies($0.file) } ?? false)
        }
    }

    private func add(_ group: [Action]) -> [MenuButton.Entry] {
        actions += group
        return group.map { action in
            window?.addAction(action.name, keys: action.key.map { [$0] } ?? []) { [weak self] in
                guard let screen = self?.screen else { return }
                if action.name != "undo" { screen.editing.cells.finish() }
                action.perform(screen)
            }
            return .action(action.name, title: action.title)
        }
    }

    private static let saving = [
        Action(name: "save", title: "_Save", key: "<Control>s") { $0.keeping.saver.save() },
        Action(name: "save-as", title: "Save _As…", key: "<Control><Shift>s") {
            $0.keeping.saver.saveAs()
        },
    ]

    // They stay enabled, since an edit may be on its way or still being typed.
    private static let history = [
        Action(name: "undo", title: "_Undo", key: "<Control>z", applies: can(.setCells)) {
            $0.editing.undo()
        },
        Action(name: "redo", title: "Re_do", key: "<Control><Shift>z", applies: can(.setCells)) {
            $0.editing.redo()
        },
    ]

    private static let rows = [
        Action(name: "insert-above", title: "Insert _Above", applies: can(.addRows)) {
            $0.editing.rows.insertRow(below: false)
        },
        Action(
            name: "insert-below", title: "Insert _Below", key: "<Alt>Insert", applies: can(.addRows)
        ) { $0.editing.rows.insertRow(below: true) },
        Action(name: "duplicate", title: "D_uplicate", key: "<Control>d", applies: can(.addRows)) {
            $0.editing.rows.duplicateSelection()
        },
        Action(name: "delete-rows", title: "_Delete", applies: can(.addRows)) {
            _ = $0.editing.rows.delete(selection: $0.table.selection)
        },
        Action(
            name: "set-field", title: "_Set Field in Selected Rows…", key: "<Control>e",
            applies: can(.setCells)
        ) { $0.editing.rows.askToSetInSelection() },
    ]

    private static let columns = [
        Action(name: "add-column", title: "_Add…", applies: can(.changeColumns)) {
            $0.editing.columns.add(beside: $0.browser.cursorColumn, offset: 1)
        },
        Action(
            name: "rename-column", title: "Re_name…", applies: can(.nameColumns),
            perform: atCursor { $0.rename($1) }),
        Action(
            name: "column-left", title: "Move _Left", applies: can(.changeColumns),
            perform: atCursor { $0.move($1, by: -1) }),
        Action(
            name: "column-right", title: "Move _Right", applies: can(.changeColumns),
            perform: atCursor { $0.move($1, by: 1) }),
        Action(
            name: "delete-column", title: "_Delete", applies: can(.changeColumns),
            perform: atCursor { $0.delete($1) }),
    ]

    private static func can(_ action: EditAbilities.Action) -> (OpenDocument) -> Bool {
        { $0.abilities.allows(action) }
    }

    private static func atCursor(_ perform: @escaping (ColumnCommands, Int) -> Void) -> (
        DocumentScreen
    ) -> Void {
        { screen in screen.browser.cursorColumn.map { perform(screen.editing.columns, $0) } }
    }
}
