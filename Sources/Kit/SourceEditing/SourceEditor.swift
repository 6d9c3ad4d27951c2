import CSourceView
import GtkToolkit

/// Editable code with highlighting. It is a target of its own, so that the kit's users do not need GtkSourceView.
///
/// Places in the text count Unicode scalars.
@MainActor
package final class SourceEditor: Widget {
    /// Called when the text has changed, or the caret has moved.
    package var onChange: () -> Void = {}

    private static let errorTag = "error"

    private let view: Widget
    private let buffer: ObjectReference
    private var isDark: Bool?

    /// `language` is GtkSourceView's name for one, such as "sql".
    package init(language: String, name: String) {
        view = Widget(gtk_source_view_new())
        buffer = ObjectReference(sharing: gtk_text_view_get_buffer(view.object.pointer()))
        super.init(gtk_scrolled_window_new(nil, nil))
        gtk_container_add(object.pointer(), view.native)
        view.setAccessibleName(name)
        gtk_source_buffer_set_language(
            buffer.pointer(),
            gtk_source_language_manager_get_language(
                gtk_source_language_manager_get_default(), language))
        gtk_source_view_set_auto_indent(view.object.pointer(), 1)
        gtk_text_view_set_monospace(view.object.pointer(), 1)
        gtk_source_view_set_insert_spaces_instead_of_tabs(view.object.pointer(), 1)
        gtk_source_view_set_tab_width(view.object.pointer(), 4)
        gtk_text_view_set_wrap_mode(view.object.pointer(), GTK_WRAP_WORD_CHAR)
        for setMargin in [
            gtk_text_view_set_left_margin, gtk_text_view_set_right_margin,
            gtk_text_view_set_top_margin,
        ] {
            setMargin(view.object.pointer(), 10)
        }
        addErrorTag()
        followTheme()
        signals.on("style-updated") { [weak self] in self?.followTheme() }
        buffer.signals.on("changed", after: true) { [weak self] in self?.onChange() }
        buffer.signals.onPointer("notify::cursor-position") { [weak self] _ in self?.onChange() }
    }

    package var text: String {
        var start = place(0)
        var end = place(-1)
        let characters = gtk_text_buffer_get_text(buffer.pointer(), &start, &end, 1)
        defer { g_free(characters) }
        return characters.map { String(cString: $0) } ?? ""
    }

    package var caret: Int {
        var caret = GtkTextIter()
        gtk_text_buffer_get_iter_at_mark(
            buffer.pointer(), &caret, gtk_text_buffer_get_insert(buffer.pointer()))
        return Int(gtk_text_iter_get_offset(&caret))
    }

    /// It is one step to undo, and leaves the caret after the new text. With no range it replaces all.
    package func replace(_ range: Range<Int>?, with text: String) {
        var start = place(range?.lowerBound ?? 0)
        var end = place(range?.upperBound ?? -1)
        let listener = exchange(&onChange, with: {})
        gtk_text_buffer_begin_user_action(buffer.pointer())
        gtk_text_buffer_delete(buffer.pointer(), &start, &end)
        gtk_text_buffer_place_cursor(buffer.pointer(), &start)
        gtk_text_buffer_insert_at_cursor(buffer.pointer(), text.replacing("\0", with: " "), -1)
        gtk_text_buffer_end_user_action(buffer.pointer())
        onChange = listener
        onChange()
    }

    /// Underlines some text and scrolls to it, or with nil takes the mark away.
    package func markError(_ range: Range<Int>?) {
        var start = place(0)
        var end = place(-1)
        gtk_text_buffer_remove_tag_by_name(buffer.pointer(), Self.errorTag, &start, &end)
        guard let range else { return }
        start = place(range.lowerBound)
        end = place(range.upperBound)
        gtk_text_buffer_apply_tag_by_name(buffer.pointer(), Self.errorTag, &start, &end)
        gtk_text_view_scroll_to_iter(view.object.pointer(), &start, 0.1, 0, 0, 0)
    }

    /// The key goes to `action` before the text has it, while `applies` holds.
    package func addKey(
        _ accelerator: String, when applies: @escaping () -> Bool = { true },
        _ action: @escaping () -> Void
    ) {
        view.addShortcut(accelerator, when: applies, action)
    }

    package override func focus() { view.focus() }

    package override func didDestroy() { onChange = {} }

    private func place(_ offset: Int) -> GtkTextIter {
        var place = GtkTextIter()
        gtk_text_buffer_get_iter_at_offset(buffer.pointer(), &place, Int32(clamping: offset))
        return place
    }

    private func addErrorTag() {
        let tag = ObjectReference(adopting: gtk_text_tag_new(Self.errorTag))
        var underline = GValue()
        var background = GValue()
        g_value_set_enum(
            g_value_init(&underline, pango_underline_get_type()),
            Int32(PANGO_UNDERLINE_ERROR.rawValue))
        g_value_set_string(
            g_value_init(&background, g_type_from_name("gchararray")), "rgba(224,27,36,0.25)")
        g_object_set_property(tag.pointer(), "underline", &underline)
        g_object_set_property(tag.pointer(), "background", &background)
        g_value_unset(&background)
        withExtendedLifetime(tag) {
            _ = gtk_text_tag_table_add(
                gtk_text_buffer_get_tag_table(buffer.pointer()), $0.pointer())
        }
    }

    private func followTheme() {
        var base = GdkRGBA(red: 1, green: 1, blue: 1, alpha: 1)
        gtk_style_context_lookup_color(
            gtk_widget_get_style_context(native), "theme_base_color", &base)
        guard case let isNowDark = base.red + base.green + base.blue < 1.5, isNowDark != isDark
        else { return }
        isDark = isNowDark
        gtk_source_buffer_set_style_scheme(
            buffer.pointer(),
            gtk_source_style_scheme_manager_get_scheme(
                gtk_source_style_scheme_manager_get_default(), isNowDark ? "oblivion" : "kate"))
    }
}
