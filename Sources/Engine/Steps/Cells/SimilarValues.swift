import RowanExecution
import RowanSupport
import RowanTables

/// Values of one column that differ only in case, accents, punctuation, spacing, the order of their words or a small misspelling.
package struct SimilarValues: Equatable, Sendable {
    package struct Value: Equatable, Sendable {
        package let bytes: [UInt8]
        package let rowCount: Int

        package var text: String { String(decoding: bytes, as: UTF8.self) }
    }

    /// The likeliest to be right first. There are at least two.
    package let values: [Value]

    /// The groups with the most rows come first.
    package static func groups(in column: ColumnID, of rows: RowSubset, progress: WorkProgress)
        throws -> [SimilarValues]
    {
        let counts = try ValueCounts.count(
            column, by: nil, in: rows.table, rows: rows.ascendingRows, isGrouping: true,
            progress: progress.part(0, 0.5)
        ).counts
        return try groups(among: counts, progress: progress.part(0.5, 1))
    }

    static func groups(among counts: ValueCounts, progress: WorkProgress) throws -> [SimilarValues]
    {
        var texts = ByteStrings()
        for value in 0..<counts.count { counts.values.withValue(value) { texts.append($0) } }
        let loose = try LooseValues(texts, counts: (0..<counts.count).map(counts.rowCount))
        let leaders = try loose.leaders(progress: progress)
        let folder = LooseText()
        var members: [Int: [Int]] = [:]
        for value in 0..<texts.count {
            guard
                let key = texts.withValue(value, { loose.keys.knownNumber(of: folder.key(of: $0)) })
            else { continue }
            members[leaders[key] ?? key, default: []].append(value)
        }
        return members.values.filter { $0.count > 1 }.sorted { $0[0] < $1[0] }.map { group in
            let values = group.map {
                Value(bytes: counts.bytes(at: $0), rowCount: counts.rowCount(at: $0))
            }
            // A spelling with stray spaces is never the one that is meant. Of others that are as common, a tidy one is the better guess.
            return SimilarValues(
                values: values.sorted {
                    ($0.isTrimmed ? 1 : 0, $0.rowCount, $0.tidiness, $0.text.count) > (
                        $1.isTrimmed ? 1 : 0, $1.rowCount, $1.tidiness, $1.text.count
                    )
                })
        }.sorted { $0.rowCount > $1.rowCount }
    }

    package var rowCount: Int { values.reduce(0) { $0 + $1.rowCount } }

}

extension SimilarValues.Value {
    fileprivate var isTrimmed: Bool { text.trimmed == text }

    fileprivate var tidiness: Int {
        let text = text
        let isMixedCase = text.contains(where: \.isUppercase) && text.contains(where: \.isLowercase)
        return (text.contains("  ") ? 0 : 4) + (isMixedCase ? 2 : 0)
            + (text.contains(where: \.isPunctuation) ? 0 : 1)
    }
}
