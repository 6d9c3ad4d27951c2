import Foundation
import RowanSupport

extension FormatCode.Section {
    private typealias Token = FormatCode.Token

    /// For a number that is not negative.
    func number(_ value: Double, style: NumberStyle) -> String {
        guard let last = tokens.lastIndex(where: \.isDigit) else {
            return tokens.map {
                $0 == .general
                    ? style.ungrouped.spell(String(format: "%.10g", value)) : $0.plainText
            }.joined()
        }
        if let slash = tokens.firstIndex(of: .slash), slash > 0, tokens[slash - 1].isDigit {
            return fraction(value, at: slash)
        }
        // Each comma after the digits divides by a thousand.
        let power =
            2 * tokens.count { $0 == .percent } - 3
            * tokens[(last + 1)...].prefix { $0 == .comma }.count
        guard
            let mark = tokens.firstIndex(where: { if case .exponent = $0 { true } else { false } })
        else {
            return Self.fixed(value, power: power, in: tokens[...], style: style)
        }
        let step = max(tokens[..<mark].prefix { $0 != .point }.count(where: \.isDigit), 1)
        let exponent = value == 0 ? 0 : Int((log10(value) / Double(step)).rounded(.down)) * step
        return Self.fixed(value, power: -exponent, in: tokens[..<mark], style: style) + "E"
            + (exponent < 0 ? "-" : tokens[mark] == .exponent(showsPlus: true) ? "+" : "")
            + Self.fixed(Double(abs(exponent)), power: 0, in: tokens[(mark + 1)...], style: style)
    }

    /// Nil for a day that is out of range.
    func moment(days: Double) -> String? {
        let places = min(
            tokens.drop { $0 != .point || !tokens.contains(where: \.isDigit) }.count(
                where: \.isDigit), 3)
        let isElapsed = tokens.contains { if case .clock(_, _, true) = $0 { true } else { false } }
        guard days.magnitude < 3e6 else { return nil }
        let unit = Int(pow(10, Double(places)))
        let ticks = Int(((isElapsed ? days.magnitude : days) * 86_400 * Double(unit)).rounded())
        let seconds = ticks / unit - (ticks % unit < 0 ? 1 : 0)
        guard let date = Timestamp(unixSeconds: seconds) else { return nil }
        let time = (date.nanoseconds ?? 0) / 1_000_000_000
        var fraction = String(unit + ticks - seconds * unit).dropFirst()
        let letters = tokens.map {
            if case .clock(let letter, _, _) = $0 { letter } else { Character?.none }
        }
        let pieces = tokens.enumerated().map { index, token -> String in
            guard case .clock(let letter, let count, let isElapsed) = token else {
                return token == .halfDay
                    ? (time < 43_200 ? "AM" : "PM")
                    : token.isDigit ? fraction.popFirst().map(String.init) ?? "0" : token.plainText
            }
            func padded(_ number: Int) -> String {
                (count > 1 && number < 10 ? "0" : "") + String(number)
            }
            func name(_ word: [UInt8]) -> String {
                String(decoding: word.prefix(count == 3 ? 3 : count == 5 ? 1 : 9), as: UTF8.self)
                    .capitalized
            }
            // An m is the minute if it follows the hour or comes before the second.
            let isMinute =
                isElapsed || letters[..<index].compactMap { $0 }.last == "h"
                || letters[(index + 1)...].compactMap { $0 }.first == "s"
            return switch letter {
            case "y": count > 2 ? String(date.year) : padded(date.year % 100)
            case "d": count > 2 ? name(CalendarNames.englishDays[date.weekday]) : padded(date.day)
            case "m" where count > 2: name(CalendarNames.englishMonths[date.month - 1])
            case "m": padded(!isMinute ? date.month : isElapsed ? seconds / 60 : time / 60 % 60)
            case "h":
                padded(
                    isElapsed
                        ? seconds / 3600
                        : tokens.contains(.halfDay) ? (time / 3600 + 11) % 12 + 1 : time / 3600)
            default: padded(isElapsed ? seconds : time % 60)
            }
        }
        return (isElapsed && days < 0 ? "-" : "") + pieces.joined()
    }

    /// It rounds the fifteen digits that a spreadsheet keeps, so that 2.675 becomes 2.68.
    private static func fixed(
        _ value: Double, power: Int, in tokens: ArraySlice<Token>, style: NumberStyle
    ) -> String {
        let whole = tokens.prefix { $0 != .point }
        let fraction = tokens.dropFirst(whole.count + 1)
        var exact =
            (Decimal(string: String(format: "%.14e", value)) ?? 0)
            * Decimal(sign: .plus, exponent: max(min(power, 60), -60), significand: 1)
        var rounded = exact
        NSDecimalRound(&rounded, &exact, min(fraction.count(where: \.isDigit), 30), .plain)
        let parts = rounded.description.split(separator: ".")
        var places = parts.dropFirst().first ?? ""
        let after = fraction.map { token in
            token.isDigit
                ? places.popFirst().map(String.init) ?? (token == .digit("0") ? "0" : "")
                : token == .comma ? "" : token.plainText
        }.joined()
        let mark =
            whole.count < tokens.count && after.first?.isNumber == true ? style.decimalMark : ""
        return fill(whole, with: parts[0].drop { $0 == "0" }, style: style) + mark + after
    }

    /// Puts the digits into their places from the right. The first place takes all that are left over.
    private static func fill(
        _ tokens: ArraySlice<Token>, with digits: Substring, style: NumberStyle
    ) -> String {
        guard let first = tokens.firstIndex(where: \.isDigit),
            let last = tokens.lastIndex(where: \.isDigit)
        else {
            return tokens.map(\.plainText).joined() + digits
        }
        let least = tokens.drop { $0 != .digit("0") }.count(where: \.isDigit)
        var rest = String(repeating: "0", count: max(least - digits.count, 0)) + digits
        let isGrouped = tokens[first...last].contains(.comma)
        return tokens.indices.reversed().map { index -> String in
            guard tokens[index].isDigit else {
                return tokens[index] == .comma && index > first ? "" : tokens[index].plainText
            }
            guard index > first else { return isGrouped ? style.spell(rest) : rest }
            return isGrouped ? "" : rest.popLast().map(String.init) ?? ""
        }.reversed().joined()
    }

    private func fraction(_ value: Double, at slash: Int) -> String {
        let before = tokens[..<slash].dropLast(
            tokens[..<slash].reversed().prefix(while: \.isDigit).count)
        let after = tokens[(slash + 1)...].prefix { $0.isDigit || Int($0.plainText) != nil }
        let given = Int(after.map { $0 == .digit("0") ? "0" : $0.plainText }.joined()).flatMap {
            $0 > 0 ? [$0] : nil
        }
        let whole = before.contains(where: \.isDigit) ? value.rounded(.down) : 0
        let part = value - whole
        let candidates = (given ?? Array(1..<Int(pow(10, Double(max(min(after.count, 3), 1))))))
            .map(Double.init)
        let denominator =
            candidates.min {
                abs((part * $0).rounded() / $0 - part) < abs((part * $1).rounded() / $1 - part)
            } ?? 1
        let numerator = (part * denominator).rounded()
        let ending = tokens[after.endIndex...].map(\.plainText).joined()
        guard numerator > 0, numerator != denominator else {
            return String(format: "%.0f", value.rounded()) + ending
        }
        return (whole > 0 ? String(format: "%.0f ", whole) : "")
            + String(format: "%.0f/%.0f", numerator, denominator) + ending
    }
}
