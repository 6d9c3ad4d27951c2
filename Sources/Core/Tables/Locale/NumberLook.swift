import Foundation
import RowanSupport

/// How a column's numbers are written for people: with marks between the thousands, and with its currency or unit.
package struct NumberLook: Equatable, Sendable {
    package static let percent: NumberLook = NumberLook(prefix: "", suffix: "%")

    package private(set) var prefix: String = ""
    /// With a percent sign in it, a number is shown a hundred times as large.
    package private(set) var suffix: String = ""
    /// How many decimal places are shown. Nil for as many as each number has.
    package var places: Int?

    /// How many places its workbook's format has.
    package private(set) var leastPlaces: Int = 0

    /// Its currency or its word, as a cell's is told.
    package var unit: String { (prefix + suffix).withBytes(\.unit) }
    package var isPercent: Bool { suffix.contains("%") }

    package var hasUnit: Bool { !prefix.isEmpty || !suffix.isEmpty }

    /// The same as a spreadsheet's format code.
    package var code: String {
        func literal(_ text: String) -> String {
            text.split(separator: "%", omittingEmptySubsequences: false).map {
                $0.isEmpty ? "" : "\"\($0)\""
            }.joined(separator: "%")
        }
        return literal(prefix) + "#,##0"
            + (places ?? 0 > 0 ? "." + String(repeating: "0", count: places ?? 0) : "")
            + literal(suffix)
    }

    /// From a plain spelling, such as `-1234.5`. Any other text stays as it is.
    package func text(for plain: String, style: NumberStyle = .current) -> String {
        guard plain.utf8.count < 38, plain.withBytes(JSONScanner.isNumber),
            var exact = Decimal(string: plain)
        else { return plain }
        if isPercent { exact *= 100 }
        var rounded = exact
        if let places { NSDecimalRound(&rounded, &exact, places, .plain) }
        let parts = rounded.magnitude.description.split(separator: ".")
        let wanted =
            places
            ?? (isPercent
                ? 0 : plain.drop { $0 != "." }.dropFirst().prefix(while: \.isNumber).count)
        let fraction = String(parts.dropFirst().first ?? "")
        let padded = fraction + String(repeating: "0", count: max(wanted - fraction.count, 0))
        return (rounded < 0 ? "-" : "") + prefix
            + style.spell(parts[0] + (padded.isEmpty ? "" : "." + padded)) + suffix
    }
}

extension NumberLook {
    /// Plain numbers.
    package init(places: Int?) { self.places = places }

    /// By its format in a workbook, or else by what its cells all have around their digits.
    package init(of column: Column, code: String?) {
        self =
            code.map { NumberLook(FormatCode($0)) }
            ?? NumberLook(like: column.profile.examples.filter { column.value(of: $0) != nil })
    }

    package init(_ code: FormatCode) {
        self.init(
            prefix: code.units.prefix.filter { $0 != "\"" },
            suffix: code.units.suffix.filter { $0 != "\"" }, leastPlaces: code.places)
    }

    /// The currency or the word that a spreadsheet's format shows. It is empty if there is none.
    package static func unit(ofCode code: String) -> String { NumberLook(FormatCode(code)).unit }

    /// By what some amounts all have around their digits.
    package init(like amounts: [String]) {
        let marks = amounts.map { text in
            [
                text.prefix { !$0.isNumber },
                text.suffix(text.reversed().prefix { !$0.isNumber }.count),
            ].map {
                $0.filter { !"-−+().,\"".contains($0) }
            }
        }
        let units = Set(marks).count == 1 ? marks[0] : ["", ""]
        self.init(prefix: units[0], suffix: units[1])
    }
}
