import RowanSupport
import Translation

/// One file of a zip, tar or 7z archive.
package struct ArchivedFile: Sendable {
    /// It is only ever shown, and never opened.
    package let path: String
    package let bytes: any ByteSource

    package static func isArchive(head: [UInt8]) -> Bool {
        head.starts(with: [0x50, 0x4B, 3, 4]) || head.starts(with: [0x50, 0x4B, 5, 6])
            || head.starts(with: [0x37, 0x7A, 0xBC, 0xAF])
            || head.dropFirst(257).starts(with: "ustar".utf8) && head.contains(0)
    }

    /// The wanted files, in the archive's order. They are unpacked into one temporary file, as far as they are read.
    package static func all(in source: any ByteSource, where isWanted: (String) -> Bool) throws
        -> [ArchivedFile]
    {
        let reader = try ArchiveReader(archive: source)
        let archiveSize = try source.size(upTo: .max)
        var entries: [(path: String, range: Range<Int>)] = []
        var sizes: [Int?] = []
        while let entry = try reader.nextEntry() {
            try WorkProgress.checkCurrent()
            guard !entry.isFolder, isWanted(entry.path) else {
                sizes.append(nil)
                continue
            }
            guard entry.isFile else {
                throw DataError.unreadableFile(
                    entry.path, reason: tr("It is a link, and has no content in the archive"))
            }
            guard !entry.isEncrypted else {
                throw DataError.unsupported(kind: tr("an archive with a password"))
            }
            let start = entries.last?.range.upperBound ?? 0
            let end = start + min(entry.size, Int.max / 4)
            try Limits.requireExpansion(of: archiveSize, to: end)
            entries.append((entry.path, start..<end))
            sizes.append(entry.size)
            guard entries.count <= Limits.files else { throw DataError.tooManyFiles }
        }
        let contents = try SpooledSource(ContentStream(source, sizes: sizes))
        return entries.map {
            ArchivedFile(path: $0.path, bytes: Slice(source: contents, range: $0.range))
        }
    }

    private struct Slice: ByteSource {
        let source: any ByteSource
        let range: Range<Int>

        var knownSize: Int? { range.count }

        func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
            _ = try source.size(upTo: range.lowerBound + offset + buffer.count)
            try source.read(into: buffer, at: range.lowerBound + offset)
        }
    }
}

/// The bytes of some entries, one after another.
private final class ContentStream: ByteStream {
    let mayWait = false
    private let source: any ByteSource
    private let reader: ArchiveReader
    /// Of the entries that are still to come. It is nil for one that is not wanted.
    private var sizes: ArraySlice<Int?>
    private var missingCount = 0

    init(_ source: any ByteSource, sizes: [Int?]) throws {
        self.source = source
        self.sizes = sizes[...]
        reader = try ArchiveReader(archive: source)
    }

    var fraction: Double { source.fraction(at: reader.offset) }

    func next() throws -> [UInt8]? {
        while missingCount == 0 {
            guard let size = sizes.popFirst() else { return nil }
            _ = try reader.nextEntry()
            missingCount = size ?? 0
        }
        let bytes = try reader.read()
        missingCount -= bytes.count
        // An entry's checksum is tested at its end, which has to come before its last bytes are trusted.
        guard !bytes.isEmpty, try missingCount > 0 || missingCount == 0 && reader.read().isEmpty
        else {
            throw DataError.damaged(
                tr("A file in the archive has another size than the archive says"))
        }
        return bytes
    }
}
