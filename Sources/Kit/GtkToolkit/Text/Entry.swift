import CGtkBridge
import Translation

/// One line of editable text.
@MainActor
package final class Entry: Widget {
    /// The longest text that an entry takes, in characters. GTK lays out all of an entry's text for each key, on one line.
    package static let longest: Int = 4000

    package static var refusal: String { tr("At most 4,000 characters fit here") }

    package var onRefusal: () -> Void = {}
    private var isRefusing = false
    private let headlessText = HeadlessText()

    package init(placeholder: String, isSearch: Bool = false) {
        super.init { isSearch ? gtk_search_entry_new() : gtk_entry_new() }
        if let standIn {
            standIn.keyHandler = headlessText.take
            onFocusChange(headlessText.selectAll)
            return
        }
        gtk_entry_set_placeholder_text(object.pointer(), placeholder)
        setAccessibleName(placeholder)
        signals.onEntryInsertion { [weak self] in self?.admits($0) ?? true }
        // GTK would make a picture of all the dragged text, which may be wider than X allows.
        signals.onPointer("drag-begin") { [native] _ in
            g_signal_stop_emission_by_name(native, "drag-begin")
        }
    }

    package var text: String {
        get {
            isHeadless ? headlessText.text : String(cString: gtk_entry_get_text(object.pointer()))
        }
        set {
            if isHeadless {
                headlessText.text = newValue
            } else {
                gtk_entry_set_text(object.pointer(), newValue)
            }
        }
    }

    /// Where the next character goes.
    package var caret: Int {
        get { Int(gtk_editable_get_position(object.opaque)) }
        set { gtk_editable_set_position(object.opaque, Int32(clamping: newValue)) }
    }

    package func setWidth(minimumCharacters: Int, maximumCharacters: Int) {
        guard !isHeadless else { return }
        gtk_entry_set_width_chars(object.pointer(), Int32(minimumCharacters))
        gtk_entry_set_max_width_chars(object.pointer(), Int32(maximumCharacters))
    }

    /// Has Enter answer the dialog that the entry is in.
    package func activateDefaultOnEnter() { gtk_entry_set_activates_default(object.pointer(), 1) }

    /// For a password.
    package func hideText() { gtk_entry_set_visibility(object.pointer(), 0) }

    package func onEnter(_ action: @escaping () -> Void) {
        signals.on("activate", action)
    }

    package func onChange(_ action: @escaping () -> Void) {
        signals.on("changed", action)
        if isHeadless { headlessText.changeActions.append(action) }
    }

    package override func didDestroy() { headlessText.changeActions = [] }

    package var isWrong: Bool = false {
        didSet {
            guard !isHeadless else { return }
            (isWrong ? gtk_style_context_add_class : gtk_style_context_remove_class)(
                gtk_widget_get_style_context(native), "error")
        }
    }

    /// Too much is refused as a whole, since the start of it would be another text.
    private func admits(_ bytes: UnsafeRawBufferPointer) -> Bool {
        let length = bytes.prefix(4 * Self.longest + 4).count { $0 & 0xC0 != 0x80 }
        let fits = length + Int(gtk_entry_get_text_length(object.pointer())) <= Self.longest
        guard fits == isRefusing else { return fits }
        isRefusing = !fits
        gtk_entry_set_icon_from_icon_name(
            object.pointer(), GTK_ENTRY_ICON_SECONDARY, fits ? nil : "dialog-warning-symbolic")
        gtk_entry_set_icon_tooltip_text(
            object.pointer(), GTK_ENTRY_ICON_SECONDARY, fits ? nil : Self.refusal)
        if !fits { onRefusal() }
        return fits
    }
}
