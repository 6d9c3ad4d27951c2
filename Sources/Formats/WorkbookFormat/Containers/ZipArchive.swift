import CZip
import Foundation
import RowanFiles
import RowanSupport
import Translation

/// The zip archive that a workbook's parts are in. Threads may read its parts at the same time, but only one may change it.
///
/// Sendable because `lock` is held around each call of libzip in an archive that is read.
final class ZipArchive: @unchecked Sendable {
    /// A part's bytes, as they are inflated.
    final class Part {
        let size: Int
        /// Gives at most so many more bytes, and none at the end.
        fileprivate let next: (_ limit: Int) throws -> [UInt8]

        fileprivate init(size: Int, next: @escaping (Int) throws -> [UInt8]) {
            self.size = size
            self.next = next
        }

        /// None at the end, where libzip has checked the part's checksum.
        func read(upTo limit: Int) throws -> [UInt8] {
            try WorkProgress.checkCurrent()
            return try next(limit)
        }
    }

    private final class Inflater {
        private var remaining: Int
        private let archive: ZipArchive
        private let handle: OpaquePointer

        init(_ handle: OpaquePointer, size: Int, in archive: ZipArchive) {
            self.handle = handle
            self.archive = archive
            remaining = size
        }

        deinit { _ = archive.lock.withLock { zip_fclose(handle) } }

        func read(upTo limit: Int) throws -> [UInt8] {
            archive.lock.lock()
            defer { archive.lock.unlock() }
            return try Array(unsafeUninitializedCapacity: limit) { buffer, count in
                let result = Int(zip_fread(handle, buffer.baseAddress, UInt64(limit)))
                guard result >= 0 else { throw archive.error(zip_file_strerror(handle)) }
                remaining -= result
                guard remaining >= 0 else { throw DataError.expandsTooMuch }
                count = result
            }
        }
    }

    static let signature: [UInt8] = [0x50, 0x4B, 3, 4]
    /// Real sheets shrink to between a fifth and a hundredth, and deflate cannot get far past a thousandth.
    private static let ratioLimit: UInt64 = 400

    /// What is read in place of some parts, by their names in lower case. Nil hides one.
    var overlay: [String: (any ByteSource)?] = [:]

    private var handle: OpaquePointer?
    private let source: ZipSource
    private var added: [ZipSource] = []
    private let lock = NSLock()
    /// In an archive that is only read, the parts by their names in small letters. libzip would compare each name.
    private var indices: [[UInt8]: UInt64]?

    /// With an `output`, parts can be changed, and `finish` writes the new archive there. No bytes are an empty one.
    init(_ bytes: any ByteSource, output: OpenFile? = nil) throws {
        source = try ZipSource(bytes, output: output)
        let sourceHandle = source.makeHandle()
        handle = zip_open_from_source(sourceHandle, output == nil ? ZIP_RDONLY : 0, nil)
        guard handle != nil else {
            zip_source_free(sourceHandle)
            throw source.failure ?? DataError.damaged(tr("The workbook is cut short or damaged"))
        }
        guard output == nil else { return }
        let named = (0..<UInt64(max(zip_get_num_entries(handle, 0), 0))).compactMap {
            [handle] index in
            zip_get_name(handle, index, 0).map {
                (String(cString: $0).utf8.map(\.lowercased), index)
            }
        }
        indices = Dictionary(named) { first, _ in first }
    }

    deinit { zip_discard(handle) }

    /// In lower case.
    var names: [String] { indices?.keys.map { String(decoding: $0, as: UTF8.self) } ?? [] }

    func contains(_ name: String) -> Bool {
        overlay[name.lowercased()].map { $0 != nil } ?? (index(of: name) != nil)
    }

    func open(_ name: String) throws -> Part {
        if case let bytes?? = overlay[name.lowercased()] {
            var offset = 0
            return Part(size: try bytes.size(upTo: .max)) { limit in
                let piece = try bytes.bytes(in: offset..<offset + limit)
                offset += piece.count
                return piece
            }
        }
        lock.lock()
        defer { lock.unlock() }
        var status = zip_stat_t()
        guard let index = index(of: name), zip_stat_index(handle, index, 0, &status) == 0 else {
            throw DataError.damaged(tr("The workbook lacks its part “%s”", name.excerpt))
        }
        guard status.encryption_method == ZIP_EM_NONE else { throw DataError.encryptedWorkbook }
        guard status.size < Limits.spooledBytes,
            status.size < 16 << 20 || status.size / Self.ratioLimit < status.comp_size
        else {
            throw DataError.expandsTooMuch
        }
        guard let part = zip_fopen_index(handle, index, 0) else {
            throw error(zip_strerror(handle))
        }
        return Part(
            size: Int(status.size), next: Inflater(part, size: Int(status.size), in: self).read)
    }

    /// A part that is there keeps its place in the archive.
    func set(_ name: String, to bytes: any ByteSource, compresses: Bool = true) throws {
        let content = try ZipSource(bytes)
        added.append(content)
        let contentHandle = content.makeHandle()
        let isNew = !contains(name)
        let place =
            index(of: name).map {
                zip_file_replace(handle, $0, contentHandle, 0) == 0 ? Int64($0) : -1
            }
            ?? zip_file_add(handle, name, contentHandle, 0)
        guard place >= 0 else {
            zip_source_free(contentHandle)
            throw error(zip_strerror(handle))
        }
        // libzip's own level is the slowest, and gains little. It takes another only along with another method than the
        // part has, and its default method is deflate too.
        zip_set_file_compression(
            handle, UInt64(place),
            !compresses ? ZIP_CM_STORE : isNew ? ZIP_CM_DEFLATE : ZIP_CM_DEFAULT, 4)
    }

    func remove(_ name: String) { _ = index(of: name).map { zip_delete(handle, $0) } }

    /// The parts that were not changed are copied as they are stored.
    func finish() throws {
        guard zip_close(handle) == 0 else { throw error(zip_strerror(handle)) }
        handle = nil
    }

    /// Part names know no letter case, and some programs write them with backslashes.
    private func index(of name: String) -> UInt64? {
        func index(spelled name: String) -> UInt64? {
            guard let indices else {
                return UInt64(exactly: zip_name_locate(handle, name, ZIP_FL_NOCASE))
            }
            return indices[name.utf8.map(\.lowercased)]
        }
        return index(spelled: name) ?? index(spelled: name.replacing("/", with: "\\"))
    }

    private func error(_ message: UnsafePointer<CChar>) -> any Error {
        ([source] + added).lazy.compactMap(\.failure).first
            ?? DataError.damagedWorkbook(String(cString: message))
    }
}
