import CUchardet

/// Works out a file's encoding: by its mark, by whether it is UTF-8, or by which reading makes words.
package enum EncodingDetector {
    private static let marks: [(bytes: [UInt8], name: String)] = [
        (TextEncoding.utf8BOM, "UTF-8"), ([0xFF, 0xFE, 0, 0], "UTF-32LE"),
        ([0, 0, 0xFE, 0xFF], "UTF-32BE"),
        ([0xFF, 0xFE], "UTF-16LE"), ([0xFE, 0xFF], "UTF-16BE"),
    ]
    /// With how much each is held back: of two that fit, the commoner wins.
    private static let candidates: [(name: String, handicap: Double)] = [
        ("WINDOWS-1252", 0), ("WINDOWS-1250", 0.06), ("WINDOWS-1251", 0.05), ("CP932", 0.04),
        ("GB18030", 0.08), ("CP949", 0.07),
        ("BIG5", 0.1), ("EUC-JP", 0.09), ("WINDOWS-1254", 0.08), ("WINDOWS-1257", 0.11),
        ("WINDOWS-1253", 0.1), ("WINDOWS-1255", 0.12),
        ("WINDOWS-1256", 0.12), ("WINDOWS-874", 0.16), ("KOI8-R", 0.14), ("ISO-8859-2", 0.15),
        ("MACINTOSH", 0.16), ("CP850", 0.19),
    ]
    /// uchardet's names, and the Windows code pages that extend them or are likelier.
    private static let windowsTwins: [String: String] = [
        "ISO-8859-1": "WINDOWS-1252", "ISO-8859-15": "WINDOWS-1252", "ISO-8859-2": "WINDOWS-1250",
        "MAC-CENTRALEUROPE": "WINDOWS-1250",
        "MAC-CYRILLIC": "WINDOWS-1251", "ISO-8859-7": "WINDOWS-1253", "ISO-8859-9": "WINDOWS-1254",
        "ISO-8859-8": "WINDOWS-1255",
        "ISO-8859-13": "WINDOWS-1257", "SHIFT_JIS": "CP932", "UHC": "CP949", "EUC-KR": "CP949",
        "TIS-620": "WINDOWS-874", "ISO-8859-11": "WINDOWS-874",
    ]
    /// Spellings that people use and iconv does not know.
    private static let aliases: [String: String] = [
        "UTF8": "UTF-8", "UTF-8-SIG": "UTF-8", "UTF16": "UTF-16", "UTF-16-LE": "UTF-16LE",
        "UTF-16-BE": "UTF-16BE", "LATIN-1": "ISO-8859-1",
        "SHIFT-JIS": "CP932", "SJIS": "CP932", "MAC-ROMAN": "MACINTOSH", "MACROMAN": "MACINTOSH",
    ]
    private static let headSize = 1 << 20
    private static let excerptSize = 64 << 10

    package static func encoding(of source: any ByteSource, chosen: String?) throws -> TextEncoding
    {
        let head = try source.bytes(in: 0..<(source.knownSize == nil ? excerptSize : headSize))
        let mark = marks.first { head.starts(with: $0.bytes) }
        if let chosen { return encoding(named: chosen, mark: mark, head: head) }
        if let mark { return TextEncoding(name: mark.name, bomLength: mark.bytes.count) }
        if let wide = unmarkedUTF16(head) { return TextEncoding(name: wide) }

        let isWhole = try source.size(upTo: head.count + 1) == head.count
        let excerpts = try [head] + (isWhole ? [] : laterExcerpts(of: source))
        let counts = excerpts.map {
            $0.withUnsafeBufferPointer { $0.countUTF8(isExcerpt: !isWhole) }
        }
        let (valid, invalid) = counts.reduce((0, 0)) { ($0.0 + $1.valid, $0.1 + $1.invalid) }
        guard invalid > valid else {
            return TextEncoding(isProven: invalid == 0 && (valid > 0 || isWhole))
        }
        return legacyEncoding(of: excerpts)
    }

    private static func encoding(
        named chosen: String, mark: (bytes: [UInt8], name: String)?, head: [UInt8]
    ) -> TextEncoding {
        var name = aliases[chosen.uppercased().replacing("_", with: "-")] ?? chosen.uppercased()
        if let mark, mark.name.hasPrefix(name) {
            return TextEncoding(name: mark.name, bomLength: mark.bytes.count)
        }
        if name == "UTF-16" { name = unmarkedUTF16(head) ?? "UTF-16LE" }
        return TextEncoding(name: name, isProven: name != "UTF-8")
    }

    /// Delimiters, digits and line ends have a zero byte, always on the same side.
    private static func unmarkedUTF16(_ head: [UInt8]) -> String? {
        let pairs = min(head.count, 4096) / 2
        let zeros = [0, 1].map { side in (0..<pairs).count { head[2 * $0 + side] == 0 } }
        guard max(zeros[0], zeros[1]) >= max(pairs / 4, 2),
            min(zeros[0], zeros[1]) * 8 <= max(zeros[0], zeros[1])
        else { return nil }
        return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE"
    }

    private static func laterExcerpts(of source: any ByteSource) throws -> [[UInt8]] {
        guard let size = source.knownSize else {
            return [try source.bytes(in: excerptSize..<headSize)]
        }
        return try (1...8).map { try source.bytes(in: size * $0 / 8 - excerptSize..<size * $0 / 8) }
    }

    private static func legacyEncoding(of excerpts: [[UInt8]]) -> TextEncoding {
        let sample = oddLines(in: excerpts)
        let hint = hint(for: sample).map { windowsTwins[$0] ?? $0 }
        let unlisted = hint.flatMap { hint in
            candidates.contains { $0.name == hint } ? nil : (name: hint, handicap: 0.3)
        }
        // uchardet is sure of itself on a few letters, and right on many.
        let oddCount = sample.count { $0 >= 0x80 }
        let trust = oddCount > 40 ? 0.15 : 0.045
        let readings = (candidates + (unlisted.map { [$0] } ?? [])).compactMap {
            candidate -> (name: String, text: String, cost: Double)? in
            guard let transcoder = try? Transcoder(from: candidate.name) else { return nil }
            let text = String(
                decoding: transcoder.convert(sample, isLast: true).text, as: UTF8.self)
            let oddness = TextOddness.of(text, bytes: sample, encoding: candidate.name)
            return (
                candidate.name, text,
                oddness + candidate.handicap - (candidate.name == hint ? trust : 0)
            )
        }.sorted { $0.cost < $1.cost }
        guard let best = readings.first else { return TextEncoding(isProven: false) }
        // A word or two proves little, except that Western text is by far the commonest.
        let margin = oddCount <= 6 && best.name != candidates[0].name ? 0.1 : 0.015
        let rival = readings.first { $0.text != best.text && $0.cost < best.cost + margin }
        return TextEncoding(name: best.name, rival: rival?.name)
    }

    /// Some of the lines that are not ASCII; of a very long one, from a little before its first odd byte.
    private static func oddLines(in excerpts: [[UInt8]]) -> [UInt8] {
        var sample: [UInt8] = []
        for excerpt in excerpts {
            var rest = excerpt[...]
            while sample.count < 6000, let odd = rest.firstIndex(where: { $0 >= 0x80 }) {
                let before = rest[..<odd].suffix(40)
                let start = before.lastIndex(where: \.isLineEnd).map { $0 + 1 } ?? before.startIndex
                let line = rest[start...].prefix(400).prefix { !$0.isLineEnd }
                sample += line + [.lineFeed]
                rest = rest[line.endIndex...].drop { !$0.isLineEnd }
            }
        }
        return sample
    }

    private static func hint(for bytes: [UInt8]) -> String? {
        let detector = uchardet_new()
        defer { uchardet_delete(detector) }
        uchardet_handle_data(detector, bytes.map { CChar(bitPattern: $0) }, bytes.count)
        uchardet_data_end(detector)
        let name = String(cString: uchardet_get_charset(detector)).uppercased()
        return name.isEmpty || name.hasPrefix("UTF") || name == "ASCII" ? nil : name
    }
}
