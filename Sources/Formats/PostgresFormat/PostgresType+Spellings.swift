import Foundation
import RowanSupport
import RowanTables

/// Tells another spelling of a value from another value. The server rounds, cuts and reinterprets without a word, and
/// extensions bring types of their own, so any difference that is not known to be harmless counts as an alteration.
extension PostgresType {
    func isSameValue(_ typed: String, stored: String) -> Bool {
        guard !typed.utf8.elementsEqual(stored.utf8) else { return true }
        switch self {
        case .text, .otherText:
            return false
        case .padded:
            let kept = typed.utf8.reversed().drop { $0 == .space }
            return kept.elementsEqual(stored.utf8.reversed().drop { $0 == .space })
        case .bytes, .uuid:
            return typed.filter(\.isHexDigit).lowercased()
                == stored.filter(\.isHexDigit).lowercased()
        case .boolean, .time:
            let value = columnType.value(of: typed, spelling: Spelling())
            return value != nil && value == columnType.value(of: stored, spelling: Spelling())
        case .integer, .exact, .floating:
            return Self.isSameNumber(typed, stored) || Self.isSameWord(typed, stored)
        case .date, .timestamp:
            return Self.isSameDate(typed, stored) || Self.isSameWord(typed, stored)
        case .money:
            return [false, true].contains { hasDecimalComma in
                let spelling = Spelling(hasDecimalComma: hasDecimalComma)
                let amount = ColumnType.number(typed, spelling)?.value
                return amount != nil && amount == ColumnType.number(stored, spelling)?.value
            }
        case .json:
            let documents = [typed, stored].compactMap {
                NestedValue(document: Array("[\($0)]".utf8))
            }
            return documents.count == 2 && Self.isSameJSON(documents[0], documents[1])
        case .interval, .network, .other:
            return Self.parts(of: typed).elementsEqual(Self.parts(of: stored), by: Self.isSamePart)
        }
    }

    /// Whether a time has digits finer than the microseconds that the server keeps.
    func losesFraction(of typed: String) -> Bool {
        (self == .time || self == .timestamp) && Self.hasFineFraction(typed)
    }

    private static func hasFineFraction(_ text: String) -> Bool {
        text.split { $0 == "." || $0 == "," }.dropFirst().contains {
            $0.utf8.prefix(while: \.isDigit).dropFirst(6).contains { $0 != UInt8(ascii: "0") }
        }
    }

    private static func isSameWord(_ typed: String, _ stored: String) -> Bool {
        ["nan", "infinity", "-infinity", "null"].contains(stored.lowercased())
            && typed.trimmed.lowercased() == stored.lowercased()
    }

    /// Zeros before a number make it a code, which is not the same without them.
    private static func isSameNumber(_ typed: String, _ stored: String) -> Bool {
        let number = significantDigits(of: typed)
        return number != nil && number == significantDigits(of: stored)
            && ColumnType.number(typed, Spelling())?.hasLeadingZero != true
    }

    /// A plain number of any length as its digits and an exponent, such as `-15e-1`.
    private static func significantDigits(of text: String) -> String? {
        let pattern = /\s*([+-]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([+-]?[0-9]{1,9}))?\s*/
        guard let (_, sign, whole, fraction, exponent) = text.wholeMatch(of: pattern)?.output else {
            return nil
        }
        let digits = (whole + fraction).drop { $0 == "0" }
        let zeroCount = digits.reversed().prefix { $0 == "0" }.count
        let power = (exponent.flatMap { Int($0) } ?? 0) - fraction.count + zeroCount
        return digits.isEmpty
            ? "0" : "\(sign == "-" ? "-" : "")\(digits.dropLast(zeroCount))e\(power)"
    }

    /// What was typed with no zone has to be shown so again, in whichever zone.
    private static func isSameDate(_ typed: String, _ stored: String) -> Bool {
        guard typed.startsWithYear, !hasFineFraction(typed),
            case .date(let wanted) = ColumnType.datetime.value(of: typed, spelling: Spelling()),
            case .date(var got) = ColumnType.datetime.value(of: stored, spelling: Spelling())
        else { return false }
        if !wanted.hasZone { got.minutesEastOfUTC = 0 }
        return !(wanted < got) && !(got < wanted)
    }

    /// The order of an object's members does not count, but a member that is dropped for its repeated key does.
    private static func isSameJSON(_ typed: NestedValue, _ stored: NestedValue) -> Bool {
        guard typed.kind == stored.kind, typed.key == stored.key else { return false }
        func sorted(_ object: NestedValue) -> [NestedValue] {
            object.members.sorted { $0.key ?? "" < $1.key ?? "" }
        }
        return switch typed.kind {
        case .string: typed.text == stored.text
        case .word: typed.text == stored.text || isSameNumber(typed.text, stored.text)
        case .array: typed.members.elementsEqual(stored.members, by: isSameJSON)
        case .object: sorted(typed).elementsEqual(sorted(stored), by: isSameJSON)
        }
    }

    /// The marks and elements of an array, a range, a row or a map, without the quotes and spaces around an element.
    private static func parts(of text: String) -> [String] {
        let pattern = /(?s)\s*(?:"((?:[^"\\]|\\.)*+)"|([^{}\[\](),"=>]*[^{}\[\](),"=>\s])|(\S))/
        return text.matches(of: pattern).map { String($0.1 ?? $0.2 ?? $0.3 ?? "") }
    }

    private static func isSamePart(_ typed: String, _ stored: String) -> Bool {
        let isCode = stored.allSatisfy { $0.isHexDigit || $0 == "-" || $0 == ":" }
        return typed == stored || isCode && typed.lowercased() == stored
            || ["t": "true", "f": "false"][stored] == typed.lowercased()
            || isSameWord(typed, stored) || isSameNumber(typed, stored) || isSameDate(typed, stored)
    }
}
