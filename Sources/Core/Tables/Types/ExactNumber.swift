import Glibc

/// A decimal number of up to 42 digits, held exactly, in words that sort as the number does.
package struct ExactNumber: Hashable, Comparable, Sendable {
    /// Collects digits from the left, four bits to each.
    struct Digits {
        fileprivate static let inHead = 12
        fileprivate static let inTail = 15

        fileprivate var words: (head: UInt64, middle: UInt64, low: UInt64) = (0, 0, 0)
        /// The number of digits, not counting leading zeros.
        private(set) var count = 0

        @inline(__always)
        mutating func append(_ digit: UInt8) {
            guard count > 0 || digit > 0 else { return }
            count &+= 1
            if count <= Self.inHead {
                words.head |= UInt64(digit) &<< (4 &* (Self.inHead &- count))
            } else if count <= Self.inHead + Self.inTail {
                words.middle |= UInt64(digit) &<< (4 &* (Self.inHead + Self.inTail &- count))
            } else if count <= digitLimit {
                words.low |= UInt64(digit) &<< (4 &* (digitLimit &- count))
            }
        }
    }

    package static let digitLimit = 42
    package static let magnitudes = -2048..<2048
    package static let mostPlaces = digitLimit - magnitudes.lowerBound
    private static let belowSign: UInt64 = 1 << 60 - 1
    private static let positiveInfinity: UInt64 = 2 << 60 | belowSign

    /// Two bits of sign, twelve of magnitude, and the first digits. A negative number's are inverted.
    package let head: UInt64
    /// The further digits, with the number's sign.
    package let middle: Int64
    package let low: Int64

    /// `digits` times ten to the power of `exponent`. Nil for what is too long or too large.
    @inline(__always)
    init?(isNegative: Bool, digits: Digits, exponent: Int) {
        let magnitude = exponent &+ digits.count
        guard digits.count <= Self.digitLimit, Self.magnitudes.contains(magnitude) else {
            return nil
        }
        let size =
            UInt64(truncatingIfNeeded: magnitude &- Self.magnitudes.lowerBound) &<< 48
            | digits.words.head
        let sign: Int64 = isNegative ? -1 : 1
        head = digits.count == 0 ? 1 << 60 : isNegative ? ~size & Self.belowSign : 2 << 60 | size
        middle = sign &* Int64(truncatingIfNeeded: digits.words.middle)
        low = sign &* Int64(truncatingIfNeeded: digits.words.low)
    }

    /// The head of a plain number of up to eight bytes after any minus, for the loops that read millions. It
    /// works on all of them at once, since a branch for each could not be predicted.
    @inline(__always)
    static func head(ofShort text: UnsafeBufferPointer<UInt8>, decimalMark: UInt8) -> UInt64? {
        let isNegative = text.first == UInt8(ascii: "-")
        let count = text.count &- (isNegative ? 1 : 0)
        guard count > 0, count <= 8, let start = text.baseAddress?.advanced(by: text.count &- count)
        else { return nil }
        let ones: UInt64 = 0x0101_0101_0101_0101
        func four(at offset: Int) -> UInt64 {
            UInt64(UnsafeRawPointer(start + offset).loadUnaligned(as: UInt32.self).bigEndian)
        }
        // The last byte is lowest.
        let bytes =
            count >= 4
            ? four(at: 0) &<< (8 &* (count &- 4)) | four(at: count &- 4)
            : UInt64(start[0]) &<< (8 &* (count &- 1)) | UInt64(start[count >> 1])
                &<< (8 &* ((count &- 1) >> 1)) | UInt64(start[count &- 1])
        let unlike = bytes ^ ones &* UInt64(decimalMark)
        let marks = (unlike &- ones) & ~unlike & ones << 7
        let fraction = marks == 0 ? UInt64.max : (marks & (0 &- marks)) >> 7 &- 1
        let values = bytes ^ (ones &* 0x30) &>> (64 &- 8 &* count)
        var digits = values & fraction | values >> 8 & ~fraction
        guard fraction != 0, (digits | (digits &+ ones &* 0x76)) & ones << 7 == 0 else {
            return nil
        }
        guard digits != 0 else { return 1 << 60 }
        digits = (digits | digits >> 4) & 0x00FF_00FF_00FF_00FF
        digits = (digits | digits >> 8) & 0x0000_FFFF_0000_FFFF
        digits = (digits | digits >> 16) & 0xFFFF_FFFF
        let length = 16 &- digits.leadingZeroBitCount >> 2
        let places = marks.trailingZeroBitCount >> 3 & 7
        let size =
            UInt64(truncatingIfNeeded: length &- places &- magnitudes.lowerBound) &<< 48 | digits
            &<< (4 &* (Digits.inHead &- length))
        return isNegative ? ~size & belowSign : 2 << 60 | size
    }

    /// It sorts beyond every other number. No cell has an exponent that comes near it.
    init(infinityIsNegative isNegative: Bool) {
        head = isNegative ? 0 : Self.positiveInfinity
        middle = 0
        low = 0
    }

    package var isNegative: Bool { head < 1 << 60 }
    package var isInfinite: Bool { head == 0 || head == Self.positiveInfinity }

    package var approximately: Double {
        guard !isInfinite else { return isNegative ? -.infinity : .infinity }
        var value = 0.0
        var power = 0
        forEachDigit {
            value = value * 10 + Double($0)
            power = $1
        }
        let size = power < 0 ? value / pow(10, Double(-power)) : value * pow(10, Double(power))
        return isNegative ? -size : size
    }

    /// From the first digit that is not zero to the last, each with its power of ten.
    package func forEachDigit(_ visit: (_ digit: Int, _ power: Int) -> Void) {
        let size = (isNegative ? ~head : head) & Self.belowSign
        var power = Int(size >> 48) + Self.magnitudes.lowerBound
        func walk(_ word: UInt64, length: Int, isLast: Bool) {
            var rest = word << (64 - 4 * length)
            var left = length
            while left > 0, rest != 0 || !isLast {
                power -= 1
                visit(Int(rest >> 60), power)
                rest = rest << 4
                left = left - 1
            }
        }
        walk(size, length: Digits.inHead, isLast: middle == 0 && low == 0)
        walk(middle.magnitude, length: Digits.inTail, isLast: low == 0)
        walk(low.magnitude, length: Digits.inTail, isLast: true)
    }

    package static func < (left: ExactNumber, right: ExactNumber) -> Bool {
        (left.head, left.middle, left.low) < (right.head, right.middle, right.low)
    }
}
