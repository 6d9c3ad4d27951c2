extension UInt8 {
    @inlinable package static var tab: UInt8 { 0x09 }
    @inlinable package static var lineFeed: UInt8 { 0x0A }
    @inlinable package static var carriageReturn: UInt8 { 0x0D }
    @inlinable package static var space: UInt8 { 0x20 }
    @inlinable package static var doubleQuote: UInt8 { 0x22 }
    @inlinable package static var comma: UInt8 { 0x2C }

    @inlinable package static var singleQuote: UInt8 { 0x27 }
    @inlinable package static var backslash: UInt8 { 0x5C }
    @inlinable package static var period: UInt8 { 0x2E }
    @inlinable package static var semicolon: UInt8 { 0x3B }

    @inlinable package var isDigit: Bool { self &- 0x30 < 10 }
    @inlinable package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
    @inlinable package var isBlank: Bool { self == .space || self == .tab }
    @inlinable package var lowercased: UInt8 { isLetter ? self | 0x20 : self }
    @inlinable package var hexadecimalValue: UInt8? {
        isDigit ? self - 0x30 : lowercased &- 0x61 < 6 ? lowercased - 0x57 : nil
    }
    @inlinable package var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
}

extension Sequence<UInt8> {
    /// The 64-bit FNV-1a hash, which is the same in every run.
    @inlinable package var fnvHash: UInt64 {
        reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    }

    /// LF, CR and CRLF each count once.
    @inlinable package var lineEndCount: Int {
        var previous: UInt8 = 0
        return count { byte in
            defer { previous = byte }
            return byte == .carriageReturn || byte == .lineFeed && previous != .carriageReturn
        }
    }
}
