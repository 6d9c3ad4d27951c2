import RowanFiles
import RowanSupport

/// Whether text is one JSON document, or has one on each line.
enum JSONForm {
    case document, lines

    private static let sampleSize = 256 << 10

    /// Nil for text that is not JSON. A delimited file can start with a bracket too.
    init?(of text: ScannableText, fileExtension: String) throws {
        let sample = try text.source.bytes(in: text.start..<text.start + Self.sampleSize)
        let start = sample.drop { $0 <= .space }
        let namesLines = ["jsonl", "ndjson"].contains(fileExtension)
        let namesJSON = namesLines || fileExtension.hasSuffix("json")
        guard let first = start.first else { return nil }

        let lines = start.split(maxSplits: 20, whereSeparator: \.isLineEnd).prefix(20).filter {
            !$0.allSatisfy(\.isBlank)
        }
        let wholeLines = lines.map {
            $0.first?.opensJSON == true && JSONText.isOneValue($0, isFinal: true)
        }
        let firstLineOpens = [UInt8(ascii: "["), UInt8(ascii: "{"), .comma].contains(
            lines.first?.last { !$0.isBlank } ?? 0)
        if wholeLines.first == true
            ? namesLines || lines.count > 1
            : !firstLineOpens && wholeLines.count(where: { $0 }) * 2 >= max(lines.count, 2)
                && (namesLines || first.opensJSON
                    || lines.count > 2 && !wholeLines.dropFirst().contains(false)
                        && lines[1].contains(UInt8(ascii: ":"))
                        && lines[0].last == UInt8(ascii: "}"))
        {
            self = .lines
        } else if !first.opensJSON, namesJSON,
            lines.prefix(5).contains(where: { $0.first?.opensJSON == true })
        {
            // A comment or the like above JSON is an error to name, and no reason to read it as a list.
            self = namesLines ? .lines : .document
        } else if !first.opensJSON {
            // Lines of plain values are a list in any case, but only JSON has escapes.
            guard namesLines, lines.allSatisfy({ JSONText.isOneValue($0, isFinal: true) }) else {
                return nil
            }
            self = .lines
        } else if namesLines, !firstLineOpens, !JSONText.isOneValue(start, isFinal: true) {
            self = .lines
        } else if namesJSON || JSONText.isOneValue(start, isFinal: sample.count < Self.sampleSize)
            || Self.startsPlainly(start, firstLine: lines[0])
        {
            self = .document
        } else {
            return nil
        }
    }

    /// Whether it starts as only JSON does, so that what is wrong later is a syntax error.
    private static func startsPlainly(_ bytes: ArraySlice<UInt8>, firstLine: ArraySlice<UInt8>)
        -> Bool
    {
        let symbols = Array(bytes.lazy.filter { $0 > .space }.prefix(3))
        let isFirstCell = firstLine.withUnsafeBufferPointer { line in
            var scanner = JSONScanner(bytes: line, isFinal: true)
            return (try? scanner.skipValue()) != nil && scanner.position < line.count
                && !line[scanner.position].opensJSON
        }
        return !isFirstCell
            && (symbols.starts(with: "{\"".utf8) || symbols.starts(with: "[{".utf8)
                || symbols.starts(with: "[[[".utf8))
    }
}
