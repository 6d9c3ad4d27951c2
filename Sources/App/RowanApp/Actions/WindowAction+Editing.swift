import RowanModel
import Translation

extension WindowAction {
    /// They stay enabled with nothing to undo, since an edit may be on its way or still being typed.
    static let history = [
        onScreen("undo", tr("_Undo"), key: "<Control>z", needs: .setCells, endsTyping: false) {
            $0.session.undo()
        },
        onScreen("redo", tr("Re_do"), key: "<Control><Shift>z", needs: .setCells) {
            $0.session.redo()
        },
    ]

    static let rows = [
        onScreen("insert-above", tr("Insert _Above"), needs: .addRows) {
            $0.session.rowCommands.insertRow(below: false)
        },
        onScreen("insert-below", tr("Insert _Below"), key: "<Alt>Insert", needs: .addRows) {
            $0.session.rowCommands.insertRow(below: true)
        },
        onScreen("duplicate", tr("D_uplicate"), key: "<Control>d", needs: .addRows) {
            $0.session.rowCommands.duplicateSelection()
        },
        onScreen("delete-rows", tr("_Delete"), needs: .addRows) {
            $0.session.rowCommands.deleteSelection()
        },
        onScreen(
            "set-field", tr("_Set Field in Selected Rows…"), key: "<Control>e", needs: .setCells
        ) {
            $0.session.rowCommands.askToSetInSelection()
        },
    ]

    static let columns = [
        onScreen("add-column", tr("_Add…"), needs: .changeColumns) {
            $0.session.columnCommands.add(beside: $0.session.cursorColumn, after: true)
        },
        onColumn("rename-column", tr("R_ename…"), needs: .nameColumns) {
            $0.columnCommands.rename($1)
        },
        onColumn("column-left", tr("_Move Left in the File"), needs: .changeColumns) {
            $0.columnCommands.move($1, by: -1)
        },
        onColumn("column-right", tr("Move Right in the _File"), needs: .changeColumns) {
            $0.columnCommands.move($1, by: 1)
        },
        onColumn("delete-column", tr("_Delete"), needs: .changeColumns) {
            $0.columnCommands.delete($1)
        },
    ]
}
