import Translation

extension ScreenAction {
    static let saving = [
        ScreenAction(name: "save", title: tr("_Save"), key: "<Control>s") {
            $0.keeping.saver.save()
        },
        ScreenAction(name: "save-as", title: tr("Save _As…"), key: "<Control><Shift>s") {
            $0.keeping.saver.saveAs()
        },
    ]

    // They stay enabled, since an edit may be on its way or still being typed.
    static let history = [
        ScreenAction(
            name: "undo", title: tr("_Undo"), key: "<Control>z", applies: can(.setCells),
            endsTyping: false
        ) {
            $0.editing.undo()
        },
        ScreenAction(
            name: "redo", title: tr("Re_do"), key: "<Control><Shift>z", applies: can(.setCells)
        ) {
            $0.editing.redo()
        },
    ]

    static let rows = [
        ScreenAction(name: "insert-above", title: tr("Insert _Above"), applies: can(.addRows)) {
            $0.editing.rows.insertRow(below: false)
        },
        ScreenAction(
            name: "insert-below", title: tr("Insert _Below"), key: "<Alt>Insert",
            applies: can(.addRows)
        ) { $0.editing.rows.insertRow(below: true) },
        ScreenAction(
            name: "duplicate", title: tr("D_uplicate"), key: "<Control>d", applies: can(.addRows)
        ) {
            $0.editing.rows.duplicateSelection()
        },
        ScreenAction(name: "delete-rows", title: tr("_Delete"), applies: can(.addRows)) {
            _ = $0.editing.rows.delete(selection: $0.table.selection)
        },
        ScreenAction(
            name: "set-field", title: tr("_Set Field in Selected Rows…"), key: "<Control>e",
            applies: can(.setCells)
        ) { $0.editing.rows.askToSetInSelection() },
    ]

    static let columns = [
        ScreenAction(name: "add-column", title: tr("_Add…"), applies: can(.changeColumns)) {
            $0.editing.columns.add(beside: $0.browser.cursorColumn, offset: 1)
        },
        ScreenAction(
            name: "rename-column", title: tr("R_ename…"), applies: can(.nameColumns),
            perform: onColumn { $0.editing.columns.rename($1) }),
        ScreenAction(
            name: "column-left", title: tr("_Move Left in the File"), applies: can(.changeColumns),
            perform: onColumn { $0.editing.columns.move($1, by: -1) }),
        ScreenAction(
            name: "column-right", title: tr("Move Right in the _File"),
            applies: can(.changeColumns),
            perform: onColumn { $0.editing.columns.move($1, by: 1) }),
        ScreenAction(
            name: "delete-column", title: tr("_Delete"), applies: can(.changeColumns),
            perform: onColumn { $0.editing.columns.delete($1) }),
    ]
}
