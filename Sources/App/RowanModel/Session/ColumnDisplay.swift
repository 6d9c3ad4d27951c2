import Foundation
import RowanSupport
import RowanTables

/// Another way to show a column's numbers. Editing, copying, searching and saving go by what the cells hold.
package enum ColumnDisplay: String, Sendable {
    case thousands, percent

    /// Dates, counted in these from the start of 1970 in UTC.
    case seconds, milliseconds, microseconds, nanoseconds

    /// The unit in which the largest of some numbers is a date of our time.
    init(unitOf cells: [String], in column: Column) {
        let largest =
            cells.compactMap {
                ColumnType.number($0, column.spelling)?.value.approximately.magnitude
            }.max() ?? 0
        self =
            largest < 1e11
            ? .seconds
            : largest < 1e14 ? .milliseconds : largest < 1e17 ? .microseconds : .nanoseconds
    }

    package var isDate: Bool { unit != nil }

    /// Nil for a cell that is shown as it is, such as one with a currency. `look` has the unit of a total.
    package func text(for cell: String, in column: Column, look: NumberLook? = nil) -> String? {
        guard cell.utf8.count < 40, cell.allSatisfy("0123456789-.,".contains),
            let number = ColumnType.number(cell, column.spelling),
            case let plain = number.plain
        else { return nil }
        guard self != .percent else {
            return NumberStyle.current.spell(
                String(format: "%.1f", 100 * number.value.approximately)) + "%"
        }
        guard let (digits, _) = unit else {
            return look?.text(for: plain) ?? NumberStyle.current.spell(plain)
        }
        let perSecond = (0..<digits).reduce(1) { power, _ in power * 10 }
        guard let count = Int(plain.prefix { $0 != "." }),
            let date = Timestamp(unixSeconds: count / perSecond - (count % perSecond < 0 ? 1 : 0))
        else { return nil }
        return date.isoDay + " " + Timestamp.clockText(nanoseconds: date.nanoseconds ?? 0)
    }

    var unit: (digits: Int, symbol: String)? {
        switch self {
        case .thousands, .percent: nil
        case .seconds: (0, "s")
        case .milliseconds: (3, "ms")
        case .microseconds: (6, "µs")
        case .nanoseconds: (9, "ns")
        }
    }
}
