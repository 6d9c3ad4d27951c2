extension ScreenAction {
    static let saving = [
        ScreenAction(name: "save", title: "_Save", key: "<Control>s") { $0.keeping.saver.save() },
        ScreenAction(name: "save-as", title: "Save _As…", key: "<Control><Shift>s") {
            $0.keeping.saver.saveAs()
        },
    ]

    // They stay enabled, since an edit may be on its way or still being typed.
    static let history = [
        ScreenAction(
            name: "undo", title: "_Undo", key: "<Control>z", applies: can(.setCells),
            endsTyping: false
        ) {
            $0.editing.undo()
        },
        ScreenAction(
            name: "redo", title: "Re_do", key: "<Control><Shift>z", applies: can(.setCells)
        ) {
            $0.editing.redo()
        },
    ]

    static let rows = [
        ScreenAction(name: "insert-above", title: "Insert _Above", applies: can(.addRows)) {
            $0.editing.rows.insertRow(below: false)
        },
        ScreenAction(
            name: "insert-below", title: "Insert _Below", key: "<Alt>Insert", applies: can(.addRows)
        ) { $0.editing.rows.insertRow(below: true) },
        ScreenAction(
            name: "duplicate", title: "D_uplicate", key: "<Control>d", applies: can(.addRows)
        ) {
            $0.editing.rows.duplicateSelection()
        },
        ScreenAction(name: "delete-rows", title: "_Delete", applies: can(.addRows)) {
            _ = $0.editing.rows.delete(selection: $0.table.selection)
        },
        ScreenAction(
            name: "set-field", title: "_Set Field in Selected Rows…", key: "<Control>e",
            applies: can(.setCells)
        ) { $0.editing.rows.askToSetInSelection() },
    ]

    static let columns = [
        ScreenAction(name: "add-column", title: "_Add…", applies: can(.changeColumns)) {
            $0.editing.columns.add(beside: $0.browser.cursorColumn, offset: 1)
        },
        ScreenAction(
            name: "rename-column", title: "Re_name…", applies: can(.nameColumns),
            perform: atCursor { $0.rename($1) }),
        ScreenAction(
            name: "column-left", title: "Move _Left", applies: can(.changeColumns),
            perform: atCursor { $0.move($1, by: -1) }),
        ScreenAction(
            name: "column-right", title: "Move _Right", applies: can(.changeColumns),
            perform: atCursor { $0.move($1, by: 1) }),
        ScreenAction(
            name: "delete-column", title: "_Delete", applies: can(.changeColumns),
            perform: atCursor { $0.delete($1) }),
    ]

    private static func atCursor(_ perform: @escaping (ColumnCommands, Int) -> Void) -> (
        DocumentScreen
    ) -> Void {
        { screen in screen.browser.cursorColumn.map { perform(screen.editing.columns, $0) } }
    }
}
