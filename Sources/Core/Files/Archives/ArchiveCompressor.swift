import CArchive
import RowanSupport
import Translation

/// Compresses with one of libarchive's filters.
final class ArchiveCompressor: Compressor {
    private let library: Libarchive
    private let archive: OpaquePointer?
    private let write: (UnsafeRawBufferPointer) throws -> Void
    /// What the output threw inside the callback.
    private var failure: (any Error)?

    init(filter: String, write: @escaping (UnsafeRawBufferPointer) throws -> Void) throws {
        self.write = write
        library = try .require()
        archive = library.archive_write_new()
        try check(library.archive_write_add_filter_by_name(archive, filter) == ARCHIVE_OK)
        _ = library.archive_write_set_format_raw(archive)
        // By default the output is padded to a tape's block.
        _ = library.archive_write_set_bytes_in_last_block(archive, 1)
        let receive:
            @convention(c) (OpaquePointer?, UnsafeMutableRawPointer?, UnsafeRawPointer?, Int) -> Int =
                { _, context, bytes, count in
                    context.map {
                        Unmanaged<ArchiveCompressor>.fromOpaque($0).takeUnretainedValue().pass(
                            .init(start: bytes, count: count))
                    } ?? -1
                }
        try check(
            library.archive_write_open(
                archive, Unmanaged.passUnretained(self).toOpaque(), nil, receive, nil) == ARCHIVE_OK
        )
        let entry = library.archive_entry_new()
        defer { library.archive_entry_free(entry) }
        library.archive_entry_set_filetype(entry, Libarchive.regularFile)
        try check(library.archive_write_header(archive, entry) == ARCHIVE_OK)
    }

    deinit {
        // Freeing it would otherwise finish the stream, and call back into this.
        _ = library.archive_write_fail(archive)
        _ = library.archive_write_free(archive)
    }

    func add(_ bytes: UnsafeRawBufferPointer) throws {
        try check(
            bytes.isEmpty
                || library.archive_write_data(archive, bytes.baseAddress, bytes.count)
                    == bytes.count
        )
    }

    func finish() throws { try check(library.archive_write_close(archive) == ARCHIVE_OK) }

    private func pass(_ bytes: UnsafeRawBufferPointer) -> Int {
        do { try write(bytes) } catch { failure = error }
        return failure == nil ? bytes.count : -1
    }

    private func check(_ hasSucceeded: Bool) throws {
        guard !hasSucceeded || failure != nil else { return }
        throw failure ?? DataError.refused(tr("The text could not be compressed"))
    }
}
