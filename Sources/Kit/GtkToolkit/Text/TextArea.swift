import CGtkBridge

/// Editable text of any number of lines. It grows with them up to a limit, and starts all selected.
@MainActor
package final class TextArea: Widget {
    package let view: Widget = Widget(gtk_text_view_new())
    /// Called with -1 or 1 when Up or Down is pressed in a text of one line.
    package var onLeaveLine: (Int) -> Void = { _ in }

    package var onChange: () -> Void = {}
    package let content: FoldedText

    /// An insertion that would make it longer than `limit` bytes is refused.
    package init(_ text: String, name: String, limit: Int) {
        content = FoldedText(of: view, limit: limit)
        super.init(gtk_scrolled_window_new(nil, nil))
        // A scrollbar's least length would be the least height.
        gtk_scrolled_window_set_policy(object.pointer(), GTK_POLICY_EXTERNAL, GTK_POLICY_EXTERNAL)
        gtk_container_add(object.pointer(), view.native)
        view.setAccessibleName(name)
        view.applyStyle(
            "textview { padding: 3px 8px; }"
        )
        gtk_text_buffer_set_text(buffer, text, Int32(text.utf8.count))
        var (start, end) = ends
        gtk_text_buffer_select_range(buffer, &end, &start)
        Signals(of: buffer).on("changed") { [weak self] in
            self?.fitHeight()
            self?.onChange()
        }
        fitHeight()
        view.signals.onEvent("key-press-event") { [weak self] event in
            let key = Int32(clamping: event.load(as: GdkEventKey.self).keyval)
            guard let self, lineCount == 1, key == GDK_KEY_Up || key == GDK_KEY_Down else {
                return false
            }
            if !view.offerToInputMethod(event) { onLeaveLine(key == GDK_KEY_Up ? -1 : 1) }
            return true
        }
    }

    package var text: String { content.text }

    /// Whether the next character would go after all the others.
    package var isCaretAtEnd: Bool {
        var start = GtkTextIter()
        var end = GtkTextIter()
        return gtk_text_buffer_get_selection_bounds(buffer, &start, &end) == 0
            && gtk_text_iter_is_end(&end) != 0
    }

    package func replaceText(with text: String) {
        gtk_text_buffer_set_text(buffer, text, Int32(text.utf8.count))
    }

    package override func didDestroy() { onChange = {} }

    package func insertLineBreak() {
        gtk_text_buffer_delete_selection(buffer, 1, 1)
        gtk_text_buffer_insert_at_cursor(buffer, text.contains("\r\n") ? "\r\n" : "\n", -1)
    }

    package override func focus() {
        view.focus()
    }

    private var buffer: UnsafeMutablePointer<GtkTextBuffer> { content.buffer }

    private var ends: (GtkTextIter, GtkTextIter) {
        var start = GtkTextIter()
        var end = GtkTextIter()
        gtk_text_buffer_get_bounds(buffer, &start, &end)
        return (start, end)
    }

    /// A long line wraps, and counts as several.
    private var lineCount: Int {
        Int(
            max(
                gtk_text_buffer_get_line_count(buffer),
                gtk_text_buffer_get_char_count(buffer) > 60 ? 5 : 1))
    }

    private func fitHeight() {
        guard !isDestroyed, let layout = gtk_widget_create_pango_layout(view.native, "x") else {
            return
        }
        defer { g_object_unref(UnsafeMutableRawPointer(layout)) }
        var height: Int32 = 0
        pango_layout_get_pixel_size(layout, nil, &height)
        gtk_text_view_set_wrap_mode(
            view.object.pointer(),
            content.isFolded ? GTK_WRAP_CHAR : lineCount > 1 ? GTK_WRAP_WORD_CHAR : GTK_WRAP_NONE)
        gtk_widget_set_size_request(
            native, lineCount > 1 ? 280 : -1, height * Int32(min(lineCount, 10)) + 6)
    }
}
