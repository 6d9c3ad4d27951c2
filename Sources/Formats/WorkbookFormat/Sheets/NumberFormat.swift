import RowanTables

/// What a cell's format says of its stored number: whether it is a date, and how many digits it has at least.
struct NumberFormat: Equatable, Sendable {
    enum Kind {
        case number, date, dateTime, time, duration
        /// What is typed into the cell stays text.
        case text

        var isMoment: Bool { self != .number && self != .text }
    }

    /// The format of the numbers that meet a condition such as `<=99999`.
    struct Section: Equatable, Sendable {
        private let sign: Substring
        private let bound: Double
        let format: NumberFormat

        /// Nil if the text is no condition.
        init?(condition: Substring, format: NumberFormat) {
            sign = condition.prefix(while: "<>=!".contains)
            guard !sign.isEmpty, let bound = Double(String(condition.dropFirst(sign.count)).trimmed)
            else { return nil }
            self.bound = bound
            self.format = format
        }

        func holds(for value: Double) -> Bool {
            guard sign != "!=" else { return value != bound }
            return sign.contains(value < bound ? "<" : value > bound ? ">" : "=")
        }
    }

    var kind = Kind.number
    /// How its cells look. It is empty if they are shown as they are.
    var code = ""
    /// The least number of digits before the point.
    var width = 0
    /// Zeros that the format puts before every number, as for telephone numbers.
    var zeroCount = 0
    /// The first of these that holds for a number takes the place of this format.
    var sections: [Section] = []

    func section(for value: Double) -> NumberFormat {
        sections.first { $0.holds(for: value) }?.format
            ?? NumberFormat(kind: kind, width: width, zeroCount: zeroCount)
    }

    /// Spells a stored number. One that no date has stays a number. If it `isResult`, it is as a spreadsheet shows it.
    func text(for value: Double, in dates: DateSystem, isResult: Bool = false) -> String {
        let kind = section(for: value).kind
        return (kind.isMoment ? dates.text(for: value, as: kind) : nil)
            ?? padded((isResult ? value.asResult : value).shortestText)
    }

    func padded(_ number: String) -> String {
        guard sections.isEmpty else { return section(for: Double(number) ?? 0).padded(number) }
        guard width > 1 || zeroCount > 0, !number.contains("e") else { return number }
        let digits = number.drop { $0 == "-" }
        let missing = max(width - digits.prefix(while: \.isNumber).count, 0) + zeroCount
        return (digits.count < number.count ? "-" : "") + String(repeating: "0", count: missing)
            + digits
    }
}

extension NumberFormat {
    /// One of the formats that a workbook names by number alone.
    init(builtIn number: Int) {
        switch number {
        case 14...17, 27...31, 34...36, 50...58, 71...74, 81: self.init(kind: .date)
        case 22, 77: self.init(kind: .dateTime)
        case 18...21, 32, 33, 45, 47, 75, 76, 78, 80: self.init(kind: .time)
        case 46, 79: self.init(kind: .duration)
        case 49: self.init(kind: .text)
        default: self.init()
        }
        code = Self.builtInCodes[number] ?? ""
    }

