import RowanSupport
import Translation

/// Writes new text in a file's encoding, or says which character that lacks.
package final class TextEncoder {
    /// Every encoding that shifts between sets of characters has to shift for one of these.
    private static let probes = ["a", "é", "я", "あ", "中", "한"].map { Array($0.utf8) }

    private let name: String
    private let converter: Converter
    private let decoder: any TextDecoder

    /// Throws for an encoding in which a character's bytes depend on what came before it, since
    /// pieces of such text cannot be cut out and joined.
    package init(to encoding: TextEncoding) throws {
        name = encoding.name
        decoder = try encoding.makeDecoder()
        converter = try Converter(from: "UTF-8", to: name)
        guard Self.probes.allSatisfy({ convert($0).map { $0 + $0 } == convert($0 + $0) }) else {
            throw DataError.unencodable(tr("Rowan cannot make changes in the encoding %s", name))
        }
    }

    package func encode(_ text: [UInt8]) throws -> [UInt8] {
        if let bytes = faithfullyConverted(text) { return bytes }
        let string = String(decoding: text, as: UTF8.self)
        let lacking = string.first { faithfullyConverted(Array($0.utf8)) == nil }
        throw DataError.unencodable(
            tr(
                "The file's encoding, %s, has no “%s”", name,
                lacking.map(String.init) ?? String(string.prefix(20)))
        )
    }

    /// iconv puts a look-alike in place of some characters, which reading them back shows. A letter may
    /// come back with its accent apart, which is the same text.
    private func faithfullyConverted(_ text: [UInt8]) -> [UInt8]? {
        guard let bytes = convert(text) else { return nil }
        let read = decoder.convert(bytes, isLast: true, limit: .max).text
        let isSame =
            read == text
            || String(decoding: read, as: UTF8.self) == String(decoding: text, as: UTF8.self)
        return isSame ? bytes : nil
    }

    private func convert(_ text: [UInt8]) -> [UInt8]? {
        var bytes: [UInt8] = []
        let failure = converter.convert(text[...], into: &bytes).failure
        converter.flush(into: &bytes)
        return failure == 0 ? bytes : nil
    }
}
