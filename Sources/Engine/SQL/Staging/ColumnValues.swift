import RowanSupport
import RowanTables

/// One column's values in some neighbouring rows, in Parquet's plain encoding.
///
/// A value that its type cannot hold is added as anything at all. Whoever adds it knows that the column needs another type, and
/// writes it again.
final class ColumnValues {
    let type: StorageType
    /// A truth value takes a byte here.
    @exclusivity(unchecked) var values = ByteSink()
    /// For each row, 1 if it has a value and 0 if it is null.
    @exclusivity(unchecked) var levels = ByteSink()

    init(_ type: StorageType) { self.type = type }

    /// Makes room for so many more rows. A text makes its own.
    func reserve(rowCount: Int) {
        levels.reserve(rowCount)
        values.reserve(8 * rowCount)
    }

    func removeAll() {
        values.count = 0
        levels.count = 0
    }

    @inline(__always) func addNull() { levels.put(0 as UInt8) }

    /// The text is UTF-8. Copying is quicker if it lies in `whole`.
    @inline(__always)
    func add(text: UnsafeBufferPointer<UInt8>, within whole: UnsafeBufferPointer<UInt8>) {
        guard case .text = type else { return addNull() }
        levels.put(1 as UInt8)
        values.reserve(text.count &+ 40)
        values.put(value: UInt32(truncatingIfNeeded: text.count))
        values.put(text, within: whole)
    }

    /// For any type but text and double.
    @inline(__always)
    func add(integer: Int) {
        levels.put(1 as UInt8)
        switch type {
        case .boolean: values.put(UInt8(truncatingIfNeeded: integer))
        case .day: values.put(value: Int32(truncatingIfNeeded: integer))
        default: values.put(value: integer)
        }
    }

    /// For any type but text. The sign is apart because a double has a negative zero.
    @inline(__always)
    func add(_ number: ShortNumber, isNegative: Bool) {
        guard case .units(let scale) = type else {
            return add(double: isNegative ? -number.double.magnitude : number.double)
        }
        add(integer: number.units(in: scale) ?? 0)
    }

    /// Digits with at most a minus and a decimal point, or `inf` or `nan`.
    func add(plainNumber text: UnsafeBufferPointer<UInt8>) {
        guard type != .text else { return add(text: text, within: text) }
        if let number = ShortNumber(text, decimalMark: .period) {
            add(number, isNegative: text[0] == UInt8(ascii: "-"))
        } else {
            add(double: Double(String(decoding: text, as: UTF8.self)) ?? 0)
        }
    }

    @inline(__always)
    private func add(double: Double) {
        levels.put(1 as UInt8)
        values.put(value: double)
    }
}
