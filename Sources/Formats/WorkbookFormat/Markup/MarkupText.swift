import CScan
import RowanFiles
import RowanSupport

extension ScannableText {
    /// Programs that declare the one encoding write the other, which has more characters.
    private static let supersets: [String: String] = [
        "ISO-8859-1": "WINDOWS-1252", "LATIN1": "WINDOWS-1252", "ISO-8859-9": "WINDOWS-1254",
        "GB2312": "GB18030", "GBK": "GB18030", "SHIFT_JIS": "CP932", "X-SJIS": "CP932",
        "EUC-KR": "CP949", "KS_C_5601-1987": "CP949", "TIS-620": "WINDOWS-874",
    ]

    /// HTML or XML as UTF-8. Declarations are often untrue, so one counts only for text that has no byte order mark and
    /// is not valid UTF-8. `declared` is what the file's container says.
    init(markup bytes: any ByteSource, chosen: String?, declared: String? = nil) throws {
        let head = try bytes.bytes(in: 0..<8192)
        var encoding = try TextEncoding(of: bytes, chosen: chosen ?? Self.unmarkedUTF16(in: head))
        if encoding.isAssumed { encoding = try Self.encoding(afterASCIIIn: bytes) }
        let name = [declared?.uppercased(), Self.declaration(in: head)].compactMap { $0 }.first {
            !$0.hasPrefix("UTF") && !$0.hasSuffix("ASCII")
        }
        if chosen == nil, let name, encoding.guess != nil || name.hasPrefix("ISO-2022"),
            case let known = Self.supersets[name] ?? name, Self.isKnown(known)
        {
            encoding = try TextEncoding(of: bytes, chosen: known)
        }
        try self.init(bytes, encoding: encoding, allowsCodePage: false)
    }

    private static func isKnown(_ name: String) -> Bool {
        do { _ = try CodePage(name) } catch { return false }
        return true
    }

    private static func unmarkedUTF16(in head: [UInt8]) -> String? {
        guard head.count >= 4, head.prefix(4).allSatisfy({ $0 < 0x80 }) else { return nil }
        switch head.prefix(4).map({ $0 == 0 }) {
        case [false, true, false, true]: return "UTF-16LE"
        case [true, false, true, false]: return "UTF-16BE"
        default: return nil
        }
    }

    /// A large file is judged by excerpts, which may all be ASCII.
    private static func encoding(afterASCIIIn bytes: any ByteSource) throws -> TextEncoding {
        var offset = 0
        while case let piece = try bytes.bytes(in: offset..<offset + 1 << 20), !piece.isEmpty {
            try WorkProgress.checkCurrent()
            if piece.reduce(0, |) >= 0x80 {
                let more = try bytes.bytes(in: offset..<offset + 2 << 20)
                let whole = more.dropLast(more.reversed().prefix { $0 >= 0x80 }.count)
                return try TextEncoding(of: MemorySource(bytes: [.space] + whole), chosen: nil)
            }
            offset += piece.count
        }
        return .utf8
    }

    private static func declaration(in head: [UInt8]) -> String? {
        let text = head.map(\.lowercased)
        guard let key = text.range(ofText: "charset=") ?? text.range(ofText: "encoding=") else {
            return nil
        }
        let name = text[key.upperBound...].drop { " \"'".utf8.contains($0) }.prefix {
            $0.isLetter || $0.isDigit || "-_".utf8.contains($0)
        }
        return String(decoding: name, as: UTF8.self).uppercased()
    }
}

extension RandomAccessCollection<UInt8> where Index == Int {
    /// Where a text first is. It is much quicker than `firstRange`.
    func range(ofText text: String) -> Range<Int>? {
        let wanted = Array(text.utf8)
        let found = withContiguousStorageIfAvailable { bytes in
            bytes.baseAddress.map {
                scan_find(scan_best_kernel(), $0, bytes.count, wanted, wanted.count)
            }
        }
        guard let offset = found ?? nil, offset + wanted.count <= count else { return nil }
        return startIndex + offset..<startIndex + offset + wanted.count
    }

    func containsText(_ text: String) -> Bool { range(ofText: text) != nil }

    /// What stands between the first `opener` and the next `closer`.
    func text(between opener: String, and closer: String) -> String? {
        guard let start = range(ofText: opener)?.upperBound,
            let end = self[start...].range(ofText: closer)?.lowerBound
        else { return nil }
        return String(decoding: self[start..<end], as: UTF8.self)
    }
}

extension NumberFormat {
    /// A format's code, or one of the names that Excel's XML and its web pages have for the common ones.
    init(nameOrCode name: String) {
        switch name.lowercased() {
        case "general date": self.init(kind: .dateTime)
        case "short date", "medium date", "long date": self.init(kind: .date)
        case "short time", "medium time", "long time": self.init(kind: .time)
        case "fixed": self.init(builtIn: 2)
        case "standard": self.init(builtIn: 4)
        case "percent": self.init(builtIn: 10)
        case "scientific": self.init(builtIn: 11)
        case "general", "general number", "currency", "euro currency", "yes/no", "true/false",
            "on/off":
            self.init()
        default: self.init(code: name)
        }
    }
}

extension [Sheet] {
    /// Adds a sheet under a name that a workbook could have: one of its own, without a colon.
    mutating func append(sheetNamed given: String?, isHidden: Bool) throws {
        guard count < 10_000 else { throw DataError.expandsTooMuch }
        var name = given?.replacing(":", with: "") ?? ""
        if name.isEmpty { name = "Sheet\(count + 1)" }
        while contains(where: { $0.name == name }) { name += " (\(count + 1))" }
        append(Sheet(name: name, isHidden: isHidden))
    }
}
