import CGtkBridge

/// A wrapped paragraph with emphasis and links. Its texts are never taken for markup.
@MainActor
package final class RichLabel: Widget {
    package struct Span {
        let text: String
        let isBold: Bool
        let isItalic: Bool
        let isCode: Bool
        let link: String?

        package init(_ text: String, isBold: Bool, isItalic: Bool, isCode: Bool, link: String?) {
            self.text = text
            self.isBold = isBold
            self.isItalic = isItalic
            self.isCode = isCode
            self.link = link
        }

        fileprivate var markup: String {
            let tags = [(isBold, "b"), (isItalic, "i"), (isCode, "tt")].filter(\.0).map(\.1)
            let styled = tags.reduce(text.escapedForMarkup) { "<\($1)>\($0)</\($1)>" }
            return link.map { "<a href=\"\($0.escapedForMarkup)\">\(styled)</a>" } ?? styled
        }
    }

    package init(_ spans: [Span], onLink: @escaping (String) -> Void) {
        super.init(gtk_label_new(nil))
        gtk_label_set_markup(object.pointer(), spans.map(\.markup).joined())
        gtk_label_set_line_wrap(object.pointer(), 1)
        gtk_label_set_line_wrap_mode(object.pointer(), PANGO_WRAP_WORD_CHAR)
        gtk_label_set_xalign(object.pointer(), 0)
        gtk_label_set_yalign(object.pointer(), 0)
        gtk_label_set_width_chars(
            object.pointer(), Int32(min(spans.reduce(0) { $0 + $1.text.count }, 14)))
        signals.onEvent("activate-link") { address in
            onLink(String(cString: address.assumingMemoryBound(to: CChar.self)))
            return true
        }
    }
}

extension String {
    var escapedForMarkup: String {
        guard let escaped = g_markup_escape_text(self, -1) else { return "" }
        defer { g_free(escaped) }
        return String(cString: escaped)
    }
}
