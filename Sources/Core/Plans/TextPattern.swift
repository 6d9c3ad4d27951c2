/// Text to look for in cells.
package struct TextPattern: Codable, Equatable, Sendable {
    package var text: String
    package var isRegex: Bool
    package var matchesCase: Bool

    package init(_ text: String, isRegex: Bool = false, matchesCase: Bool = false) {
        self.text = text
        self.isRegex = isRegex
        self.matchesCase = matchesCase
    }

    /// A regular expression for just this text. Every engine takes a backslash before a mark for the mark itself.
    package static func escaping(_ text: String) -> String {
        text.replacing(/[\\.^$|?*+()\[\]{}]/.matchingSemantics(.unicodeScalar)) { "\\" + $0.0 }
    }
}
