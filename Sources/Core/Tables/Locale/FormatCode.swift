import Foundation
import RowanSupport

/// A spreadsheet's code for how a number looks, such as `#,##0.00 "€"` or `d mmm yyyy`. Colours and padding are left out.
package struct FormatCode: Sendable {
    enum Token: Equatable {
        case literal(String)
        /// One of `0 # ?`.
        case digit(Character)
        case point, comma, percent, slash, general
        case exponent(showsPlus: Bool)
        /// A run of one of the letters `y m d h s`, which in square brackets goes past its usual end.
        case clock(Character, count: Int, isElapsed: Bool = false)
        case halfDay
    }

    struct Section {
        var tokens: [Token] = []
        var condition: (sign: Substring, bound: Double)?

        var isMoment: Bool { tokens.contains { if case .clock = $0 { true } else { false } } }

        func holds(for value: Double) -> Bool? {
            condition.map {
                $0.sign.contains(value < $0.bound ? "<" : value > $0.bound ? ">" : "=")
            }
        }
    }

    private var sections = [Section()]

    package init(_ code: String) {
        var rest = code[...]
        while let character = rest.popFirst() {
            if character == ";" {
                sections.append(Section())
            } else if let token = takeToken(startingWith: character, from: &rest) {
                sections[sections.count - 1].tokens.append(token)
            }
        }
    }

    /// What stands before the digits of a positive number and after them, such as a currency.
    package var units: (prefix: String, suffix: String) {
        func text(of tokens: some Sequence<Token>) -> String {
            tokens.map {
                if case .literal(let text) = $0 { text } else { $0 == .percent ? "%" : "" }
            }.joined()
        }
        let tokens = sections[0].tokens
        guard let first = tokens.firstIndex(where: \.isDigit),
            let last = tokens.lastIndex(where: \.isDigit), !sections[0].isMoment
        else { return ("", "") }
        return (text(of: tokens[..<first]), text(of: tokens[last...]))
    }

    /// How many decimal places every positive number is shown with.
    package var places: Int {
        sections[0].isMoment
            ? 0
            : sections[0].tokens.drop { $0 != .point }.dropFirst().prefix { $0 == .digit("0") }
                .count
    }

    /// A date is a number of days since the start of 1970, and a duration a number of days.
    package func text(for value: Double, style: NumberStyle = .current) -> String? {
        guard value.isFinite, value.magnitude < 1e30 else { return nil }
        let numeric = sections.prefix(3).enumerated().filter {
            $0 == 0 || $1.tokens != [.general] || $1.condition != nil
                || sections[0].condition != nil
        }.map(\.1)
        let hasConditions = numeric.contains { $0.condition != nil }
        let index =
            hasConditions
            ? numeric.firstIndex { $0.holds(for: value) != false } ?? 0
            : value < 0 && numeric.count > 1 && !sections[0].isMoment
                ? 1 : value == 0 && numeric.count > 2 ? 2 : 0
        let section = numeric[index]
        guard !section.isMoment else { return section.moment(days: value) }
        let digits = section.number(value.magnitude, style: style)
        let hasSign =
            value < 0 && (index == 0 || hasConditions)
            && digits.contains { ("1"..."9").contains($0) }
        return (hasSign ? "-" : "") + digits.trimmed
    }

    private mutating func takeToken(startingWith first: Character, from rest: inout Substring)
        -> Token?
    {
        func take(through end: Character) -> Substring {
            let inside = rest.prefix { $0 != end }
            rest = rest.dropFirst(inside.count + 1)
            return inside
        }
        func skip(_ word: String) -> Bool {
            guard (String(first) + rest.prefix(word.count - 1)).lowercased() == word else {
                return false
            }
            rest = rest.dropFirst(word.count - 1)
            return true
        }
        if skip("general") || first == "@" { return .general }
        if skip("am/pm") || skip("a/p") { return .halfDay }
        if skip("e+") { return .exponent(showsPlus: true) }
        if skip("e-") { return .exponent(showsPlus: false) }
        switch first {
        case "\"": return .literal(String(take(through: "\"")))
        case "\\": return rest.popFirst().map { .literal(String($0)) }
        case "_", "*":
            rest = rest.dropFirst()
            return nil
        case "[":
            let inside = take(through: "]")
            let sign = inside.prefix(while: "<>=".contains)
            if !sign.isEmpty, let bound = Double(inside.dropFirst(sign.count)) {
                sections[sections.count - 1].condition = (sign, bound)
            }
            if let letter = inside.lowercased().first, "hms".contains(letter),
                Set(inside).count == 1
            {
                return .clock(letter, count: inside.count, isElapsed: true)
            }
            return inside.first == "$"
                ? .literal(String(inside.dropFirst().prefix { $0 != "-" })) : nil
        case "0", "#", "?": return .digit(first)
        case ".": return .point
        case ",": return .comma
        case "%": return .percent
        case "/": return .slash
        case "y", "m", "d", "h", "s", "Y", "M", "D", "H", "S":
            let more = rest.prefix { $0.lowercased() == first.lowercased() }
            rest = rest.dropFirst(more.count)
            return .clock(Character(first.lowercased()), count: more.count + 1)
        default: return .literal(String(first))
        }
    }
}

extension FormatCode.Token {
    var isDigit: Bool { if case .digit = self { true } else { false } }

    /// What it is shown as where it has no other meaning.
    var plainText: String {
        switch self {
        case .literal(let text): text
        case .point: "."
        case .comma: ","
        case .percent: "%"
        case .slash: "/"
        default: ""
        }
    }
}
