import RowanTables
import Translation

/// How alike two keys have to be.
package struct Matching: Codable, Equatable, Sendable {
    package enum Mode: String, Codable, CaseIterable, Sendable {
        case exact
        /// Case, accents, punctuation and spacing make no difference.
        case loose
        /// Nor do small misspellings, or the order of words.
        case similar
    }

    package var mode: Mode
    /// The values that the user has agreed to take for others. Nil to take every one that is found.
    package var approved: [String: String]?
    /// The values that the user has seen, and left as they are.
    package var declined: [String]?

    package init(_ mode: Mode = .exact) { self.mode = mode }

    /// What follows a step's own wording.
    var wording: String {
        mode == .exact
            ? "" : mode == .loose ? tr(", matching loosely") : tr(", matching similar values")
    }
}

/// A value that is nearly the same as another.
package struct SimilarMatch: Equatable, Sendable {
    package enum Verdict: Sendable {
        case approved, declined, new
    }

    package let value: String
    package let match: String
    package let rowCount: Int
    package let verdict: Verdict
}

extension [SimilarMatch] {
    /// What the user has to be told of them.
    func findings(under matching: Matching) -> [Finding] {
        func listed(_ some: [SimilarMatch]) -> String {
            let shown = some.prefix(20).map { "“\($0.value.excerpt)” → “\($0.match.excerpt)”" }
                .joined(separator: ", ")
            return some.count > 20 ? tr("%s and %s more", shown, (some.count - 20).grouped) : shown
        }
        guard matching.approved != nil else {
            return isEmpty
                ? []
                : [
                    Finding(
                        .gathered,
                        trn(
                            "%s value is taken for a similar one: %s",
                            "%s values are taken for similar ones: %s", count: count, count.grouped,
                            listed(self)), count: count)
                ]
        }
        guard let new = filter({ $0.verdict == .new }).nonEmpty else { return [] }
        return [
            Finding(
                .unapproved,
                trn(
                    "%s similar value is left as it is until you approve it: %s",
                    "%s similar values are left as they are until you approve them: %s",
                    count: new.count, new.count.grouped, listed(new)), count: new.count)
        ]
    }
}
