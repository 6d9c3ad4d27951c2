import CGtkBridge
import RowKit

/// Turns keys into moves of the cursor, changes of the selection, and edits.
@MainActor
final class KeyInput {
    private static let moves: [Int32: CursorMove] = [
        GDK_KEY_Up: .up, GDK_KEY_Down: .down, GDK_KEY_Left: .left, GDK_KEY_Right: .right,
        GDK_KEY_Page_Up: .pageUp, GDK_KEY_Page_Down: .pageDown, GDK_KEY_Home: .rowStart,
        GDK_KEY_End: .rowEnd,
    ]

    let typeAhead: TypeAhead

    private let scene: TableScene
    private unowned let rows: Widget
    private let editor: InPlaceEditor
    private let pointer: PointerInput
    private var state: TableState { scene.state }

    init(scene: TableScene, rows: Widget, editor: InPlaceEditor, pointer: PointerInput) {
        self.scene = scene
        self.rows = rows
        self.editor = editor
        self.pointer = pointer
        typeAhead = TypeAhead(scene: scene)
    }

    /// Returns whether the key was used.
    func handle(_ press: KeyPress) -> Bool {
        if press.key == GDK_KEY_Escape, pointer.cancelPress() { return true }
        if rows.offerToShortcuts(press) { return true }
        let showedCursor = scene.showsRowCursor
        scene.showsRowCursor = true
        if edit(on: press) || performAction(for: press) || typeAhead.handle(press) || act(on: press)
            || navigate(press)
        {
            return true
        }
        scene.showsRowCursor = showedCursor
        return false
    }

    /// The keys that edit the cursor's cell in place. In a list, Enter and typing have other uses.
    private func edit(on press: KeyPress) -> Bool {
        if press.key == GDK_KEY_F2, press.modifiers.isEmpty, state.cursorColumns.isEmpty {
            return editRow()
        }
        guard let position = state.cursorPosition,
            case let column = scene.tableColumn(at: state.cursorColumn),
            let edit = scene.editing?.cellEdit(at: position, column: column)
        else { return false }
        let hasCellCursor = !state.cursorColumns.isEmpty
        if press.typesText, hasCellCursor, case .text = edit.kind {
            editor.begin(at: position, column: column)
            editor.field?.input.takeOver(press)
            return true
        }
        let begins =
            press.key == GDK_KEY_F2 || press.key == GDK_KEY_Return && hasCellCursor
            || press.key == GDK_KEY_space && edit.isToggle
        return begins && press.modifiers.isEmpty && editor.begin(at: position, column: column)
    }

    /// With no cell cursor, F2 edits the cell that was last clicked, or else the first that has an editor to open.
    private func editRow() -> Bool {
        guard let position = state.cursorPosition else { return false }
        let columns =
            state.rowMap.isGrid
            ? [0]
            : ([pointer.clickedColumn].compactMap(\.self) + scene.headings.indices).filter(
                scene.headings.indices.contains)
        let editable = columns.lazy.compactMap { column in
            self.scene.editing?.cellEdit(at: position, column: column).map { (column, $0) }
        }
        guard let (column, _) = editable.first(where: { !$0.1.isToggle }) ?? editable.first else {
            return false
        }
        return editor.begin(at: position, column: column)
    }

    /// Does what a screen reader asks for by activating a cell.
    func activate(row: Int, column: Int) {
        let item = state.rowMap.position(ofRow: row, column: column).flatMap {
            scene.editing?.track($0)
        }
        state.apply(item == nil ? .moveCursor : .replace, atRow: row, column: column)
        guard state.selection.cursorRow == row,
            item == nil || item?.position == state.cursorPosition
        else { return }
        if let action = scene.renderer(row: row, column: column)?.keyboardAction {
            return scene.perform(action)
        }
        if let position = item?.position,
            scene.editing?.cellEdit(at: position, column: scene.tableColumn(at: column))?.isToggle
                == true
        {
            editor.begin(at: position, column: scene.tableColumn(at: column))
        } else {
            state.activate(row: row, column: column)
        }
    }

    /// The keys of the delegate's actions.
    private func performAction(for press: KeyPress) -> Bool {
        let action = scene.editing?.keyActions.first {
            $0.isEnabled && $0.key.map(KeyPress.init(accelerator:)) == press
        }
        action?.perform()
        return action != nil
    }

