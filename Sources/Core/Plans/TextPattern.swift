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
}