    /// The short dates are left out, since those are each user's own.
    private static let builtInCodes: [Int: String] = [
        1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00",
        12: "# ?/?", 13: "# ??/??",
        15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM",
        20: "h:mm", 21: "h:mm:ss",
        37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)",
        40: "#,##0.00;(#,##0.00)",
        45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
    ]

    /// Unless its parts have conditions, only the one for positive numbers counts.
    init(code: String) {
        self.init(sectionsOf: code)
        self.code = code.utf8.count < 256 && code.lowercased() != "general" ? code : ""
    }

    private init(sectionsOf code: String) {
        var rest = code.lowercased().replacing(/general|standard/, with: "#").replacing(
            /am\/pm|a\/p/, with: ""
        ).utf8.prefix(255)
        var parts: [(format: NumberFormat, condition: Substring?)] = []
        repeat {
            var condition: Substring?
            parts.append((NumberFormat(takingPartFrom: &rest, condition: &condition), condition))
        } while !rest.isEmpty && parts.count < 3
        self = parts[0].format
        guard parts.prefix(2).contains(where: { $0.condition != nil }) else { return }
        let usual: [Substring?] = [
            ">0", parts.count > 2 && parts[2].format.kind != .text ? "<0" : nil, nil,
        ]
        let conditions = zip(parts, usual).map { $0.condition ?? $1 }
        let last = conditions.firstIndex(of: nil)
        self = last.map { parts[$0].format } ?? NumberFormat(kind: kind)
        sections = zip(parts, conditions).prefix(last ?? parts.count).compactMap {
            Section(condition: $1 ?? "", format: $0.format)
        }
    }

    /// Reads up to the next semicolon.
    private init(takingPartFrom rest: inout Substring.UTF8View, condition: inout Substring?) {
        self.init()
        var marks = [UInt8]()
        var isElapsed = false
        func has(_ letters: String) -> Bool { marks.contains(where: letters.utf8.contains) }
        while let byte = rest.popFirst(), byte != .semicolon {
            var literal = rest.prefix(0)
            switch Unicode.Scalar(byte) {
            case "\"":
                literal = rest.prefix { $0 != .doubleQuote }
                rest = rest.dropFirst(literal.count + 1)
            case "[":
                let inside = rest.prefix { $0 != UInt8(ascii: "]") }
                isElapsed =
                    isElapsed || Set(inside).count == 1 && inside.allSatisfy("hms".utf8.contains)
                if inside.first.map("<>=".utf8.contains) == true { condition = Substring(inside) }
                rest = rest.dropFirst(inside.count + 1)
            case "\\", "_", "*":
                literal = rest.prefix(byte == .backslash ? 1 : 0)
                rest = rest.dropFirst()
            default: marks.append(byte)
            }
            if marks.allSatisfy("( ".utf8.contains), literal.allSatisfy("0( ".utf8.contains) {
                zeroCount += literal.count { $0 == 0x30 }
            }
        }
        if !has("0#?") { zeroCount = 0 }
        if isElapsed {
            kind = .duration
        } else if has("dy") || has("m") && !has("hs") {
            kind = has("hs") ? .dateTime : .date
        } else if has("hs") {
            kind = .time
        } else if has("@"), !has("0#") {
            kind = .text
        } else if !has("%/e") {
            // Every place from the first zero on is filled, as in a telephone number's `0#" "##`.
            width = marks.prefix { $0 != .period }.drop { $0 != 0x30 }.count(
                where: "0#".utf8.contains)
        }
    }
}

extension Double {
    /// Rounded to the 15 digits to which a spreadsheet shows and compares a formula's result. The digits after those are
    /// the noise of binary arithmetic, except in a whole number that a double holds exactly.
    var asResult: Double {
        guard isFinite, self != rounded() || magnitude > 0x1p53 else { return self }
        let parts = magnitude.description.utf8.split(separator: UInt8(ascii: "e"))
        let places = parts[0].drop { $0 != .period }.dropFirst().count
        var power = (parts.dropFirst().first.flatMap { Int(Substring($0)) } ?? 0) - places
        var digits = parts[0].lazy.filter(\.isDigit).reduce(0) { $0 * 10 + Int($1 - 0x30) }
        var lastDropped = 0
        while digits >= 1_000_000_000_000_000 {
            (digits, lastDropped) = digits.quotientAndRemainder(dividingBy: 10)
            power += 1
        }
        let text = "\(digits + (lastDropped >= 5 ? 1 : 0))e\(power)"
        guard let size = Double(text), size.isFinite else { return self }
        return self < 0 ? -size : size
    }

    /// The shortest text that reads back as this number. Only very large and very small ones have an exponent.
    var shortestText: String {
        if let short = ShortNumber(exactly: self) {
            return short.withText { String(decoding: $0, as: UTF8.self) }
        }
        let parts = magnitude.description.split(separator: "e")
        let sign = self < 0 ? "-" : ""
        let plain = parts[0].hasSuffix(".0") ? parts[0].dropLast(2) : parts[0]
        guard parts.count == 2, let power = Int(parts[1]) else { return sign + plain }
        guard (-7..<21).contains(power) else { return "\(sign)\(plain)e\(power)" }
        let digits = plain.filter(\.isNumber)
        return power < 0
            ? sign + "0." + String(repeating: "0", count: -power - 1) + digits
            : sign + digits + String(repeating: "0", count: max(power + 1 - digits.count, 0))
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// Whether it is spelled as Rowan spells a sheet's numbers.
    var isShortestDouble: Bool {
        let text = String(decoding: self, as: UTF8.self)
        return Double(text).map { $0.isFinite && $0.shortestText == text } ?? false
    }
}
