import Foundation
import RowanSupport

/// A web archive, or one of the files in it.
struct MIMEPart {
    private static let depthLimit = 4

    /// By their names in lower case.
    private var headers: [String: String] = [:]
    private let body: ArraySlice<UInt8>

    init(_ bytes: ArraySlice<UInt8>) {
        var rest = bytes
        var name = ""
        while !rest.isEmpty {
            let line = rest.prefix { $0 != .lineFeed }
            let colon = line.firstIndex(of: UInt8(ascii: ":"))
            if line.allSatisfy({ $0 <= .space }) {
                rest = rest.dropFirst(line.count + 1)
                break
            } else if line.first?.isBlank == true {
                headers[name, default: ""] += " " + String(decoding: line, as: UTF8.self).trimmed
            } else if let colon, line.first?.isLetter == true {
                name = String(decoding: line[..<colon], as: UTF8.self).lowercased()
                headers[name] = String(
                    String(decoding: line[(colon + 1)...], as: UTF8.self).trimmed)
            } else {
                break
            }
            rest = rest.dropFirst(line.count + 1)
        }
        body = rest
    }

    static func startsArchive(_ head: ArraySlice<UInt8>) -> Bool {
        let part = MIMEPart(head)
        return part.headers["mime-version"] != nil
            && (part.type.hasPrefix("multipart/") || part.type == "text/html")
    }

    /// Such as `text/html`.
    var type: String {
        (headers["content-type"] ?? "").prefix { $0 != ";" && $0 != " " }.lowercased()
    }

    var charset: String? { parameter("charset") }

    /// Whether a link in another part leads here. It is only ever compared, and never followed.
    func isTarget(of link: String) -> Bool {
        let wanted = link.removingPercentEncoding ?? link
        let location = headers["content-location"].map { $0.removingPercentEncoding ?? $0 } ?? ""
        return location == wanted || location.hasSuffix("/" + wanted)
            || link.hasPrefix("cid:")
                && ["<\(link.dropFirst(4))>", String(link.dropFirst(4))].contains(
                    headers["content-id"])
    }

    /// The parts that are files, in their order.
    func files(depth: Int = 0) -> [MIMEPart] {
        guard type.hasPrefix("multipart/"), depth < Self.depthLimit,
            let boundary = parameter("boundary")
        else { return [self] }
        var parts: [MIMEPart] = []
        var start: Int?
        var rest = body
        while let found = rest.range(ofText: "--" + boundary) {
            rest = rest[found.upperBound...]
            guard found.lowerBound == body.startIndex || body[found.lowerBound - 1].isLineEnd,
                rest.first ?? .space <= .space || rest.starts(with: "--".utf8)
            else { continue }
            if let start { parts.append(MIMEPart(body[start..<found.lowerBound])) }
            rest = rest.drop { $0 != .lineFeed }.dropFirst()
            start = rest.startIndex
        }
        if let start { parts.append(MIMEPart(body[start...])) }
        return parts.flatMap { $0.files(depth: depth + 1) }
    }

    func content() throws -> [UInt8] {
        switch headers["content-transfer-encoding"]?.lowercased() {
        case "quoted-printable": return Self.unquoted(body)
        case "base64":
            guard let data = Data(base64Encoded: Data(body.filter { $0 > .space })) else {
                throw DataError.cutShortArchive
            }
            return Array(data)
        default: return Array(body)
        }
    }

    private func parameter(_ name: String) -> String? {
        guard let header = headers["content-type"],
            let key = header.range(of: name + "=", options: .caseInsensitive)
        else { return nil }
        let rest = header[key.upperBound...]
        return String(
            rest.first == "\""
                ? rest.dropFirst().prefix { $0 != "\"" } : rest.prefix { $0 != ";" && $0 != " " })
    }

    /// Decodes quoted-printable text. An equals sign that starts no escape stands for itself.
    private static func unquoted(_ text: ArraySlice<UInt8>) -> [UInt8] {
        var bytes: [UInt8] = []
        var rest = text
        while let sign = rest.range(ofText: "=") {
            bytes += rest[..<sign.lowerBound]
            rest = rest[sign.upperBound...]
            let afterBlanks = rest.drop(while: \.isBlank)
            if let high = rest.first?.hexadecimalValue,
                let low = rest.dropFirst().first?.hexadecimalValue
            {
                bytes.append(high << 4 | low)
                rest = rest.dropFirst(2)
            } else if afterBlanks.first?.isLineEnd == true {
                rest = afterBlanks.dropFirst(afterBlanks.starts(with: "\r\n".utf8) ? 2 : 1)
            } else {
                bytes.append(UInt8(ascii: "="))
            }
        }
        return bytes + rest
    }
}
