import CGtkBridge

extension Widget {
    /// Calls `receive` with each file that is dropped on the widget. An address that is no local file is passed over.
    package func acceptDroppedFiles(_ receive: @escaping ([SystemPath]) -> Void) {
        bridge_accept_addresses(native)
        signals.onDragData { _, data, _ in
            Task { [files = SystemPath.files(inSelection: data)] in receive(files) }
        }
    }
}

extension SystemPath {
    /// The files in a GtkSelectionData, also those on a share that the desktop has mounted.
    static func files(inSelection data: OpaquePointer) -> [SystemPath] {
        guard let addresses = gtk_selection_data_get_uris(data) else { return [] }
        defer { g_strfreev(addresses) }
        return UnsafeBufferPointer(start: addresses, count: Int(g_strv_length(addresses)))
            .compactMap { address in
                let file = ObjectReference(
                    adopting: UnsafeMutableRawPointer(g_file_new_for_uri(address)))
                guard let path = withExtendedLifetime(file, { g_file_get_path(file.opaque) }) else {
                    return nil
                }
                defer { g_free(path) }
                return SystemPath(copying: path)
            }
    }
}
