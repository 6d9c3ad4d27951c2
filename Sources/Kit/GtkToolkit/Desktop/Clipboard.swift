import CGtkBridge

@MainActor
package enum Clipboard {
    /// What a paste finds.
    package enum Content {
        /// The note is the one that this program set with the same text.
        case text(String, note: Any?)
        /// Text that claims to be UTF-8, and is not.
        case invalidText
    }

    private final class Request {
        let receive: (Content) -> Void
        init(_ receive: @escaping (Content) -> Void) { self.receive = receive }

        static func take(_ retained: gpointer?) -> Request? {
            retained.map { Unmanaged.fromOpaque($0).takeRetainedValue() }
        }
    }

    private static var noted: (hash: Int, note: Any)?

    /// What is on offer, for as long as this program owns the clipboard.
    private final class Offer {
        let text: String
        let html: String?

        init(text: String, html: String?) {
            self.text = text
            self.html = html
        }

        func fill(_ data: OpaquePointer?, asHTML: Bool) {
            if asHTML, let html {
                gtk_selection_data_set(
                    data, gtk_selection_data_get_target(data), 8, html, Int32(html.utf8.count))
            } else {
                gtk_selection_data_set_text(data, text, Int32(text.utf8.count))
            }
        }
    }

    /// The `note` comes back with the text if that is pasted here. A program that prefers it gets `html`.
    package static func set(_ text: String, html: String? = nil, note: Any? = nil) {
        noted = note.map { (text.hashValue, $0) }
        let list = gtk_target_list_new(nil, 0)
        gtk_target_list_add_text_targets(list, 0)
        if html != nil { gtk_target_list_add(list, gdk_atom_intern("text/html", 0), 0, 1) }
        var count: gint = 0
        let targets = gtk_target_table_new_from_list(list, &count)
        gtk_clipboard_set_with_data(
            native, targets, guint(count),
            { _, data, kind, offer in
                offer.map {
                    Unmanaged<Offer>.fromOpaque($0).takeUnretainedValue().fill(
                        data, asHTML: kind == 1)
                }
            }, { _, offer in offer.map { Unmanaged<Offer>.fromOpaque($0).release() } },
            Unmanaged.passRetained(Offer(text: text, html: html)).toOpaque())
        gtk_clipboard_set_can_store(native, nil, 0)
        gtk_target_table_free(targets, count)
        gtk_target_list_unref(list)
    }

    /// Offers a picture, which other programs can take in any format that GTK writes.
    package static func set(_ picture: ClipboardPicture) {
        noted = nil
        gtk_clipboard_set_image(native, picture.pixels)
    }

    /// `receive` is not called if the clipboard has no text.
    package static func read(_ receive: @escaping (Content) -> Void) {
        let request = Request(receive)
        // Some programs, such as xclip, answer a request for any format with the one that they have.
        gtk_clipboard_request_targets(
            native,
            { _, targets, count, request in
                let offered = UnsafeBufferPointer(start: targets, count: max(Int(count), 0))
                if offered.contains(Clipboard.calcFormat) {
                    Clipboard.readCalcFormat(for: request)
                } else {
                    Clipboard.readText(for: request)
                }
            }, Unmanaged.passRetained(request).toOpaque())
    }

    /// The plain text of LibreOffice Calc has spaces for the line breaks in its cells. This format, in UTF-16,
    /// keeps them.
    private static var calcFormat: GdkAtom? { gdk_atom_intern("application/x-libreoffice-tsvc", 0) }

    private static func readCalcFormat(for request: gpointer?) {
        gtk_clipboard_request_contents(
            native, calcFormat,
            { _, data, request in
                let length = Int(gtk_selection_data_get_length(data))
                guard length > 0, let bytes = gtk_selection_data_get_data(data) else {
                    return Clipboard.readText(for: request)
                }
                let units = UnsafeRawBufferPointer(start: bytes, count: length & ~1).bindMemory(
                    to: UInt16.self)
                Clipboard.deliver(String(decoding: units, as: UTF16.self), to: request)
            }, request)
    }

    /// The bytes are checked first, because GTK only logs a warning about those that are not UTF-8.
    private static func readText(for request: gpointer?) {
        gtk_clipboard_request_contents(
            native, gdk_atom_intern("UTF8_STRING", 0),
            { _, data, request in
                let length = Int(gtk_selection_data_get_length(data))
                guard length > 0, let start = gtk_selection_data_get_data(data) else {
                    return Clipboard.readOlderText(for: request)
                }
                let names: [String] = ["UTF8_STRING", "text/plain;charset=utf-8"]
                let claimsUTF8 = names.contains {
                    gdk_atom_intern($0, 0) == gtk_selection_data_get_data_type(data)
                }
                let bytes = UnsafeBufferPointer(start: start, count: length)
                guard !claimsUTF8 || String(validating: bytes, as: UTF8.self) != nil else {
                    return Request.take(request)?.receive(.invalidText) ?? ()
                }
                guard let text = gtk_selection_data_get_text(data) else {
                    return Clipboard.readOlderText(for: request)
                }
                defer { g_free(text) }
                Clipboard.deliver(String(cString: text), to: request)
            }, request)
    }

    /// Lets GTK try the other formats of text.
    private static func readOlderText(for request: gpointer?) {
        gtk_clipboard_request_text(
            native,
            { _, text, request in Clipboard.deliver(text.map { String(cString: $0) }, to: request)
            },
            request)
    }

    private static func deliver(_ text: String?, to request: gpointer?) {
        guard let request = Request.take(request), let text else { return }
        request.receive(.text(text, note: text.hashValue == noted?.hash ? noted?.note : nil))
    }

    private static var native: OpaquePointer {
        gtk_clipboard_get_default(gdk_display_get_default())
    }
}

/// A picture that has been decoded for the clipboard, which any thread can do.
///
/// Sendable because nothing changes its pixels.
package final class ClipboardPicture: @unchecked Sendable {
    fileprivate let pixels: OpaquePointer

    package init?(png: [UInt8]) {
        let stream = g_memory_input_stream_new_from_data(
            g_memdup2(png, gsize(png.count)), png.count, g_free)
        defer { g_object_unref(stream) }
        guard let pixels = gdk_pixbuf_new_from_stream(stream, nil, nil) else { return nil }
        self.pixels = pixels
    }

    deinit { g_object_unref(UnsafeMutableRawPointer(pixels)) }
}

extension Widget {
    /// A headless widget has a clipboard of its own, which its whole window shares.
    package func putOnClipboard(_ text: String) {
        if let standIn { standIn.topmost.clipboard = text } else { Clipboard.set(text) }
    }
}
