import CExif
import RowanFiles
import RowanSupport

/// Gets a picture's EXIF data out of its file, in the form that libexif reads. That finds it only in a JPEG.
enum ExifBlock {
    private static let header = Array("Exif\0\0".utf8)
    /// libexif reads no larger block than this.
    private static let largestSize = 0xFFFE
    private static let maximumChunkCount = 100_000

    /// Nil if there is none.
    static func read(from photo: FileLocation) throws -> [UInt8]? {
        let file = try OpenFile(reading: photo)
        let source = FileSource(file: file, knownSize: try file.status().st_size)
        let tiff: [UInt8]?
        switch PictureFormat.name(of: try source.bytes(in: 0..<12)) {
        case "PNG": tiff = try chunk(named: "eXIf", in: source, isRIFF: false)
        case "WebP": tiff = try chunk(named: "EXIF", in: source, isRIFF: true)
        case "TIFF": tiff = try TIFFTags(of: source).compacted()
        default: return loaded(from: photo)
        }
        // Some programs write the header that JPEG has in other formats too.
        return tiff.map { $0.starts(with: header) ? $0 : header + $0 }
    }

    private static func loaded(from photo: FileLocation) -> [UInt8]? {
        let loader = exif_loader_new()
        defer { exif_loader_unref(loader) }
        photo.withCString { exif_loader_write_file(loader, $0) }
        var bytes = UnsafePointer<UInt8>?.none
        var count = UInt32(0)
        exif_loader_get_buf(loader, &bytes, &count)
        return count > 0 ? Array(UnsafeBufferPointer(start: bytes, count: Int(count))) : nil
    }

    /// A RIFF chunk has its name and then its length, and is padded to an even one. PNG has them the other
    /// way round, and a checksum after the data.
    private static func chunk(named name: String, in source: FileSource, isRIFF: Bool) throws
        -> [UInt8]?
    {
        var offset = isRIFF ? 12 : 8
        for _ in 0..<maximumChunkCount {
            let head = try source.bytes(in: offset..<offset + 8)
            guard head.count == 8 else { break }
            let length = Int(bytes: isRIFF ? head[4...] : head[..<4], isLittleEndian: isRIFF)
            offset += 8
            if (isRIFF ? head[..<4] : head[4...]).elementsEqual(name.utf8) {
                return try source.bytes(in: offset..<offset + min(length, largestSize))
            }
            offset += length + (isRIFF ? length % 2 : 4)
        }
        return nil
    }
}

/// The tags of a TIFF file. They may lie anywhere among its pixels, so the few that are shown are gathered.
private struct TIFFTags {
    private typealias Entry = (head: ArraySlice<UInt8>, value: [UInt8])

    /// The make, the model, the rating, and the times of taking and of digitising.
    private static let wanted = [0x10F, 0x110, 0x4746, 0x9003, 0x9004]
    private static let exifDirectory = 0x8769
    private static let entrySize = 12

    private let source: FileSource
    private let start: [UInt8]

    init(of source: FileSource) throws {
        self.source = source
        start = try source.bytes(in: 0..<8)
    }

    /// A small TIFF structure with one directory.
    func compacted() throws -> [UInt8] {
        let entries = try entries(at: number(start.dropFirst(4)), followsLink: true)
        var directory = start[..<4] + bytes(8, count: 4) + bytes(entries.count, count: 2)
        var values = [UInt8]()
        let valuesStart = directory.count + entries.count * Self.entrySize + 4
        for (head, value) in entries {
            directory += head
            directory += value.count > 4 ? bytes(valuesStart + values.count, count: 4) : value
            if value.count > 4 { values += value }
        }
        return directory + bytes(0, count: 4) + values
    }

    private func entries(at offset: Int, followsLink: Bool) throws -> [Entry] {
        let count = number(try source.bytes(in: offset..<offset + 2))
        let table = try source.bytes(in: offset + 2..<offset + 2 + count * Self.entrySize)
        return try (0..<table.count / Self.entrySize).flatMap { index -> [Entry] in
            let entry = table.dropFirst(index * Self.entrySize).prefix(Self.entrySize)
            let tag = number(entry.prefix(2))
            let length = number(entry.dropFirst(4).prefix(4))
            let place = number(entry.suffix(4))
            if tag == Self.exifDirectory, followsLink {
                return try entries(at: place, followsLink: false)
            }
            guard Self.wanted.contains(tag), length <= 256 else { return [] }
            // The longer values that are wanted are all text, with a byte for each character.
            let value =
                length > 4 ? try source.bytes(in: place..<place + length) : Array(entry.suffix(4))
            return value.count == max(length, 4) ? [(entry.prefix(8), value)] : []
        }
    }

    private var isLittleEndian: Bool { start.first == UInt8(ascii: "I") }

    private func number(_ bytes: some BidirectionalCollection<UInt8>) -> Int {
        Int(bytes: bytes, isLittleEndian: isLittleEndian)
    }

    private func bytes(_ number: Int, count: Int) -> [UInt8] {
        let low = (0..<count).map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
        return isLittleEndian ? low : low.reversed()
    }
}

extension Int {
    fileprivate init(bytes: some BidirectionalCollection<UInt8>, isLittleEndian: Bool) {
        self = (isLittleEndian ? Array(bytes.reversed()) : Array(bytes)).reduce(0) {
            $0 << 8 | Int($1)
        }
    }
}
