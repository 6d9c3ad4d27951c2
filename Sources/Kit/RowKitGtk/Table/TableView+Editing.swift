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

    /// Gives the rows their context menus, keys and buttons.
    public var actionsDelegate: (any RowActionsDelegate<Item>)? {
        get { model.actionsDelegate }
        set { model.actionsDelegate = newValue }
    }

    /// Says which cells can be edited in place. F2 then edits the cursor's cell. In a table with columns so does a
    /// double click, and with a cell cursor so do Enter and typing.
    public var cellEditDelegate: (any CellEditDelegate<Item>)? {
        get { model.cellEditDelegate }
        set { model.cellEditDelegate = newValue }
    }

    /// Opens the editor that the ``cellEditDelegate`` has for a cell, and returns whether there is one.
    @discardableResult
    public func beginEditing(_ item: Item, column: Int = 0) -> Bool {
        model.catchUp()
        guard columns.indices.contains(column), let place = place(ofColumn: column),
            let position = model.position(of: item)
        else { return false }
        return assembly.editor.begin(at: position, column: place)
    }

    /// Commits what is being typed. Returns false if that was refused, and is still in its editor.
    @discardableResult
    public func commitEditing() -> Bool { assembly.editor.commit() }

    /// Closes the editor, and drops what has been typed.
    public func cancelEditing() { assembly.editor.cancel() }

    /// Lets items be dragged to other tables and programs.
    public var dragDelegate: (any DragDelegate<Item>)? {
        get { model.dragDelegate }
        set { model.dragDelegate = newValue }
    }

    /// Takes what is dropped from other tables and programs.
    public var dropDelegate: (any DropDelegate<Item>)? {
        get { model.dropDelegate }
        set { model.dropDelegate = newValue }
    }

    /// Lays a widget of your own over a cell, and keeps it there until it is destroyed. That happens when its item
    /// leaves the table or another editor opens. It is as wide as the `part` of the cell that it covers, and as
    /// tall as it asks.
    public func showEditor(
        _ editor: Widget, over item: Item, column: Int = 0, part: @escaping (Rect) -> Rect = { $0 }
    ) {
        scroll(to: item)
        guard let tracked = model.position(of: item).map(model.track),
            let column = place(ofColumn: column)
        else {
            return editor.destroy()
        }
        assembly.scene.showsRowCursor = true
        assembly.overlay.show(editor, over: tracked, column: column) { [unowned state] in
            state.frame(ofPosition: $0, column: column).map(part)
        }
    }

    /// The room that editing controls take from a column's renderers.
    func controlsWidth(inColumn column: Int) -> Double {
        guard isEditing else { return 0 }
        return Double([0, shownColumns.count - 1].count { $0 == column }) * AccessoryRenderer.width
    }
}
