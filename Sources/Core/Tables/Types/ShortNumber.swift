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
        var (units, places) = (0, 0)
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
}
