import CArchive
import Glibc
import RowanSupport
import Translation

extension Libarchive {
    private static let loaded = load_libarchive()
    /// `AE_IFREG` and `AE_IFDIR`, which Swift does not import.
    static let regularFile: UInt32 = 0o100000
    static let folder: UInt32 = 0o040000

    static func require() throws -> Libarchive {
        guard loaded.archive_read_new != nil else {
            throw DataError.refused(tr("This needs libarchive. Install the package libarchive13"))
        }
        return loaded
    }
}

/// Reads the entries of an archive in order. It only ever gives bytes, so no path in an archive is written to.
final class ArchiveReader {
    struct Entry {
        let path: String
        let size: Int
        /// False for a folder, a link or a device.
        let isFile: Bool
        let isFolder: Bool
        let isEncrypted: Bool
    }

    private static let pieceSize = 512 << 10

    /// How far it is in the source.
    private(set) var offset = 0
    private let library: Libarchive
    private let archive: OpaquePointer?
    private let source: any ByteSource
    private let input = UnsafeMutableRawBufferPointer.allocate(byteCount: 64 << 10, alignment: 16)
    /// What the source threw inside a callback.
    private var failure: (any Error)?

    /// For one compressed stream, which is then its only entry.
    convenience init(compressed source: any ByteSource) throws {
        try self.init(source, canSeek: false) {
            [
                $0.archive_read_support_filter_xz, $0.archive_read_support_filter_zstd,
                $0.archive_read_support_filter_bzip2,
                $0.archive_read_support_format_raw, $0.archive_read_support_format_empty,
            ]
        }
    }

    convenience init(archive source: any ByteSource) throws {
        try self.init(source, canSeek: true) {
            [
                $0.archive_read_support_format_zip_seekable, $0.archive_read_support_format_tar,
                $0.archive_read_support_format_7zip,
            ]
        }
    }

    private init(
        _ source: any ByteSource, canSeek: Bool,
        supporting: (Libarchive) -> [@convention(c) (OpaquePointer?) -> Int32]
    ) throws {
        self.source = source
        library = try .require()
        archive = library.archive_read_new()
        for support in supporting(library) { _ = support(archive) }
        _ = library.archive_read_set_callback_data(
            archive, Unmanaged.passUnretained(self).toOpaque())
        _ = library.archive_read_set_read_callback(archive) { _, context, buffer in
            context.map {
                Unmanaged<ArchiveReader>.fromOpaque($0).takeUnretainedValue().supply(buffer)
            } ?? -1
        }
        if canSeek {
            _ = library.archive_read_set_seek_callback(archive) { _, context, distance, origin in
                context.map {
                    Unmanaged<ArchiveReader>.fromOpaque($0).takeUnretainedValue().seek(
                        Int(distance), from: origin)
                } ?? -1
            }
        }
        guard library.archive_read_open1(archive) >= ARCHIVE_WARN else { throw error }
    }

    deinit {
        _ = library.archive_read_free(archive)
        input.deallocate()
    }

    /// Nil at the end.
    func nextEntry() throws -> Entry? {
        var entry: OpaquePointer?
        // libarchive converts names to the locale's encoding, and loses those that it cannot.
        let unicode = newlocale(1 << LC_CTYPE, "C.UTF-8", nil)
        let previous = uselocale(unicode)
        defer {
            uselocale(previous)
            unicode.map(freelocale)
        }
        let status = library.archive_read_next_header(archive, &entry)
        guard status != ARCHIVE_EOF else { return nil }
        guard status >= ARCHIVE_WARN else { throw error }
        let path =
            library.archive_entry_pathname_utf8(entry) ?? library.archive_entry_pathname(entry)
        return Entry(
            // A zip that does not say otherwise has its names in DOS's code page.
            path: try path.flatMap { name in
                try String(validatingCString: name)
                    ?? CodePage("CP437").map {
                        String(
                            decoding: $0.decode(
                                Array(UnsafeRawBufferPointer(start: name, count: strlen(name)))[...]
                            ), as: UTF8.self)
                    }
            } ?? "?",
            size: Int(max(library.archive_entry_size(entry), 0)),
            isFile: library.archive_entry_filetype(entry) == Libarchive.regularFile,
            isFolder: library.archive_entry_filetype(entry) == Libarchive.folder,
            isEncrypted: library.archive_entry_is_encrypted(entry) != 0)
    }

    /// The next bytes of the entry, or none at its end.
    func read() throws -> [UInt8] {
        try Array(unsafeUninitializedCapacity: Self.pieceSize) { buffer, count in
            let result = library.archive_read_data(archive, buffer.baseAddress, Self.pieceSize)
            guard result >= 0 else { throw error }
            count = result
        }
    }

    private var error: any Error {
        let reason = library.archive_error_string(archive).map { String(cString: $0) }
        return failure
            ?? DataError.damaged(
                tr("The compressed data is damaged or cut short")
                    + (reason.map { ": " + $0.excerpt(limit: 200) } ?? ""))
    }

    private func supply(_ buffer: UnsafeMutablePointer<UnsafeRawPointer?>?) -> Int {
        do {
            // libarchive cannot go on after a failed read, so one reader's cancelling must not reach it.
            return try WorkProgress.$current.withValue(nil) {
                let range = try source.existing(offset..<offset + input.count)
                try source.read(into: .init(rebasing: input[..<range.count]), at: range.lowerBound)
                offset += range.count
                buffer?.pointee = UnsafeRawPointer(input.baseAddress)
                return range.count
            }
        } catch {
            failure = error
            return -1
        }
    }

    private func seek(_ distance: Int, from origin: Int32) -> Int64 {
        guard let size = try? source.size(upTo: .max) else { return Int64(ARCHIVE_FATAL) }
        let start = origin == SEEK_SET ? 0 : origin == SEEK_CUR ? offset : size
        offset = start + min(max(distance, -start), size - start)
        return Int64(offset)
    }
}
