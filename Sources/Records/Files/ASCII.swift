extension UInt8 {
    static var tab: UInt8 { 0x09 }
    static var lineFeed: UInt8 { 0x0A }
    static var carriageReturn: UInt8 { 0x0D }
    static var space: UInt8 { 0x20 }
    static var doubleQuote: UInt8 { 0x22 }
    static var comma: UInt8 { 0x2C }

    static var singleQuote: UInt8 { 0x27 }
    static var backslash: UInt8 { 0x5C }
    static var period: UInt8 { 0x2E }
    static var semicolon: UInt8 { 0x3B }

    var isDigit: Bool { self &- 0x30 < 10 }
    var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
    var isBlank: Bool { self == .space || self == .tab }
    var lowercased: UInt8 { isLetter ? self | 0x20 : self }
    var hexadecimalValue: UInt8? {
        isDigit ? self - 0x30 : lowercased &- 0x61 < 6 ? lowercased - 0x57 : nil
    }
    var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
}

extension Sequence<UInt8> {
    /// The 64-bit FNV-1a hash, which is the same in every run.
    var fnvHash: UInt64 { reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 } }

    /// LF, CR and CRLF each count once.
    var lineEndCount: Int {
        var previous: UInt8 = 0
        return count { byte in
            defer { previous = byte }
            return byte == .carriageReturn || byte == .lineFeed && previous != .carriageReturn
        }
    }
}
