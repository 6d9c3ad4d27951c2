import CGtkBridge

/// The text of a GtkTextView, with long paragraphs folded into short ones.
///
/// The time that Pango takes to wrap a paragraph grows with the square of its length. The folds are
/// tagged paragraph separators, which are no part of the text that is read or copied.
@MainActor
package final class FoldedText {
    nonisolated private static let longestParagraph = 400
    private static let fold = "\u{2029}"

    package let buffer: UnsafeMutablePointer<GtkTextBuffer>
    /// Called when something was not put in, since the text would be too long.
    package var onRefusal: () -> Void = {}
    private(set) var isFolded = false
    /// The longest text that a paste may make, in bytes.
    private let limit: Int
    private let tag: UnsafeMutablePointer<GtkTextTag>
    private var isFolding = false
    private var textBeforePaste: String?
    private var hasRefused = false

    package init(of view: Widget, limit: Int) {
        self.limit = limit
        buffer = gtk_text_view_get_buffer(view.object.pointer())
        tag = gtk_text_tag_new(nil)
        gtk_text_tag_table_add(gtk_text_buffer_get_tag_table(buffer), tag)
        g_object_unref(tag)
        Signals(of: buffer).onBufferInsertion { [weak self] in self?.willInsert($0, at: $1) ?? true
        }
        // GTK deletes the selection before it offers what is pasted.
        view.signals.on("paste-clipboard") { [weak self] in self?.textBeforePaste = self?.text }
        Signals(of: buffer).onPointer("paste-done") { [weak self] _ in self?.didPaste() }
        for signal in ["copy-clipboard", "cut-clipboard"] {
            view.signals.on(signal) { [weak self, native = view.native] in
                guard let self, isFolded else { return }
                g_signal_stop_emission_by_name(native, signal)
                copySelection(deleting: signal == "cut-clipboard")
            }
        }
    }

    package var text: String {
        var start = GtkTextIter()
        var end = GtkTextIter()
        gtk_text_buffer_get_bounds(buffer, &start, &end)
        return text(from: start, to: end)
    }

    /// The pieces between which folds go. They end after a space where there is one.
    nonisolated static func pieces(of text: String) -> [String] {
        let scalars = text.unicodeScalars
        var pieces = [String]()
        var start = scalars.startIndex
        var length = 0
        for index in scalars.indices {
            length = scalars[index] == "\n" || scalars[index] == "\r" ? 0 : length + 1
            guard
                length >= longestParagraph
                    || length >= longestParagraph * 3 / 4 && scalars[index] == " "
            else { continue }
            pieces.append(String(scalars[start...index]))
            start = scalars.index(after: index)
            length = 0
        }
        return pieces + (start == scalars.endIndex ? [] : [String(scalars[start...])])
    }

    private func text(from start: GtkTextIter, to end: GtkTextIter) -> String {
        var start = start
        var end = end
        var text = ""
        while gtk_text_iter_compare(&start, &end) < 0 {
            var stop = start
            gtk_text_iter_forward_to_tag_toggle(&stop, tag)
            if gtk_text_iter_compare(&stop, &end) > 0 { stop = end }
            guard let slice = gtk_text_buffer_get_slice(buffer, &start, &stop, 1) else { break }
            // What is typed between two folds takes on their tag.
            let piece = String(cString: slice)
            text +=
                gtk_text_iter_has_tag(&start, tag) == 0
                ? piece : String(piece.unicodeScalars.filter { $0 != "\u{2029}" })
            g_free(slice)
            start = stop
        }
        return text
    }

    private func didPaste() {
        if hasRefused, let old = textBeforePaste {
            gtk_text_buffer_set_text(buffer, old, Int32(old.utf8.count))
        }
        hasRefused = false
        textBeforePaste = nil
    }

    private func copySelection(deleting: Bool) {
        var start = GtkTextIter()
        var end = GtkTextIter()
        guard gtk_text_buffer_get_selection_bounds(buffer, &start, &end) != 0 else { return }
        Clipboard.set(text(from: start, to: end))
        if deleting { gtk_text_buffer_delete_selection(buffer, 1, 1) }
    }

    private func willInsert(
        _ bytes: UnsafeRawBufferPointer, at place: UnsafeMutablePointer<GtkTextIter>
    ) -> Bool {
        guard !isFolding, bytes.count > Self.longestParagraph else { return true }
        guard bytes.count + Int(gtk_text_buffer_get_char_count(buffer)) <= limit else {
            hasRefused = true
            onRefusal()
            return false
        }
        isFolding = true
        defer { isFolding = false }
        for (index, piece) in Self.pieces(of: String(decoding: bytes, as: UTF8.self)).enumerated() {
            if index > 0 {
                isFolded = true
                gtk_text_buffer_insert(buffer, place, Self.fold, -1)
                var start = place.pointee
                gtk_text_iter_backward_char(&start)
                gtk_text_buffer_apply_tag(buffer, tag, &start, place)
            }
            gtk_text_buffer_insert(buffer, place, piece, Int32(piece.utf8.count))
        }
        return false
    }
}
