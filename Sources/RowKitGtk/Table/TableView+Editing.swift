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

    /// The room that editing controls take from a column's renderers.
    func controlsWidth(inColumn column: Int) -> Double {
        guard isEditing else { return 0 }
        return Double([0, columns.count - 1].count { $0 == column }) * AccessoryRenderer.width
    }
}
