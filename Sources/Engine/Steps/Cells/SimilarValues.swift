import RowanExecution
import RowanSupport
import RowanTables

/// Values of one column that differ only in case, accents, punctuation, spacing or the order of their words.
package struct SimilarValues: Equatable, Sendable {
    package struct Value: Equatable, Sendable {
        package let bytes: [UInt8]
        package let rowCount: Int

        package var text: String { String(decoding: bytes, as: UTF8.self) }
    }

    private static let longestValue = 400

    /// The commonest first. There are at least two.
    package let values: [Value]

    /// The groups with the most rows come first.
    package static func groups(in column: ColumnID, of rows: RowSubset, progress: WorkProgress)
        throws -> [SimilarValues]
    {
        let counts = try ValueCounts.count(
            column, by: nil, in: rows.table, rows: rows.ascendingRows, isGrouping: true,
            progress: progress.part(0, 0.5)
        ).counts
        let collator = Collator.ignoringAccents()
        var (fingerprints, holders) = (ValueTable(), [Int]())
        // Each value leads to an earlier one of its group, or to itself.
        var leaders = Array(0..<counts.count)
        func leader(of value: Int) -> Int {
            var value = value
            while leaders[value] != value {
                leaders[value] = leaders[leaders[value]]
                value = leaders[value]
            }
            return value
        }
        for value in 0..<counts.count where counts.values.withValue(value, \.count) <= longestValue
        {
            if value.isMultiple(of: 256) {
                try progress.part(0.5, 1).report(value, of: counts.count)
            }
            for fingerprint in Self.fingerprints(of: counts.text(at: value), using: collator) {
                let number = fingerprint.withUnsafeBufferPointer { fingerprints.number(of: $0) }
                if number == holders.count { holders.append(value) }
                let pair = [leader(of: value), leader(of: holders[number])].sorted()
                leaders[pair[1]] = pair[0]
            }
        }
        let members = Dictionary(
            grouping: (0..<counts.count).filter { leader(of: $0) != $0 }, by: leader)
        return members.sorted { $0.key < $1.key }.map { first, others in
            let values = ([first] + others).map {
                Value(bytes: counts.bytes(at: $0), rowCount: counts.rowCount(at: $0))
            }
            // Of spellings that are as common, a tidy one is the better guess.
            return SimilarValues(
                values: values.sorted { ($0.rowCount, $0.tidiness) > ($1.rowCount, $1.tidiness) })
        }.sorted { $0.rowCount > $1.rowCount }
    }

    package var rowCount: Int { values.reduce(0) { $0 + $1.rowCount } }

    /// A text's words in one order. Punctuation may stand for a space, as in "Coca-Cola", or for nothing, as in
    /// "U.S.A.", so there is a fingerprint for each.
    private static func fingerprints(of text: String, using collator: Collator) -> [[UInt8]] {
        let scalars = Array(text.unicodeScalars)
        func isDigit(_ index: Int) -> Bool {
            scalars.indices.contains(index) && scalars[index].properties.numericType == .decimal
        }
        // The marks of a number, a date or a sign are part of what it means.
        let marks = scalars.indices.filter { index in
            let isInNumber =
                isDigit(index + 1)
                && (isDigit(index - 1) || index == 0 && "-.".unicodeScalars.contains(scalars[0]))
            return Character(scalars[index]).isPunctuation && !isInNumber
                && !"#%".unicodeScalars.contains(scalars[index])
        }
        return (marks.isEmpty ? [" "] : [" ", "\0"]).compactMap { (mark: Unicode.Scalar) in
            var plain = scalars
            for index in marks { plain[index] = mark }
            let words = plain.filter { $0 != "\0" }.split(whereSeparator: \.properties.isWhitespace)
            let keys = words.map { String(String.UnicodeScalarView($0)).withBytes(collator.key) }
            // In another order, numbers are another value.
            let hasNumbers =
                words.count { $0.contains { $0.properties.numericType == .decimal } } > 1
            return keys.isEmpty
                ? nil
                : Array(
                    (hasNumbers ? keys : keys.sorted { $0.lexicographicallyPrecedes($1) }).joined(
                        separator: [0]))
        }
    }
}

extension SimilarValues.Value {
    fileprivate var tidiness: Int {
        let text = text
        let isMixedCase = text.contains(where: \.isUppercase) && text.contains(where: \.isLowercase)
        return (text.trimmed == text && !text.contains("  ") ? 4 : 0) + (isMixedCase ? 2 : 0)
            + (text.contains(where: \.isPunctuation) ? 0 : 1)
    }
}
