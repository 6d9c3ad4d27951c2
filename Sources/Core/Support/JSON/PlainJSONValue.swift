import CScan

extension UnsafePointer<UInt8> {
    /// How many bytes `plainJSONValue` may read past its limit.
    @inlinable package static var plainJSONOverrun: Int { 64 }

    /// The end of the value here, if it is a string with no escapes, a short number with no exponent, a truth
    /// value or null. The caller has to check that punctuation follows.
    @inlinable @inline(__always)
    package func plainJSONValue(before limit: Self) -> (end: Self, shape: JSONScanner.Shape)? {
        if pointee == .doubleQuote {
            var end = self + 1
            var length = 16
            while length == 16, end < limit {
                length = scan_count_plain(end)
                end += length
            }
            return end.pointee == .doubleQuote ? (end + 1, .string(hasEscapes: false)) : nil
        }
        if pointee < UInt8(ascii: ":") {
            let digits = pointee == UInt8(ascii: "-") ? self + 1 : self
            let count = scan_count_digits(digits)
            guard count == 1 || count > 1 && digits.pointee != UInt8(ascii: "0") else { return nil }
            var end = digits + count
            if end.pointee == .period {
                let count = scan_count_digits(end + 1)
                guard count > 0 else { return nil }
                end += count &+ 1
            }
            return end.pointee.isDigit || end.pointee.isLetter ? nil : (end, .verbatim)
        }
        // Which truth value comes cannot be predicted, so they share a branch.
        let skipped = pointee == UInt8(ascii: "f") ? 1 : 0
        let word = UnsafeRawPointer(self + skipped).loadUnaligned(as: UInt32.self).bigEndian
        let (trueWord, falseEnd, nullWord): (UInt32, UInt32, UInt32) = (
            0x7472_7565, 0x616C_7365, 0x6E75_6C6C
        )
        if word == (skipped == 1 ? falseEnd : trueWord) { return (self + 4 + skipped, .verbatim) }
        return word == nullWord && skipped == 0 ? (self + 4, .null) : nil
    }
}
