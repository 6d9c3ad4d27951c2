import CGtkBridge

/// Plain text, never markup.
@MainActor
public final class Label: Widget {
    /// What a label does with a text that is too long for its room.
    public enum Fitting: Sendable {
        case whole
        /// One line at the start of its room, cut short if need be.
        case shortened
        /// As many centred lines as it takes.
        case wrapped
    }

    /// Makes a label that shows a text.
    public init(_ text: String = "", fitting: Fitting = .whole) {
        self.text = text
        super.init { gtk_label_new(text) }
        guard !isHeadless else { return }
        switch fitting {
        case .whole:
            break
        case .shortened:
            gtk_label_set_ellipsize(object.pointer(), PANGO_ELLIPSIZE_END)
            gtk_label_set_xalign(object.pointer(), 0)
        case .wrapped:
            gtk_label_set_line_wrap(object.pointer(), 1)
            gtk_label_set_line_wrap_mode(object.pointer(), PANGO_WRAP_WORD_CHAR)
            gtk_label_set_justify(object.pointer(), GTK_JUSTIFY_CENTER)
        }
    }

    /// What it shows.
    public var text: String {
        didSet { if text != oldValue, !isHeadless { gtk_label_set_text(object.pointer(), text) } }
    }

    /// Asks for room for so many characters. A bound of -1 is left to the text.
    package func setWidth(minimumCharacters: Int = -1, maximumCharacters: Int = -1) {
        guard !isHeadless else { return }
        gtk_label_set_width_chars(object.pointer(), Int32(minimumCharacters))
        gtk_label_set_max_width_chars(object.pointer(), Int32(maximumCharacters))
    }

    package func alignTextToStart() {
        gtk_label_set_xalign(object.pointer(), 0)
        gtk_label_set_justify(object.pointer(), GTK_JUSTIFY_LEFT)
    }

    package func alignTextToEnd() { gtk_label_set_xalign(object.pointer(), 1) }

    package func makeSelectable() { gtk_label_set_selectable(object.pointer(), 1) }
}
