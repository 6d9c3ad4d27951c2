import CGtkBridge
import RowKit

extension TableView {
    /// Whether rows show the controls for what the source's editor allows: a button that deletes and
    /// a grip to drag. Keys, drags and the context menu edit in either mode.
    public var isEditing: Bool {
        get { assembly.scene.isEditing }
        set {
            assembly.scene.isEditing = newValue
            measureRows()
            assembly.contentDidChange()
        }
    }

    public var actionsDelegate: (any RowActionsDelegate<Item>)? {
        get { model.actionsDelegate }
        set { model.actionsDelegate = newValue }
    }

    /// Lays a widget over a cell and keeps it there until the widget is destroyed, or another takes
    /// its place. It is as wide as the `part` of the cell that it covers, and as tall as it asks.
    public func showEditor(
        _ editor: Widget, over item: Item, column: Int = 0, part: @escaping (Rect) -> Rect = { $0 }
    ) {
        let reveal = { [unowned self] in
            scroll(to: item)
            if columns.indices.contains(column) { state.viewport.reveal(column: column) }
        }
        reveal()
        assembly.scene.showsRowCursor = true
        // An editor that has been scrolled out of view comes back when the user types in it.
        editor.signals.onEvent("key-release-event") { [unowned editor] _ in
            if gtk_widget_get_opacity(editor.native) == 0 { reveal() }
            return false
        }
        assembly.overlay.show(editor) { [unowned self] in frame(of: item, column: column).map(part)
        }
    }

    private func frame(of item: Item, column: Int) -> Rect? {
        guard columns.indices.contains(column),
            let row = model.position(of: item).flatMap(state.rowMap.row)
        else { return nil }
        let viewport = state.viewport
        let across = viewport.columns.span(of: column)
        let down = viewport.rows.span(of: row)
        let left =
            viewport.slots.first { $0.column == column }?.frame.lowerBound ?? across.lowerBound
            - viewport.x
        return Rect(
            x: Double(left), y: Double(down.lowerBound - viewport.y), width: Double(across.count),
            height: Double(down.count))
    }

    /// The room that editing controls take from a column's renderers.
    func controlsWidth(inColumn column: Int) -> Double {
        guard isEditing else { return 0 }
        return Double([0, columns.count - 1].count { $0 == column }) * AccessoryRenderer.width
    }
}
