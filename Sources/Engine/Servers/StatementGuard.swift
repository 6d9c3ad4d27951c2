/// Tells whether a user's statement is one that reads, by the words that it starts with. It passes over comments as the
/// server does, and refuses whatever it does not understand.
package struct StatementGuard {
    private enum Token: Equatable {
        case word(String)
        case opening, closing, comma
    }

    private static let readingWords: Set<String> = [
        "select", "with", "values", "table", "show", "describe",
    ]
    private static let explainingWords: Set<String> = ["analyze", "analyse", "verbose"]

    private var rest: ArraySlice<UInt8>
    private let nestsComments: Bool

    package static func onlyReads(_ sql: String, nestsComments: Bool) -> Bool {
        var scanner = StatementGuard(rest: ArraySlice(sql.utf8), nestsComments: nestsComments)
        return !sql.utf8.contains(0) && scanner.takeReadingStart()
    }

    private mutating func takeReadingStart() -> Bool {
        var token = takeToken()
        // EXPLAIN ANALYZE carries out what it explains, so that has to read as well.
        if token == .word("explain") {
            token = takeToken()
            while case .word(let word) = token, Self.explainingWords.contains(word) {
                token = takeToken()
            }
            var ahead = self
            if token == .opening, case .word(let word) = ahead.takeToken(),
                !Self.readingWords.contains(word)
            {
                repeat { token = takeToken() } while token != nil && token != .closing
                guard token != nil else { return false }
                token = takeToken()
            }
        }
        while token == .opening { token = takeToken() }
        guard case .word(let word) = token else { return false }
        return Self.readingWords.contains(word)
    }

    /// Nil at the end, and at anything else, such as a quote.
    private mutating func takeToken() -> Token? {
        skipSpaceAndComments()
        let word = rest.prefix { $0.isLetter || $0.isDigit || $0 >= 0x80 || "_$".utf8.contains($0) }
        guard word.isEmpty else {
            rest = rest[word.endIndex...]
            return .word(String(decoding: word, as: UTF8.self).lowercased())
        }
        return skip("(") ? .opening : skip(")") ? .closing : skip(",") ? .comma : nil
    }

    private mutating func skipSpaceAndComments() {
        while true {
            rest = rest.drop { $0 <= .space }
            if skip("--") {
                rest = rest.drop { !"\r\n".utf8.contains($0) }
            } else if skip("/*") {
                skipRestOfComment()
            } else {
                return
            }
        }
    }

    private mutating func skipRestOfComment() {
        var depth = 1
        while depth > 0, !rest.isEmpty {
            if skip("*/") {
                depth -= 1
            } else if nestsComments, skip("/*") {
                depth += 1
            } else {
                rest.removeFirst()
            }
        }
    }

    private mutating func skip(_ mark: String) -> Bool {
        guard rest.starts(with: mark.utf8) else { return false }
        rest.removeFirst(mark.utf8.count)
        return true
    }
}
