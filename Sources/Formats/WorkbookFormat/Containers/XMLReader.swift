import CExpat
import CScan
import RowanFiles
import RowanSupport
import Translation

/// Parses one part of a workbook with expat, a piece at a time. A subclass hears of its elements and text.
class XMLReader {
    /// The most bytes of one tag, comment or cell.
    static let tokenLimit = 16 << 20
    private static let depthLimit = 200

    private let parser: XML_Parser?
    private let size: Int
    /// Gives at most so many more bytes, and none at the end.
    private let read: (Int) throws -> [UInt8]
    private let name: String
    @exclusivity(unchecked) private var failure: (any Error)?
    @exclusivity(unchecked) private(set) final var depth = 0
    private var ahead: [UInt8]?
    private var parsedCount = 0
    /// How many of those bytes expat has not seen, since they were plain.
    private var skippedCount = 0
    /// Where the last element that expat has closed ends, among the bytes that it has seen.
    @exclusivity(unchecked) private var lastElementEnd = -1
    /// Where the tag is in the part, while one that expat has not seen is told of.
    @exclusivity(unchecked) private var plainTag: Range<Int>?
    private var isUTF8 = false

    init(_ name: String, in archive: ZipArchive) throws {
        let part = try archive.open(name)
        self.name = name
        parser = XML_ParserCreate(nil)
        size = part.size
        read = part.read
        listen()
    }

    /// For text that is UTF-8, whatever it declares.
    init(_ name: String, utf8 source: any ByteSource, from start: Int) {
        var offset = start
        self.name = name
        parser = XML_ParserCreate("UTF-8")
        size = source.knownSize ?? .max
        read = { limit in
            let piece = try source.bytes(in: offset..<offset + limit)
            offset += piece.count
            return piece
        }
        listen()
    }

    private func listen() {
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetElementHandler(
            parser,
            { context, name, attributes in
                XMLReader.notify(context) { reader in
                    reader.depth &+= 1
                    guard reader.depth < XMLReader.depthLimit else {
                        throw DataError.expandsTooMuch
                    }
                    try reader.start(XMLName(name), XMLAttributes(list: attributes))
                }
            },
            { context, name in
                XMLReader.notify(context) { reader in
                    try reader.end(XMLName(name))
                    reader.depth &-= 1
                    if reader.depth <= 2 {
                        reader.lastElementEnd = reader.tagRange.upperBound - reader.skippedCount
                    }
                }
            })
        XML_SetCharacterDataHandler(parser) { context, text, count in
            XMLReader.notify(context) {
                try $0.text(
                    .init(
                        start: UnsafeRawPointer(text)?.assumingMemoryBound(to: UInt8.self),
                        count: Int(count)))
            }
        }
        XML_SetStartDoctypeDeclHandler(parser) { context, _, _, _, _ in
            XMLReader.notify(context) { _ in
                throw DataError.refused(
                    tr(
                        "The workbook declares a document type, as XML entities need. No spreadsheet writes those, so it is not read"
                    ))
            }
        }
    }

    deinit { XML_ParserFree(parser) }

    /// The name of an element that the part has very many of, at a depth of at most 3. Those that are plain are read without expat.
    var repeatedElement: String? { nil }

    func start(_ name: XMLName, _ attributes: XMLAttributes) throws {}

    func end(_ name: XMLName) throws {}

    /// One text may come in several pieces.
    func text(_ bytes: UnsafeBufferPointer<UInt8>) throws {}

    final var fraction: Double { Double(parsedCount) / Double(max(size, 1)) }

    /// How many of the part's bytes have been given to the parser.
    final var offset: Int { parsedCount }

    /// Where the tag that is being told of is in the part. The end of an element such as `<a/>` takes no bytes.
    final var tagRange: Range<Int> {
        if let plainTag { return plainTag }
        let start = XML_GetCurrentByteIndex(parser) + skippedCount
        return start..<start + Int(XML_GetCurrentByteCount(parser))
    }

