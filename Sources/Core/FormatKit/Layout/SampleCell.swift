import RowanTables

/// A cell of a sheet or a text, and what it looks like before anything is known of its column.
package struct SampleCell: Sendable {
    package enum Quoting: Sendable {
        case none, proper
        /// Text after the closing quote, or no closing quote.
        case broken
    }

    static let years = 1800...2100
    private static let statusWords: Set<String> = [
        "absent", "pending", "unknown", "missing", "closed", "cancelled", "canceled", "free", "tbc",
        "tbd", "tba", "dnf", "dns", "void", "waived",
    ]
    static let blank = SampleCell(text: [], quoting: .none)

    /// Without its quotes, and with any escapes left in.
    package let text: ArraySlice<UInt8>
    package let quoting: Quoting

    package init(text: ArraySlice<UInt8>, quoting: Quoting) {
        self.text = text
        self.quoting = quoting
    }

    package var isBlank: Bool { text.allSatisfy(\.isBlank) }
    /// Whether it is text that says something, and neither a value nor a mark for a missing one.
    var isWord: Bool { !hasNoValue && !isData }
    /// Whether the cell is a number or a date, in any spelling.
    package var isValue: Bool { isNumber || isDate }

    /// Whether the cell is anything that a column's name would not be.
    package var isData: Bool {
        isValue || isTime || isAddress
            || isTruthWord
    }

    package var isTruthWord: Bool {
        text.count < 6 && ["true", "false", "yes", "no"].contains(string.lowercased())
    }

    /// Whether the cell spans lines that each have a tab, as rows of a TSV between two stray quotes would.
    package var swallowsTabbedRows: Bool {
        text.contains(where: \.isLineEnd) && text.contains(.tab)
            && text.split(whereSeparator: \.isLineEnd).dropFirst().allSatisfy { $0.contains(.tab) }
    }

    package var isAddress: Bool {
        guard !text.contains(.space) else { return false }
        return text.contains(UInt8(ascii: "/")) && text.firstRange(of: "://".utf8) != nil
            || text.dropFirst().drop { $0 != UInt8(ascii: "@") }.contains(.period)
    }

    package var isNumber: Bool {
        text.count < 60 && text.contains { $0.isDigit || $0 == UInt8(ascii: "-") }
            && text.withUnsafeBufferPointer { bytes in
                [false, true].contains {
                    NumberParser.parse(bytes, hasDecimalComma: $0)?.value.isInfinite == false
                }
            }
    }

    package var isDate: Bool {
        (6..<60).contains(text.count) && !text.allSatisfy(\.isDigit)
            && text.withUnsafeBufferPointer { bytes in
                [.dayFirst, .monthFirst].contains {
                    DateParser.parse(bytes, spelling: Spelling(dateOrder: $0)) != nil
                }
            }
    }

    package var isTime: Bool {
        (4..<24).contains(text.count)
            && text.withUnsafeBufferPointer {
                TimeParser.parse($0) != nil
                    || $0.contains(UInt8(ascii: ":")) && DurationParser.parse($0) != nil
            }
    }

    /// An infinity counts, since it is a word that says nothing against a column of numbers.
    package var hasNoValue: Bool {
        text.count <= 24
            && (MissingValue.isMark(string)
                || ColumnType.number(string, Spelling())?.value.isInfinite == true)
    }

    var wholeNumber: Int? { Int(string.trimmed) }
    /// Whether it is what people type in place of a figure. A row that has it where the values are is no header.
    var isStatus: Bool { Self.statusWords.contains(string.trimmed.lowercased()) }
    var isYear: Bool { wholeNumber.map(Self.years.contains) == true }

    /// Whether it could be the unit under a column's name, and hardly a value.
    var isUnit: Bool {
        let text = string.trimmed
        guard let first = text.first, let last = text.last, text.count <= 24, !isData else {
            return false
        }
        if "([".contains(first), ")]".contains(last) {
            // A record may have a loss, a footnote's mark or a word for a missing value in brackets.
            let inner = SampleCell(
                text: ArraySlice(text.dropFirst().dropLast().utf8), quoting: .none)
            let isMark =
                inner.text.contains(where: \.isLetter)
                && (inner.hasNoValue || inner.isStatus || inner.text.count == 1)
            return Self.units.contains(inner.string[...])
                || !isMark && !(inner.isData && inner.text.count > 1)
        }
        return text.contains { "°%‰µμ²³^Ω".contains($0) || $0.isCurrencySymbol }
            || text.count <= 8 && text.contains("/") && !hasNoValue || Self.units.contains(text)
    }

    private static let units: Set<Substring> = Set(
        "s ms us ns sec min h hr m mm cm km um nm ft in g mg kg t lb l L ml mL V mV kV A mA W kW MW Wh kWh MWh J kJ N kN Nm Pa hPa kPa MPa bar mbar psi K C F degC degF deg Hz kHz MHz rpm dB dBm ppm ppb lux mph kph kt Ohm"
            .split(separator: " "))

    package var string: String { String(decoding: text.prefix(200), as: UTF8.self) }
}
