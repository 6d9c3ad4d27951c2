import RowanSupport

/// A plain number of up to 18 digits, as a count of its last decimal place. Most cells are such, and should not
/// pay for the whole parser.
@usableFromInline
package struct ShortNumber {
    @usableFromInline package let units: Int
    @usableFromInline package let places: Int16

    @inlinable @inline(__always)
    package init?(_ cell: UnsafeBufferPointer<UInt8>, decimalMark: UInt8) {
        let start = cell.first == UInt8(ascii: "-") ? 1 : 0
        guard start < cell.count, cell.count <= start &+ 18, cell[cell.count &- 1].isDigit else {
            return nil
        }
        var units = 0
        var places = 0
        for index in start..<cell.count {
            if cell[index].isDigit {
                units = units &* 10 &+ Int(cell[index] &- 0x30)
            } else if cell[index] == decimalMark, places == 0 {
                places = cell.count &- index &- 1
            } else {
                return nil
            }
        }
        self.units = start == 1 ? 0 &- units : units
        self.places = Int16(truncatingIfNeeded: places)
    }

    @inlinable package init(units: Int, places: Int16) {
        self.units = units
        self.places = places
    }

    /// The shortest number that reads as a double. Nil unless that has at most six places and no exponent in any spelling.
    package init?(exactly value: Double) {
        let millionths = (value * 1e6 + (value < 0 ? -0.5 : 0.5))
        guard value.magnitude < 1e9, value.magnitude >= 1e-4 || value.bitPattern == 0,
            Double(Int(millionths)) / 1e6 == value
        else { return nil }
        var units = Int(millionths)
        var places: Int16 = 6
        while places > 0, units.isMultiple(of: 10) {
            units /= 10
            places -= 1
        }
        self.init(units: units, places: places)
    }

    /// Its units in so many places. Nil if those are fewer than it has, or the units overflow.
    @inlinable @inline(__always)
    package func units(in wanted: Int16) -> Int? {
        guard wanted != places else { return units }
        guard wanted > places, wanted &- places <= 18 else { return nil }
        let (product, overflows) = units.multipliedReportingOverflow(
            by: Self.powerOfTen(wanted &- places))
        return overflows ? nil : product
    }

    /// The nearest double.
    package var double: Double {
        let divisor = UInt64(Self.powerOfTen(places))
        let size = UInt64(units.magnitude)
        guard size > 1 << 53 else { return Double(units) / Double(divisor) }
        // A quotient of 62 bits or more, with its last set if anything remains, is rounded as the whole one would be.
        let shift = 62 + size.leadingZeroBitCount - divisor.leadingZeroBitCount
        let (quotient, remainder) = (UInt128(size) << shift).quotientAndRemainder(
            dividingBy: UInt128(divisor))
        return Double(
            sign: units < 0 ? .minus : .plus, exponent: -shift,
            significand: Double(UInt64(quotient) | (remainder == 0 ? 0 : 1)))
    }

    /// Spells it plainly, as `-1234.50`.
    @inlinable @inline(__always)
    package func withText<Result>(
        decimalMark: UInt8 = UInt8(ascii: "."),
        _ body: (UnsafeBufferPointer<UInt8>) throws -> Result
    ) rethrows -> Result {
        try withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 64) { text in
            try body(spell(atEndOf: text, decimalMark: decimalMark))
        }
    }

    @usableFromInline
    func spell(atEndOf text: UnsafeMutableBufferPointer<UInt8>, decimalMark: UInt8)
        -> UnsafeBufferPointer<UInt8>
    {
        precondition(Int(places) + 24 <= text.count)
        var start = text.count
        func prepend(_ byte: UInt8) {
            start &-= 1
            text[start] = byte
        }
        var rest = units.magnitude
        var written = 0
        while rest > 0 || written <= places {
            if written == places, places > 0 { prepend(decimalMark) }
            prepend(0x30 &+ UInt8(truncatingIfNeeded: rest % 10))
            rest /= 10
            written &+= 1
        }
        if units < 0 { prepend(UInt8(ascii: "-")) }
        return UnsafeBufferPointer(rebasing: text[start...])
    }

    @inlinable @inline(__always)
    static func powerOfTen(_ exponent: Int16) -> Int {
        var power = 1
        for _ in 0..<exponent { power &*= 10 }
        return power
    }
}
