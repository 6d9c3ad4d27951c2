import Foundation
import RowanSQL
import RowanTables

// Whether a type holds what was typed. DuckDB's own casts would round it, or read a date by other rules.
extension SQLType {
    /// The cell as DuckDB spells its value. Nil if it is no value of this type, or would not be kept exactly.
    func exactText(for cell: UnsafeBufferPointer<UInt8>, in column: Column) -> String? {
        let reader = CellReader(column)
        let text = String(decoding: cell, as: UTF8.self)
        guard reader.isTyped else { return text }
        if column.type.isDate {
            return text.hasSuffix("infinity")
                ? text
                : Self.date(in: cell, of: column).flatMap { holds($0) ? $0.isoDayAndTime : nil }
        }
        if let time = reader.time(in: cell), !holds(nanoseconds: time) { return nil }
        guard column.type.isNumber else { return reader.plainSpelling(of: cell) }
        guard let number = reader.number(in: cell) else {
            return isFloatingPoint && ["nan", "-nan"].contains(text.lowercased()) ? "nan" : nil
        }
        guard !number.value.isInfinite else {
            return isFloatingPoint ? number.plain.replacing("∞", with: "inf") : nil
        }
        return !cell.hasUnit && !reader.isCode(cell) && holds(number) ? number.plain : nil
    }

    /// Whether a list or a map still has every name and value of `typed`, now that it reads as `stored`.
    static func keeps(_ typed: String, as stored: String) -> Bool {
        var kept = Dictionary(scalars(inJSON: stored).map { ($0, 1) }, uniquingKeysWith: +)
        return scalars(inJSON: typed).allSatisfy { scalar in
            kept[scalar, default: 0] -= 1
            return kept[scalar, default: 0] >= 0
        }
    }

    /// The file says nothing of the order of day and month, so a date that could have either is not taken.
    private static func date(in cell: UnsafeBufferPointer<UInt8>, of column: Column) -> Timestamp? {
        let isChosen = column.spelling != Spelling()
        let spellings =
            isChosen
            ? [column.spelling]
            : [Spelling(dateOrder: .dayFirst), Spelling(dateOrder: .monthFirst)]
        let readings = Set(spellings.compactMap { DateParser.parse(cell, spelling: $0) })
        return readings.count == 1 ? readings.first : nil
    }

    private func holds(_ date: Timestamp) -> Bool {
        let time = date.nanoseconds ?? 0
        return date.hasDay && (isZoned || !date.hasZone) && time < Timestamp.nanosecondsPerDay
            && (columnType == .date ? time == 0 : holds(nanoseconds: time))
    }

    private func holds(nanoseconds: Int) -> Bool {
        nanoseconds.isMultiple(of: (secondPlaces..<9).reduce(1) { unit, _ in unit * 10 })
    }

    private func holds(_ number: NumberParser.Number) -> Bool {
        guard let scale else {
            return description == "FLOAT"
                ? number.isExact(as: Float.self) : number.isExact(as: Double.self)
        }
        var fits = true
        number.value.forEachDigit { _, power in fits = fits && power >= -scale }
        return fits
    }

    private static func scalars(inJSON text: String) -> [AnyHashable] {
        let token = /"(?:[^"\\]|\\.)*+"|[^\s\[\]{},:"]+/.matchingSemantics(.unicodeScalar)
        return text.matches(of: token).map { String($0.output) }.map { word in
            ColumnType.number(word, Spelling()).map { AnyHashable($0.value) }
                ?? AnyHashable([
                    word.prefix(1),
                    (try? JSONDecoder().decode(String.self, from: Data(word.utf8)))?[...]
                        ?? word[...],
                ])
        }
    }
}
