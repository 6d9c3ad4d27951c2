import CUchardet
import Translation

/// Writes new text in a file's encoding, or says which character that lacks.
final class TextEncoder {
    private let name: String
    private let converter: iconv_t
    private let decoder: Transcoder

    /// Throws for an encoding in which a character's bytes depend on what came before it.
    init(to encoding: String) throws {
        decoder = try Transcoder(from: encoding)
        guard let converter = iconv_open(encoding, "UTF-8"), Int(bitPattern: converter) != -1 else {
            throw RecordsError.unknownEncoding(encoding)
        }
        (name, self.converter) = (encoding, converter)
        let addsMark = convert([0x61]).map { $0 + $0 } != convert([0x61, 0x61])
        let shifts = ["2022", "UTF-7", "UTF7"].contains(where: encoding.contains)
        if addsMark || shifts {
            throw RecordsError.unencodable(
                tr("Rowan cannot make changes in the encoding %s", encoding))
        }
    }

    deinit { iconv_close(converter) }

    func encode(_ text: [UInt8]) throws -> [UInt8] {
        if let bytes = faithfullyConverted(text) { return bytes }
        let string = String(decoding: text, as: UTF8.self)
        let lacking = string.first { faithfullyConverted(Array($0.utf8)) == nil }
        throw RecordsError.unencodable(
            tr(
                "The file's encoding, %s, has no “%s”", name,
                lacking.map(String.init) ?? String(string.prefix(20)))
        )
    }

    /// iconv puts a look-alike in place of some characters, which reading them back shows.
    private func faithfullyConverted(_ text: [UInt8]) -> [UInt8]? {
        convert(text).flatMap { decoder.convert($0, isLast: true).text == text ? $0 : nil }
    }

    private func convert(_ text: [UInt8]) -> [UInt8]? {
        var input = text.map { CChar(bitPattern: $0) }
        var output = [CChar](repeating: 0, count: text.count * 4 + 16)
        let length: Int? = input.withUnsafeMutableBufferPointer { input in
            output.withUnsafeMutableBufferPointer { output in
                var (from, left, to, room) = (
                    input.baseAddress, input.count, output.baseAddress, output.count
                )
                let result = iconv(converter, &from, &left, &to, &room)
                iconv(converter, nil, nil, &to, &room)
                return result == -1 ? nil : output.count - room
            }
        }
        return length.map { output.prefix($0).map(UInt8.init(bitPattern:)) }
    }
}
