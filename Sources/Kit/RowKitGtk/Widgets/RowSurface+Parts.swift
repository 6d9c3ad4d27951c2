import CGtkBridge
import RowKit

/// Shows a cell's controls to screen readers, as the children of that cell.
///
/// The cell's text is the first child. Orca reads a cell that has one child as if it were that child.
extension RowSurface {
    /// Fills in `part` if the cell has one at this index, and returns how many it has.
    func describePart(_ index: Int, line: Int, slot: Int, in part: inout BridgePart) -> Int32 {
        defer { part.generation = Int32(truncatingIfNeeded: adapter.generation) }
        guard let (row, column) = cell(line: line, slot: slot),
            case let controls = controls(line: line, slot: slot), !controls.isEmpty
        else { return 0 }
        func place(_ frame: Rect) -> GdkRectangle { GdkRectangle(scene.mirrored(frame)) }
        if index == 0 {
            part = BridgePart(
                role: ATK_ROLE_LABEL, name: g_strdup(scene.accessibleText(row: row, slot: slot)),
                area: place(scene.state.frame(ofRow: row, column: column)), is_enabled: 1,
                is_checked: 0, generation: 0)
        } else if controls.indices.contains(index - 1), case let control = controls[index - 1] {
            part = BridgePart(
                role: control.role.accessible, name: g_strdup(DisplayText.line(control.name)),
                area: place(control.frame),
                is_enabled: control.isEnabled ? 1 : 0, is_checked: control.isOn == true ? 1 : 0,
                generation: 0)
        }
        return Int32(controls.count + 1)
    }

    /// Returns whether there is such a control to press.
    func pressPart(_ index: Int, line: Int, slot: Int) -> Bool {
        guard index > 0, let control = controls(line: line, slot: slot).dropFirst(index - 1).first,
            control.isEnabled
        else { return false }
        later { [scene] in scene.perform(control.action) }
        return true
    }

    /// Runs `action` once GTK is done with its rows, which that may change. It is dropped if they have changed by then.
    func later(_ action: @escaping @MainActor () -> Void) {
        MainLoop.later { [weak self, revision = scene.state.revision] in
            if let self, !isDestroyed, scene.state.revision == revision { action() }
        }
    }

    private func controls(line: Int, slot: Int) -> [CellControl] {
        guard !isDestroyed, let (row, column) = cell(line: line, slot: slot),
            slot == 0 || scene.state.rowMap.position(ofRow: row) != nil
        else { return [] }
        return scene.controls(row: row, column: column)
    }
}

extension CellControl.Role {
    fileprivate var accessible: AtkRole {
        switch self {
        case .button: ATK_ROLE_PUSH_BUTTON
        case .link: ATK_ROLE_LINK
        case .checkBox: ATK_ROLE_CHECK_BOX
        case .radioButton: ATK_ROLE_RADIO_BUTTON
        }
    }
}
