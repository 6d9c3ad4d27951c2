import FileSupport
import FormatSupport
import TableCore

extension FileVersions.Tables {
    /// Each file's text outside the table, without what only lays it out. Other tables of the file are no part of it, if
    /// all are looked at.
    package func surroundings() throws -> [String] {
        try zip(sources, neighbours).map { source, neighbours in
            guard let source else { return "" }
            let bytes =
                try Self.text(outside: neighbours) ?? source.stored.capability(
                    (any Surrounded).self)?.surroundings() ?? []
            return String(
                decoding: source.summary.hasNotations ? Self.compact(bytes) : Self.words(bytes),
                as: UTF8.self)
        }
    }

    /// Nil unless the tables share one text.
    private static func text(outside tables: [TableSource]) throws -> [UInt8]? {
        let spanning = tables.compactMap { $0.stored.capability((any TextSpanning).self) }
        guard let text = spanning.first?.text else { return nil }
        for table in tables { try table.waitUntilCounted() }
        var bytes: [UInt8] = []
        var offset = text.start
        for span in try spanning.compactMap({ try $0.recordSpan() }).sorted(by: {
            $0.lowerBound < $1.lowerBound
        }) {
            bytes += try text.source.bytes(in: offset..<max(span.lowerBound, offset))
            offset = max(span.upperBound, offset)
        }
        return try bytes + text.source.bytes(in: offset..<Int.max)
    }

    /// Titles and footers, with one space for whatever is between their words and cells. A line that names the
    /// delimiter is none of those.
    private static func words(_ bytes: [UInt8]) -> [UInt8] {
        let words = bytes.split { $0 <= .space || ",;|\"".utf8.contains($0) }
        return Array(words.drop { $0.elementsEqual("sep=".utf8) }.joined(separator: [.space]))
    }

    /// JSON without the white space between its tokens.
    private static func compact(_ bytes: [UInt8]) -> [UInt8] {
        var isQuoted = false
        var isEscaped = false
        return bytes.filter { byte in
            if byte.isLineEnd || byte == .doubleQuote && !isEscaped {
                isQuoted = !byte.isLineEnd && !isQuoted
            }
            isEscaped = byte == .backslash && !isEscaped
            return isQuoted || byte > .space
        }
    }
}
