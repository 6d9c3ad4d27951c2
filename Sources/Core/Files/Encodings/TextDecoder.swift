/// Converts text to UTF-8. A byte that is not of the encoding becomes U+FFFD.
package protocol TextDecoder {
    /// Unless `isLast`, a character that is cut off at the end is left unused. So is all that would
    /// make the text longer than `limit`.
    func convert(_ bytes: [UInt8], isLast: Bool, limit: Int) -> (text: [UInt8], used: Int)
}

extension TextEncoding {
    /// A one-byte code page goes by its table. iconv holds some of their letters back in case an
    /// accent follows, so what it has written would not tell how far it has read.
    func makeDecoder() throws -> any TextDecoder {
        try CodePage(name) ?? Transcoder(from: name)
    }
}

/// Another source's text, as UTF-8.
final class TranscodingStream: ByteStream {
    private static let stepSize = 256 << 10

    private let source: any ByteSource
    private let decoder: any TextDecoder
    private var offset: Int

    init(_ source: any ByteSource, from encoding: TextEncoding) throws {
        self.source = source
        decoder = try encoding.makeDecoder()
        offset = encoding.bomLength
    }

    var fraction: Double { source.fraction(at: offset) }

    func next() throws -> [UInt8]? {
        let bytes = try source.bytes(in: offset..<offset + Self.stepSize)
        guard !bytes.isEmpty else { return nil }
        let (text, used) = decoder.convert(bytes, isLast: bytes.count < Self.stepSize, limit: .max)
        offset += used
        return text
    }
}
