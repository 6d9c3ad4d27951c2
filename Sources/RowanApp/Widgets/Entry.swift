import CGtkBridge
import RowKitGtk

/// One line of editable text.
@MainActor
final class Entry: Widget {
    init(placeholder: String, isSearch: Bool = false) {
        super.init(isSearch ? gtk_search_entry_new() : gtk_entry_new())
        gtk_entry_set_placeholder_text(object.pointer(), placeholder)
        setAccessibleName(placeholder)
    }

    var text: String {
        get { String(cString: gtk_entry_get_text(object.pointer())) }
        set { gtk_entry_set_text(object.pointer(), newValue) }
    }

    func onEnter(_ action: @escaping () -> Void) {
        signals.on("activate", action)
    }

    func onChange(_ action: @escaping () -> Void) {
        signals.on("changed", action)
    }

    var isWrong: Bool = false {
        didSet {
            (isWrong ? gtk_style_context_add_class : gtk_style_context_remove_class)(
                gtk_widget_get_style_context(native), "error")
        }
    }
}
