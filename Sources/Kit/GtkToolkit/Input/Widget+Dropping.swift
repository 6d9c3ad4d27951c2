import CGtkBridge

extension Widget {
    private final class Receiver {
        let receive: (SystemPath) -> Void

        init(_ receive: @escaping (SystemPath) -> Void) { self.receive = receive }
    }

    /// Calls `receive` with each file that is dropped on the widget. An address that is no local file is passed over.
    package func acceptDroppedFiles(_ receive: @escaping (SystemPath) -> Void) {
        typealias Raw = UnsafeMutableRawPointer
        let callback:
            @convention(c) @MainActor (Raw, Raw, gint, gint, OpaquePointer, guint, guint, Raw) ->
                Void = { _, _, _, _, data, _, _, box in
                    guard let addresses = gtk_selection_data_get_uris(data) else { return }
                    defer { g_strfreev(addresses) }
                    let receiver = Unmanaged<Receiver>.fromOpaque(box).takeUnretainedValue()
                    for address in UnsafeBufferPointer(
                        start: addresses, count: Int(g_strv_length(addresses)))
                    {
                        guard let file = SystemPath(address: address) else { continue }
                        Task { receiver.receive(file) }
                    }
                }
        bridge_accept_addresses(native)
        bridge_connect(
            native, "drag-data-received", unsafeBitCast(callback, to: GCallback.self),
            Unmanaged.passRetained(Receiver(receive)).toOpaque(),
            { box, _ in box.map { Unmanaged<Receiver>.fromOpaque($0).release() } }, 0)
    }
}

extension SystemPath {
    /// Also finds a file on a share that the desktop has mounted.
    fileprivate init?(address: UnsafePointer<CChar>?) {
        let file = ObjectReference(adopting: UnsafeMutableRawPointer(g_file_new_for_uri(address)))
        guard let path = withExtendedLifetime(file, { g_file_get_path(file.opaque) }) else {
            return nil
        }
        defer { g_free(path) }
        self.init(copying: path)
    }
}
