/// Excel writes a character that XML cannot hold as `_x000B_`.
enum ExcelText {
    /// The most UTF-16 units in a cell.
    static let lengthLimit = 32_767

    static func mayHaveEscapes(_ text: UnsafeBufferPointer<UInt8>) -> Bool {
        text.count >= 7 && text.contains(UInt8(ascii: "_"))
    }

    static func decoded(_ text: String) -> String {
        var rest = Array(text.utf16)[...]
        var units = [UInt16]()
        while let unit = rest.first {
            let escaped = escape(atStartOf: rest)
            units.append(escaped ?? unit)
            rest = rest.dropFirst(escaped == nil ? 1 : 7)
        }
        return String(decoding: units, as: UTF16.self)
    }

    /// The result still has to be escaped as XML.
    static func encoded(_ text: String) -> String {
        let all = Array(text.utf16)
        let units = all.indices.flatMap { index -> [UInt16] in
            let unit = all[index]
            let isIllegal = unit < 0x20 && ![9, 10, 13].contains(unit) || unit >= 0xFFFE
            // What only starts like an escape could be completed by the underscore of the next.
            guard isIllegal || escape(atStartOf: all[index...].prefix(6) + [0x5F]) != nil else {
                return [unit]
            }
            return Array(
                "_x\(String(0x10000 + Int(unit), radix: 16, uppercase: true).dropFirst())_".utf16)
        }
        return String(decoding: units, as: UTF16.self)
    }

    private static func escape(atStartOf text: ArraySlice<UInt16>) -> UInt16? {
        guard text.starts(with: "_x".utf16), text.dropFirst(6).first == 0x5F else { return nil }
        let digits = String(decoding: text.dropFirst(2).prefix(4), as: UTF16.self)
        return digits.allSatisfy(\.isHexDigit) ? UInt16(digits, radix: 16) : nil
    }
}
