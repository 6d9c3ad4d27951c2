import RowanSupport
import RowanTables
import Translation

/// Cuts numbers into ranges of one width, which start at its multiples.
package struct Band: Sendable {
    private let units: Int
    private let places: Int16
    private let decimalMark: UInt8
    private let holdsIntegers: Bool

    /// `width` is spelled plainly. So are the bounds.
    init(width: String, in column: Column) throws {
        guard let number = width.withBytes({ ShortNumber($0, decimalMark: .period) }),
            number.units > 0
        else {
            throw DataError.refused(
                tr("The width of a band must be a number above zero, not “%s”", width.excerpt))
        }
        units = number.units
        places = number.places
        holdsIntegers = column.type == .integer && number.places == 0
        decimalMark = column.spelling.hasDecimalComma ? .comma : .period
    }

    var isWhole: Bool { places == 0 }

    /// Which band a cell is in, with 0 for the one that starts at zero. Nil for one that is no number, or is too large to have a bound.
    func index(of cell: UnsafeBufferPointer<UInt8>, readBy reader: CellReader) -> Int? {
        guard
            let value = ShortNumber(cell, decimalMark: decimalMark).flatMap(scaled)
                ?? reader.number(in: cell).flatMap({ scaled(plain: $0.plain) })
        else { return nil }
        return value / units - (value % units < 0 ? 1 : 0)
    }

    func lowerBound(at index: Int) -> String { text(ofUnits: index * units) }

    /// The range that starts at a lower bound, as people write it. Nil for a text that is no bound.
    func title(from bound: String) -> String? {
        guard let start = scaled(plain: bound) else { return nil }
        let spelled = { (units: Int) in NumberStyle.current.ungrouped.spell(text(ofUnits: units)) }
        guard holdsIntegers else {
            return tr("%s to under %s", spelled(start), spelled(start + units))
        }
        guard units > 1 else { return spelled(start) }
        let end = spelled(start + units - 1)
        return start < 0 ? tr("%s to %s", spelled(start), end) : spelled(start) + "–" + end
    }

    private func text(ofUnits units: Int) -> String {
        ShortNumber(units: units, places: places).withText { String(decoding: $0, as: UTF8.self) }
    }

    private func scaled(_ number: ShortNumber) -> Int? {
        number.places == places ? number.units : nil
    }

    /// The number in units of the width's last place, rounded down.
    private func scaled(plain: String) -> Int? {
        let parts = plain.split(separator: ".")
        let fraction = parts.dropFirst().first ?? ""
        let kept = (fraction + String(repeating: "0", count: Int(places))).prefix(Int(places))
        guard let value = Int((parts.first ?? "") + kept), value.magnitude < 1 << 61 else {
            return nil
        }
        return value
            - (plain.hasPrefix("-") && fraction.dropFirst(Int(places)).contains { $0 != "0" }
                ? 1 : 0)
    }
}