    /// Parses some more, and returns false at the end.
    final func step() throws -> Bool {
        try WorkProgress.checkCurrent()
        let piece = try ahead.take() ?? read(64 << 10)
        guard parsedCount >= 512 << 10, !piece.isEmpty else { return try parse(piece) }
        // Once the first rows are out, another core inflates the next piece meanwhile.
        // Each of the two is touched by one thread only, and both have ended when this returns.
        nonisolated(unsafe) let shared = (reader: self, read: read)
        ahead = try WorkPool.share(0..<2, among: 2) { jobs in
            guard jobs.lowerBound == 0 else { return try shared.read(1 << 20) }
            _ = try shared.reader.parse(piece)
            return []
        }[1]
        return true
    }

    final func readToEnd() throws { while try step() {} }

    private func parse(_ piece: [UInt8]) throws -> Bool {
        if parsedCount == 0 { isUTF8 = (try? XMLText.requireUTF8(piece)) != nil }
        guard isUTF8, !piece.isEmpty, let ending = repeatedElement.map({ Array(($0 + ">").utf8) })
        else {
            return try piece.withUnsafeBufferPointer(parseWithExpat)
        }
        var text = piece + [0]
        var element = PlainElement()
        try text.withUnsafeMutableBufferPointer { text in
            guard var next = text.baseAddress else { return }
            let end = next + piece.count
            while next < end {
                // Right after an element, expat is in no comment and holds no part of a tag.
                while lastElementEnd == parsedCount - skippedCount, depth > 0,
                    let after = element.take(at: next)
                {
                    try tell(of: element, takenAt: next)
                    parsedCount += after - next
                    skippedCount += after - next
                    next = after
                }
                guard next < end else { return }
                let length =
                    scan_find(scan_best_kernel(), next, end - next, ending, ending.count)
                    + ending.count
                let found = min(next + length, end)
                _ = try parseWithExpat(.init(start: next, count: found - next))
                next = found
            }
        }
        return true
    }

    private func tell(of element: borrowing PlainElement, takenAt place: PlainElement.Cursor) throws
    {
        let origin = place - parsedCount
        defer { plainTag = nil }
        func name(_ start: PlainElement.Cursor) -> XMLName {
            XMLName(UnsafeRawPointer(start).assumingMemoryBound(to: CChar.self))
        }
        for token in element.found {
            switch token {
            case .start(let text, let attributes, let tagEnd):
                plainTag = Range(uncheckedBounds: (text - 1 - origin, tagEnd - origin))
                depth &+= 1
                try start(name(text), element.attributes(from: attributes))
            case .end(let text, let tag):
                plainTag = Range(
                    uncheckedBounds: (tag.lowerBound - origin, tag.upperBound - origin))
                try end(name(text))
                depth &-= 1
            case .text(let start, let count): try text(.init(start: start, count: count))
            }
        }
    }

    private func parseWithExpat(_ piece: UnsafeBufferPointer<UInt8>) throws -> Bool {
        parsedCount += piece.count
        let status = piece.withUnsafeBytes {
            XML_Parse(
                parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32($0.count),
                piece.isEmpty ? 1 : 0)
        }
        if let failure { throw failure }
        guard status == XML_STATUS_OK else {
            throw DataError.damagedWorkbook(
                "\(name.excerpt): \(String(cString: XML_ErrorString(XML_GetErrorCode(parser))))")
        }
        // expat keeps a token that has not ended in memory.
        guard
            piece.isEmpty
                || parsedCount - skippedCount - XML_GetCurrentByteIndex(parser) < Self.tokenLimit
        else { throw DataError.expandsTooMuch }
        return !piece.isEmpty
    }

    @inline(__always)
    private static func notify(
        _ context: UnsafeMutableRawPointer?, _ tell: (XMLReader) throws -> Void
    ) {
        guard let context else { return }
        let reader = Unmanaged<XMLReader>.fromOpaque(context).takeUnretainedValue()
        guard reader.failure == nil else { return }
        do { try tell(reader) } catch {
            reader.failure = error
            XML_StopParser(reader.parser, 0)
        }
    }
}
