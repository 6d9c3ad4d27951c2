import CUchardet
import Glibc

/// Converts text to UTF-8 with iconv. A byte that is not of the encoding becomes U+FFFD.
final class Transcoder {
    private static let placeholder = Array("\u{FFFD}".utf8)

    private let converter: iconv_t
    private let unitSize: Int

    init(from encoding: String) throws {
        guard !encoding.isEmpty, !encoding.contains("/"),
            let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1
        else { throw RecordsError.unknownEncoding(encoding) }
        self.converter = converter
        unitSize = encoding.hasPrefix("UTF-16") ? 2 : encoding.hasPrefix("UTF-32") ? 4 : 1
    }

    deinit { iconv_close(converter) }

    /// Unless `isLast`, a character that is cut off at the end is left unused. So is all
    /// that would make the text longer than `limit`.
    func convert(_ bytes: [UInt8], isLast: Bool, limit: Int = .max) -> (text: [UInt8], used: Int) {
        var input = bytes.map { CChar(bitPattern: $0) }
        var (text, left) = ([UInt8](), bytes.count)
        var output = [CChar](repeating: 0, count: bytes.count * 4 + 16)
        input.withUnsafeMutableBufferPointer { input in
            output.withUnsafeMutableBufferPointer { output in
                func run(
                    _ from: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?,
                    _ left: UnsafeMutablePointer<Int>?
                ) -> Int32 {
                    let size = min(output.count, limit - text.count)
                    var (to, room) = (output.baseAddress, size)
                    let failure = iconv(converter, from, left, &to, &room) == -1 ? errno : 0
                    text += UnsafeRawBufferPointer(
                        start: output.baseAddress, count: size - room)
                    return failure
                }
                while left > 0 {
                    var from = input.baseAddress?.advanced(by: input.count - left)
                    let failure = run(&from, &left)
                    if failure == EINVAL && !isLast || failure == E2BIG && limit != .max { break }
                    guard failure == EILSEQ || failure == EINVAL else { continue }
                    guard text.count + Self.placeholder.count <= limit else { break }
                    text += Self.placeholder
                    left -= min(unitSize, left)
                }
                // Some converters hold a letter back, in case an accent follows.
                if isLast { _ = run(nil, nil) }
            }
        }
        return (text, bytes.count - left)
    }

    /// Whether `byte` starts a longer character.
    func needsMore(after byte: UInt8) -> Bool {
        defer { _ = convert([], isLast: true) }
        return convert([byte], isLast: false).used == 0
    }
}

/// Another source's text, as UTF-8.
final class TranscodingStream: ByteStream {
    private static let stepSize = 256 << 10

    private let source: any ByteSource
    private let transcoder: Transcoder
    private var offset: Int

    init(_ source: any ByteSource, from encoding: TextEncoding) throws {
        self.source = source
        transcoder = try Transcoder(from: encoding.name)
        offset = encoding.markLength
    }

    var fraction: Double { source.fraction(at: offset) }

    func next() throws -> [UInt8]? {
        let bytes = try source.bytes(in: offset..<offset + Self.stepSize)
        guard !bytes.isEmpty else { return nil }
        let (text, used) = transcoder.convert(bytes, isLast: bytes.count < Self.stepSize)
        offset += used
        return text
    }
}

/// An encoding with one byte for each character, which agrees with ASCII. Such a file is scanned as
/// it is, and only the cells that are read are converted.
struct CodePage: Equatable, Sendable {
    private let upperHalf: [[UInt8]]

    /// Nil for any other kind of encoding.
    init?(_ encoding: String) throws {
        let transcoder = try Transcoder(from: encoding)
        guard !(0...255).contains(where: transcoder.needsMore) else { return nil }
        let characters = (0...UInt8.max).map { transcoder.convert([$0], isLast: true).text }
        guard (0..<128).allSatisfy({ characters[$0] == [UInt8($0)] }) else { return nil }
        upperHalf = Array(characters[128...])
    }

    func decode(_ bytes: ArraySlice<UInt8>) -> [UInt8] {
        var (text, rest) = ([UInt8](), bytes)
        text.reserveCapacity(bytes.count + bytes.count / 8)
        while let other = rest.firstIndex(where: { $0 >= 128 }) {
            text += rest[..<other]
            append(rest[other], to: &text)
            rest = rest[(other + 1)...]
        }
        text += rest
        return text
    }

    func append(_ byte: UInt8, to text: inout [UInt8]) {
        if byte < 128 { text.append(byte) } else { text += upperHalf[Int(byte) - 128] }
    }
}
