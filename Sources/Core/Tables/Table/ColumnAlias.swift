/// Says that a column has another name in some files.
package struct ColumnAlias: Codable, Equatable, Sendable {
    package let name: String
    package let other: String

    package init(_ name: String, other: String) {
        self.name = name
        self.other = other
    }
}

extension String {
    /// The same for names that differ only in case and in the spaces around them.
    package var nameKey: String { trimmed.lowercased() }
}

extension [Column] {
    /// Of some places, that of the column which is likeliest to be one that used to have another name and stand at `place`. Nil if
    /// nothing speaks for any.
    package func likelyPlace(ofRenamed old: Column, from place: Int?, among candidates: [Int])
        -> Int?
    {
        func letterPairs(of name: String) -> Set<[Character]> {
            let letters = name.lowercased().filter { $0.isLetter || $0.isNumber }
            return Set(zip(letters, letters.dropFirst()).map { [$0, $1] })
        }
        let oldPairs = letterPairs(of: old.name)
        let scores = candidates.prefix(200).map { candidate -> (place: Int, score: Double) in
            let column = self[candidate]
            let pairs = letterPairs(of: column.name)
            let likeness =
                Double(pairs.intersection(oldPairs).count)
                / Double(Swift.max(Swift.min(pairs.count, oldPairs.count), 1))
            let isOfSameKind =
                column.type.isNumber == old.type.isNumber && column.type.isDate == old.type.isDate
            let isOnlyOne = candidates.count == 1
            return (
                candidate,
                4 * likeness + (candidate == place ? 1.5 : 0) + (isOnlyOne ? 1 : 0)
                    + (isOfSameKind ? 1 : -1.5)
            )
        }
        return scores.filter { $0.score >= 2 }.max { $0.score < $1.score }?.place
    }
}
