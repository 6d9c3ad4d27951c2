import CGtkBridge
import RowKitGtk

extension Widget {
    /// A key that types a character calls `begin`, and replaces the text of the editor that this opens.
    func onTyping(into cells: CellEditing, begin: @escaping (Character?) -> Void) {
        signals.onEvent("key-press-event") { raw in
            let event = raw.assumingMemoryBound(to: GdkEvent.self)
            guard cells.editor == nil, Self.typesText(event.pointee.key) else { return false }
            begin(
                Unicode.Scalar(gdk_keyval_to_unicode(event.pointee.key.keyval)).map(Character.init))
            if let editor = cells.editor { gtk_widget_event(editor.input.view.native, event) }
            return true
        }
    }

    private static func typesText(_ event: GdkEventKey) -> Bool {
        let commandModifiers: UInt32 = 1 << 2 | 1 << 3 | 1 << 6 | 1 << 26
        let startsSequence =
            (GDK_KEY_dead_grave...GDK_KEY_dead_greek).contains(Int32(clamping: event.keyval))
            || event.keyval == GDK_KEY_Multi_key
        return event.state & commandModifiers == 0
            && (startsSequence || g_unichar_isgraph(gdk_keyval_to_unicode(event.keyval)) != 0)
    }
}
