import CGtkBridge

@MainActor
package enum Clipboard {
    private final class Request {
        let receive: (String) -> Void
        init(_ receive: @escaping (String) -> Void) { self.receive = receive }

        static func take(_ retained: gpointer?) -> Request? {
            retained.map { Unmanaged.fromOpaque($0).takeRetainedValue() }
        }
    }

    private static var hashOfRows: Int?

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

    /// Text that `isWholeRows` is known as that if it comes back. A program that prefers it gets `html`.
    package static func set(_ text: String, html: String? = nil, isWholeRows: Bool = false) {
        hashOfRows = isWholeRows ? text.hashValue : nil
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
        hashOfRows = nil
        gtk_clipboard_set_image(native, picture.pixels)
    }

    /// `receive` is not called if the clipboard has no text.
    package static func read(_ receive: @escaping (_ text: String, _ isWholeRows: Bool) -> Void) {
        let request = Request { receive($0, $0.hashValue == hashOfRows) }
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
                Request.take(request)?.receive(String(decoding: units, as: UTF16.self))
            }, request)
    }

    private static func readText(for request: gpointer?) {
        gtk_clipboard_request_text(
            native,
            { _, text, request in
                if let request = Request.take(request), let text {
                    request.receive(String(cString: text))
                }
            }, request)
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
