import CGtkBridge

@MainActor
package enum Clipboard {
    private final class Request {
        let receive: (String) -> Void
        init(_ receive: @escaping (String) -> Void) { self.receive = receive }
    }

    private static var hashOfRows: Int?

    /// Text that `isWholeRows` is known as that if it comes back.
    package static func set(_ text: String, isWholeRows: Bool = false) {
        hashOfRows = isWholeRows ? text.hashValue : nil
        gtk_clipboard_set_text(native, text, Int32(text.utf8.count))
    }

    /// `receive` is not called if the clipboard has no text.
    package static func read(_ receive: @escaping (_ text: String, _ isWholeRows: Bool) -> Void) {
        let request = Request { receive($0, $0.hashValue == hashOfRows) }
        gtk_clipboard_request_text(
            native,
            { _, text, request in
                guard
                    let request = request.map({
                        Unmanaged<Request>.fromOpaque($0).takeRetainedValue()
                    }), let text
                else { return }
                request.receive(String(cString: text))
            }, Unmanaged.passRetained(request).toOpaque())
    }

    private static var native: OpaquePointer {
        gtk_clipboard_get_default(gdk_display_get_default())
    }
}
