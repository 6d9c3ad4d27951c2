import RowanModel
import Translation

extension WindowAction {
    /// It stays enabled with nothing to undo, since an edit may be on its way or still being typed.
    static let undo = onScreen(
        "undo", tr("Undo"), key: "<Control>z", needs: .setCells, endsTyping: false
    ) { $0.session.editor.undo() }
    static let redo = onScreen("redo", tr("Redo"), key: "<Control><Shift>z", needs: .setCells) {
        $0.session.editor.redo()
    }

    static let copy = onScreen("copy", tr("Copy"), key: "<Control>c") {
        $0.session.cellCommands.copy()
    }
    .inRows().retitled { tr("Copy %s", $0.wording.selectionTitle) }

    static let clipboard = [
        onScreen("cut", tr("Cut"), key: "<Control>x", needs: .setCells) {
            $0.session.cellCommands.cut()
        }
        .inRows().only(in: .table).retitled { tr("Cut %s", $0.wording.selectionTitle) },
        copy,
        onScreen("copy-with-headers", tr("Copy with Headers"), key: "<Control><Shift>c") {
            $0.session.cellCommands.copy(withHeader: true)
        },
        onScreen("paste", tr("Paste"), key: "<Control>v", needs: .setCells) {
            $0.session.cellCommands.paste()
        }.inRows(),
    ]

    static let cells = [
        onScreen("edit-cell", tr("Edit Cell"), key: "F2", needs: .setCells) {
            $0.session.cells.editAtCursor()
        }
        .inRows().retitled { $0.mode == .table ? tr("Edit Cell") : tr("Edit Record") },
        onScreen("fill-down", tr("Fill Down"), key: "<Control>d", needs: .setCells) {
            $0.session.cellCommands.fillDown()
        }
        .only(in: .table),
        onScreen("fill", tr("Fill Cells With…"), key: "<Control>e", needs: .setCells) {
            $0.session.cellCommands.askToFill()
        },
        onScreen("clear", tr("Clear Cells"), key: "BackSpace", needs: .setCells) {
            $0.session.cellCommands.clear()
        }
        .inRows().only(in: .table).retitled { tr("Clear %s", $0.wording.selectionTitle) },
        onScreen("set-null", tr("Set Cells to NULL"), needs: .setCells) {
            $0.session.cellCommands.setToNull()
        }
        .only { $0.mode == .table && $0.openTable.abilities.hasNulls },
    ]

    static let addRow = onScreen(
        "add-row", tr("Add Row at the End"), key: "<Control><Shift>Insert", needs: .addRows
    ) {
        $0.session.rowCommands.appendRow()
    }

    static let rows = [
        onScreen("insert-above", tr("Insert Row Above"), key: "Insert", needs: .addRows) {
            $0.session.rowCommands.insertRow(below: false)
        }.inRows(),
        onScreen("insert-below", tr("Insert Row Below"), key: "<Alt>Insert", needs: .addRows) {
            $0.session.rowCommands.insertRow(below: true)
        },
        onScreen("duplicate", tr("Duplicate Rows"), key: "<Control><Shift>d", needs: .addRows) {
            $0.session.rowCommands.duplicateSelection()
        }.retitled { tr("Duplicate %s", $0.wording.selectedRowsTitle) },
        onScreen("delete-rows", tr("Delete Rows"), key: "<Control>Delete", needs: .addRows) {
            $0.session.rowCommands.deleteSelection()
        }.inRows().retitled { tr("Delete %s", $0.wording.selectedRowsTitle) },
    ]

    /// They stay available where rows cannot move, and then say why.
    static let movingRows = [
        onScreen("row-up", tr("Move Rows Up"), key: "<Alt>Up") {
            $0.session.rowCommands.moveSelection(by: -1)
        }.inRows(),
        onScreen("row-down", tr("Move Rows Down"), key: "<Alt>Down") {
            $0.session.rowCommands.moveSelection(by: 1)
        }.inRows(),
    ]

    static let writeOrder = onScreen(
        "write-order", tr("Write This Order into the File"), needs: .moveRows
    ) {
        $0.session.rowCommands.writeOrder()
    }.only(when: \.state.query.isOrdering)
}
