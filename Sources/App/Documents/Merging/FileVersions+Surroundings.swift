import RowanExecution
import RowanFormatKit
import RowanTables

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
                decoding: source.summary.hasNotations
                    ? Self.compact(bytes) : Self.outline(bytes, writtenAs: source.summary),
                as: UTF8.self)
        }
    }

    /// Nil unless the tables share one text.
    private static func text(outside tables: [TableSource]) throws -> [UInt8]? {
        guard tables.first?.reader.capability((any TextSpanning).self) != nil else { return nil }
        let spanning = tables.compactMap { $0.reader.capability((any TextSpanning).self) }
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

    /// Titles and footers on one line, with commas between their cells whatever the file has. A line that names the
    /// delimiter is none of those, and neither are the three dots that stand for a table with no footer.
    private static func outline(_ bytes: [UInt8], writtenAs summary: FormatSummary) -> [UInt8] {
        var lines: [String] = []
        for line in String(decoding: bytes, as: UTF8.self).split(whereSeparator: \.isNewline) {
            var cells = cells(in: line, writtenAs: summary)
            while cells.last == "" { cells.removeLast() }
            guard cells.first?.hasPrefix("sep=") == false else { continue }
            lines.append(cells.map { $0.contains(",") ? "\"\($0)\"" : $0 }.joined(separator: ","))
        }
        if lines.last == "..." { lines.removeLast() }
        return Array(lines.joined(separator: " / ").utf8)
    }

    private static func cells(in line: Substring, writtenAs summary: FormatSummary) -> [String] {
        let quote = summary.quote ?? "\""
        var cells = [""]
        var isQuoted = false
        for character in line {
            if character == quote {
                isQuoted.toggle()
            } else if character == summary.delimiter ?? ",", !isQuoted {
                cells.append("")
            } else {
                cells[cells.count - 1].append(character)
            }
        }
        return cells.map { String($0.trimmed) }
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