    /// The controls at the cursor as entries of a menu, which is how the keyboard reaches them.
    private var controlEntries: [RowAction] {
        let item = state.cursorPosition.flatMap { scene.editing?.track($0) }
        return scene.controlsAtCursor.enumerated().map { [scene] index, control in
            var entry = RowAction(DisplayText.line(control.name)) {
                // The rows may have changed while the menu was open.
                guard item?.position == scene.state.cursorPosition,
                    let current = scene.controlsAtCursor.dropFirst(index).first,
                    current.name == control.name
                else { return }
                scene.perform(current.action)
            }
            if control.role.isCheckBox {
                entry.isChecked = control.isOn
            } else {
                entry.isChosen = control.isOn
            }
            return entry
        }
    }

    /// The keys that do something to the item under the cursor.
    private func act(on press: KeyPress) -> Bool {
        guard let editing = scene.editing else { return false }
        switch (press.key, press.modifiers, state.cursorPosition) {
        case (GDK_KEY_F5, [], _):
            return editing.refreshPages()
        case (GDK_KEY_Insert, [], _):
            return editing.insertAtCursor()
        case (GDK_KEY_Delete, [], let position):
            // Under a header, the selected items may be hidden.
            return (position != nil || state.selection.cursorRow == nil)
                && editing.deleteSelection()
        case (GDK_KEY_Up, .alt, let position?), (GDK_KEY_Down, .alt, let position?):
            guard editing.step(position, forward: press.key == GDK_KEY_Down) else { return false }
            state.selection.cursorRow.map(state.reveal)
        case (GDK_KEY_Menu, [], let position?), (GDK_KEY_F10, .shift, let position?):
            state.selection.cursorRow.map(state.reveal)
            guard let frame = state.frame(ofPosition: position, column: state.cursorColumn) else {
                return false
            }
            Menu.show(
                editing.menu(at: position, withControls: controlEntries), in: rows,
                at: scene.mirrored(Point(x: max(frame.x, 0) + 24, y: frame.maxY)))
        case (GDK_KEY_asterisk, _, let position?), (GDK_KEY_KP_Multiply, _, let position?):
            guard state.outline != nil else { return false }
            state.setExpanded(true, at: position, recursively: true)
        case (GDK_KEY_c, .control, _), (GDK_KEY_Insert, .control, _):
            return scene.cells?.copySelection() == true
        case (GDK_KEY_space, [], _?):
            guard let box = scene.controlsAtCursor.first(where: \.role.isCheckBox) else {
                return false
            }
            scene.perform(box.action)
        case (GDK_KEY_Return, [], _):
            guard let row = state.selection.cursorRow,
                let action = scene.renderer(row: row, column: state.cursorColumn)?.keyboardAction
            else { return false }
            scene.perform(action)
        default:
            return false
        }
        return true
    }

    private func navigate(_ press: KeyPress) -> Bool {
        guard !press.modifiers.contains(.alt) else { return false }
        let control = press.modifiers.contains(.control)
        let shift = press.modifiers.contains(.shift)
        if var move = Self.moves[press.key] {
            if scene.isRightToLeft { move = move == .left ? .right : move == .right ? .left : move }
            let further = control ? farthest(move) : nil
            if control, state.selectsCells, move == .rowStart || move == .rowEnd {
                state.move(move, gesture: shift ? .extend : .replace)
            }
            state.move(
                further ?? move,
                gesture: shift ? .extend : control && further == nil ? .moveCursor : .replace)
            return true
        }
        switch (press.key, state.selection.cursorRow) {
        case (GDK_KEY_a, _) where control:
            if shift { state.deselectAll() } else { state.selectAll() }
        case (GDK_KEY_Return, let row?):
            guard !control else { return false }
            state.activate(row: row)
        case (GDK_KEY_space, let row?)
        where state.cursorPosition == nil || state.selectionMode == .none:
            state.activate(row: row)
        case (GDK_KEY_space, _?) where state.selectsCells && (control || shift):
            if control, shift {
                state.selectAll()
            } else {
                state.widenSelection(to: shift ? .row : .column)
            }
        case (GDK_KEY_space, let row?):
            guard
                control || shift || !state.state(ofRow: row, column: state.cursorColumn).isSelected
            else { return false }
            state.apply(control ? .toggle : shift ? .extend : .replace, atRow: row)
        default:
            return false
        }
        return true
    }

    /// What a move becomes with Control. Where it is nil, Control keeps the selection instead.
    private func farthest(_ move: CursorMove) -> CursorMove? {
        switch move {
        case .rowStart: .first
        case .rowEnd: .last
        case .left where !state.rowMap.isGrid: .rowStart
        case .right where !state.rowMap.isGrid: .rowEnd
        case .up where state.selectsCells: .first
        case .down where state.selectsCells: .last
        default: nil
        }
    }
}
