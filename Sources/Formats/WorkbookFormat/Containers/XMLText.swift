import RowanSupport
import Translation

/// Spells XML.
enum XMLText {
    /// Throws unless new text can be spliced into the part that starts with these bytes.
    static func requireUTF8(_ head: [UInt8]) throws {
        let declaration = String(
            decoding: head.prefix(200).prefix { $0 != UInt8(ascii: ">") }, as: UTF8.self
        ).lowercased()
        guard
            head.prefix(4).contains(0)
                || declaration.contains("encoding") && !declaration.contains("utf-8")
        else { return }
        throw DataError.refused(
            tr("The workbook's XML is not in UTF-8. Save it once from a spreadsheet, and edit that")
        )
    }

    /// For a text or an attribute. It must hold only characters that XML allows.
    static func escaped(_ text: String) -> String {
        guard
            text.utf8.contains(where: {
                $0 < .space || $0 == .doubleQuote || $0 == UInt8(ascii: "&")
                    || $0 | 2 == UInt8(ascii: ">")
            })
        else { return text }
        var result = ""
        for scalar in text.unicodeScalars {
            switch scalar {
            case "&": result += "&amp;"
            case "<": result += "&lt;"
            case ">": result += "&gt;"
            case "\"": result += "&quot;"
            case "\t", "\n", "\r": result += "&#\(scalar.value);"
            default: result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    /// A start tag that expat has accepted, with some attributes set. Those that are nil are taken away.
    static func tag(_ tag: [UInt8], setting attributes: KeyValuePairs<String, String?>) -> [UInt8] {
        attributes.reduce(tag) { Self.tag($0, setting: $1.key, to: $1.value) }
    }

    private static func tag(_ tag: [UInt8], setting name: String, to value: String?) -> [UInt8] {
        let new = value.map { Array(" \(name)=\"\(escaped($0))\"".utf8) } ?? []
        var start =
            tag.firstIndex { $0 <= .space || $0 == UInt8(ascii: "/") || $0 == UInt8(ascii: ">") }
            ?? 0
        while let opening = tag[start...].firstIndex(where: {
            $0 == .doubleQuote || $0 == .singleQuote
        }),
            let closing = tag[(opening + 1)...].firstIndex(of: tag[opening])
        {
            if tag[start..<opening].filter({ $0 > .space }).dropLast().elementsEqual(name.utf8) {
                return tag[..<start] + new + tag[(closing + 1)...]
            }
            start = closing + 1
        }
        return tag[..<start] + new + tag[start...]
    }

    /// The tag of an element such as `<a/>`, as the start of one that has content.
    static func opening(_ tag: [UInt8]) -> [UInt8] {
        tag.suffix(2).elementsEqual("/>".utf8) ? tag.dropLast(2) + ">".utf8 : tag
    }
}

extension ByteSink {
    /// Makes room for some markup, and adds it.
    mutating func append(_ pieces: String...) {
        for piece in pieces {
            reserve(piece.utf8.count)
            piece.withBytes { _ = put($0) }
        }
    }
}
