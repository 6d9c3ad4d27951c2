import RowanTables

/// Finds columns that tell the rows of several tables apart, from their first rows.
package struct KeyGuess {
    private static let sampleSize = 2000
    private static let candidateLimit = 10
    /// Of a whole number that neither its name nor its place marks as a key. It can be a part of one, as a year is.
    private static let numberCost = 7.0
    private static let identifyingWords: Set<String> = [
        "id", "key", "uuid", "guid", "sku", "code", "no", "nr", "number", "isbn", "ean", "email",
        "ref", "reference",
    ]
    private static let measuringWords: Set<String> = [
        "amount", "qty", "quantity", "count", "price", "total", "value", "score", "stock",
        "balance", "cost",
    ]

    /// For each table and each candidate, the hashes of its cells.
    private var samples: [[[UInt64]]] = []
    private let candidates: [(index: Int, cost: Double, isNamedSo: Bool)]
    /// The candidates that cannot be a key by themselves.
    private let parts: Set<Int>
    /// The candidates that have formulas with no result.
    private var unusable: Set<Int> = []
    private let columnCount: Int
    private let isWhole: Bool

    /// `places` has, for each table, where the columns are that they all share. A key is indices into those.
    package init(for tables: [any Table], places: [[Int]], equality: CellEquality = .text) throws {
        let fullest = tables.indices.max { tables[$0].rowCount < tables[$1].rowCount } ?? 0
        columnCount = places[0].count
        isWhole = tables.allSatisfy { $0.rowCount <= Self.sampleSize }
        let rated = places[fullest].enumerated().compactMap { index, place in
            Self.rate(tables[fullest].columns[place], at: index).map {
                (index: index, cost: $0.cost, isNamedSo: $0.isNamedSo)
            }
        }
        candidates = Array(rated.sorted { $0.cost < $1.cost }.prefix(Self.candidateLimit))
        parts = Set(
            rated.filter {
                $0.index > 0 && !$0.isNamedSo
                    && tables[fullest].columns[places[fullest][$0.index]].type == .integer
            }.map(\.index))
        let last = tables.count - 1
        let readings = try candidates.map {
            try ComparedColumn.pair(
                places[0][$0.index], of: tables[0], with: places[last][$0.index], of: tables[last],
                by: equality)
        }
        for (index, table) in tables.enumerated() {
            let compared = zip(candidates, readings).map { candidate, reading in
                (index == 0 ? reading.old : reading.new).at(places[index][candidate.index])
            }
            var columns = candidates.map { _ in [UInt64]() }
            try table.forEach(of: 0..<min(table.rowCount, Self.sampleSize), cellLimit: 1024) {
                row, batch in
                batch.withCells { cells in
                    for (number, column) in compared.enumerated() {
                        columns[number].append(column.contentHash(row: row, in: cells))
                        if cells[row, column.place ?? -1].isUnavailable {
                            unusable.insert(number)
                        }
                    }
                }
            }
            samples.append(columns)
        }
    }

    /// Whether its name says that a column's values stay with their records. A bare "No." may just count the rows.
    static func isNamedAsID(_ column: Column) -> Bool {
        isNamedAsKey(column) && ![["no"], ["nr"], ["number"]].contains(column.name.nameWords)
    }

    private static func isNamedAsKey(_ column: Column) -> Bool {
        let words = column.name.nameWords
        return words.last.map(identifyingWords.contains) == true || words.first == "id"
    }

    /// The likeliest that is none of `rejected`, or none. If it `isNamedSo`, it is the key even if a few values repeat.
    package func best(besides rejected: [[Int]] = []) -> (key: [Int], isNamedSo: Bool) {
        var subsets: [[Int]] = [[]]
        for number in candidates.indices where !unusable.contains(number) {
            subsets += subsets.filter { $0.count < 4 }.map { $0 + [number] }
        }
        let ranked = subsets.dropFirst().map { subset in
            (subset, subset.reduce(0) { $0 + candidates[$1].cost })
        }.sorted { $0.1 < $1.1 }
        // With all the columns in the key, nothing could be seen to change.
        for (subset, _) in ranked where subset.count < columnCount {
            let key = subset.map { candidates[$0].index }.sorted()
            let isNamedSo = subset.count == 1 && candidates[subset[0]].isNamedSo
            if !rejected.contains(key), !parts.isSuperset(of: key),
                identifiesRows(subset, isNamedSo: isNamedSo)
            {
                return (key, isNamedSo)
            }
        }
        return ([], false)
    }

    /// Amounts and flags are no keys, even where they happen to differ.
    private static func rate(_ column: Column, at index: Int) -> (cost: Double, isNamedSo: Bool)? {
        let words = column.name.nameWords
        guard
            [.text, .integer, .date, .datetime, .time, .duration, .link, .image].contains(
                column.type)
        else {
            return nil
        }
        let isNamedSo = isNamedAsKey(column)
        if column.type == .integer, !isNamedSo, words.contains(where: measuringWords.contains) {
            return nil
        }
        let cost =
            words == ["id"]
            ? 0.5 : isNamedSo ? 1 : column.type != .integer ? 3 : index == 0 ? 2 : numberCost
        return (cost + Double(index) * 0.3, isNamedSo)
    }

    private func identifiesRows(_ subset: [Int], isNamedSo: Bool) -> Bool {
        var seen: [Set<UInt64>] = []
        for columns in samples where !columns[0].isEmpty {
            var (keys, faults) = (Set<UInt64>(), 0)
            for row in columns[0].indices {
                let hash = subset.reduce(0) { $0 &+ columns[$1][row] }
                if hash == 0 || !keys.insert(hash).inserted { faults += 1 }
                guard
                    faults
                        <= (isNamedSo
                            ? max(columns[0].count / 20, columns[0].count > 3 ? 1 : 0) : 0)
                else { return false }
            }
            seen.append(keys)
        }
        // Values that no two tables share are more likely measurements than names.
        return isNamedSo || !isWhole
            || seen.dropFirst().allSatisfy { !$0.isDisjoint(with: seen[0]) }
    }
}
