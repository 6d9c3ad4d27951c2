import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// The different values of a column, with those that are loosely the same taken as one.
struct LooseValues: Sendable {
    private(set) var keys = ValueTable()
    /// By a key's number, its commonest spelling and how many rows have any.
    private(set) var spellings: [(text: String, rowCount: Int)] = []
    /// By a key's number, its words with one space between them.
    private var words = ByteStrings()

    init(of column: ColumnID, in rows: RowSubset, progress: WorkProgress) throws {
        let dictionary = try ColumnDictionary(
            of: column, in: rows.table, rows: rows.ascendingRows, for: .counting, progress: progress
        )
        try self.init(dictionary.values, counts: dictionary.counts.map(Int.init))
    }

    init(_ values: ByteStrings, counts: [Int]) throws {
        guard values.count <= Limits.similarValues else {
            throw DataError.refused(
                tr(
                    "Rowan looks for similar values among at most %s",
                    Limits.similarValues.counting(.values)))
        }
        let loose = LooseText()
        var commonest: [(value: Int, rowCount: Int)] = []
        for value in 0..<values.count {
            values.withValue(value) { cell in
                guard cell.hasContent else { return }
                let number = keys.number(of: loose.key(of: cell))
                if number == commonest.count {
                    commonest.append((value, 0))
                    words.append(loose.key(of: cell, keepsSpaces: true))
                }
                commonest[number].rowCount += counts[value]
                let best = commonest[number].value
                // The cores number the values in no fixed order, which must not decide.
                if (counts[value], values.withValue(best) { $0.compare(cell) }) > (counts[best], 0)
                {
                    commonest[number].value = value
                }
            }
        }
        spellings = commonest.map { (values.text($0.value), $0.rowCount) }
    }

    var count: Int { spellings.count }

    /// For each value that the other column lacks, the one of that which is nearest. A value that is as near to two gets none.
    func nearest(in other: LooseValues, progress: WorkProgress) throws -> [Int: Int] {
        let sought = (0..<count).filter { !keys.values.withValue($0, other.keys.contains) }
        var texts = Misspellings()
        for number in 0..<other.count { other.keys.values.withValue(number) { texts.add($0) } }
        for number in sought { keys.values.withValue(number) { texts.add($0) } }
        let theirOrders = Dictionary(
            grouping: (0..<other.count).compactMap { number in
                other.wordsInOrder(number).map { ($0, number) }
            }, by: \.0)
        let reordered = sought.flatMap { number in
            (wordsInOrder(number).flatMap { theirOrders[$0] } ?? []).map {
                (own: number, other: $0.1, distance: 0)
            }
        }
        let misspelled = try texts.pairs(firstSought: other.count, progress: progress).map {
            (own: sought[$0.text - other.count], other: $0.other, distance: $0.distance)
        }
        var best: [Int: (other: Int?, distance: Int)] = [:]
        for pair in reordered + misspelled.filter({ mayBeSame($0.own, as: $0.other, of: other) }) {
            guard let known = best[pair.own], known.distance <= pair.distance else {
                best[pair.own] = (pair.other, pair.distance)
                continue
            }
            if known.distance == pair.distance, known.other != pair.other {
                best[pair.own]?.other = nil
            }
        }
        return best.compactMapValues(\.other)
    }

    /// For each value that is near a commoner one, that one. No value that is given has another in turn, so a chain of small slips
    /// cannot join texts that are far apart.
    func leaders(progress: WorkProgress) throws -> [Int: Int] {
        var texts = Misspellings()
        for number in 0..<count { keys.values.withValue(number) { texts.add($0) } }
        var firstInOrder: [[UInt8]: Int] = [:]
        var pairs = try texts.pairs(progress: progress).filter {
            mayBeSame($0.text, as: $0.other, of: self)
        }
        for number in 0..<count {
            guard let words = wordsInOrder(number),
                let first = firstInOrder.updateValue(number, forKey: words)
            else { continue }
            pairs.append(Misspellings.Pair(text: number, other: first, distance: 0))
        }
        // Of two that are as common, the longer is likelier to be whole.
        func precedes(_ one: Int, _ other: Int) -> Bool {
            (spellings[other].rowCount, spellings[other].text.utf8.count, spellings[one].text) < (
                spellings[one].rowCount, spellings[one].text.utf8.count, spellings[other].text
            )
        }
        var neighbours: [Int: [(number: Int, distance: Int)]] = [:]
        for pair in pairs {
            let (first, second) =
                precedes(pair.text, pair.other) ? (pair.text, pair.other) : (pair.other, pair.text)
            neighbours[second, default: []].append((first, pair.distance))
        }
        var leaders: [Int: Int] = [:]
        for number in neighbours.keys.sorted(by: precedes) {
            leaders[number] =
                neighbours[number]?.filter { leaders[$0.number] == nil }
                .min {
                    $0.distance != $1.distance
                        ? $0.distance < $1.distance : precedes($0.number, $1.number)
                }?.number
        }
        return leaders
    }

    /// Nil for one word, and for several numbers, which in another order are another value.
    private func wordsInOrder(_ number: Int) -> [UInt8]? {
        words.withValue(number) { text in
            let words = text.split(separator: .space)
            guard words.count > 1, words.count(where: { $0.contains(where: \.isDigit) }) < 2 else {
                return nil
            }
            return Array(
                words.sorted { $0.lexicographicallyPrecedes($1) }.joined(separator: [.space]))
        }
    }

    /// A letter that stands alone is a name and no slip, as in "Block A" and "Block B".
    private func mayBeSame(_ number: Int, as otherNumber: Int, of other: LooseValues) -> Bool {
        let letters = [words.text(number), other.words.text(otherNumber)].map {
            $0.split(separator: " ").filter { $0.count { !$0.isNumber } == 1 }
        }
        return letters[0] == letters[1] || letters.contains([])
    }
}

/// The loose keys of one column that are taken for others.
struct KeyAliases: Sendable {
    private(set) var matches: [SimilarMatch] = []
    private var keys = ValueTable()
    private var targets = ByteStrings()

    init() {}

    /// `found` has numbers of `own` values, with those of `other` that they are near to. What the user has approved holds for as
    /// long as both values are there.
    init(
        _ found: [Int: Int], from own: LooseValues, to other: LooseValues, under matching: Matching
    ) {
        let loose = LooseText()
        func number(of text: String, in values: LooseValues) -> Int? {
            text.withBytes { values.keys.knownNumber(of: loose.key(of: $0)) }
        }
        let approved = Dictionary(
            (matching.approved ?? [:]).compactMap { value, match in
                number(of: value, in: own).flatMap { value in
                    number(of: match, in: other).map { (value, $0) }
                }
            }, uniquingKeysWith: min)
        let declined = Set((matching.declined ?? []).compactMap { number(of: $0, in: own) })
        for (value, match) in found.merging(approved, uniquingKeysWith: { $1 }) {
            let isTaken = matching.approved == nil || approved[value] != nil
            matches.append(
                SimilarMatch(
                    value: own.spellings[value].text, match: other.spellings[match].text,
                    rowCount: own.spellings[value].rowCount,
                    verdict: isTaken ? .approved : declined.contains(value) ? .declined : .new))
            guard isTaken else { continue }
            _ = own.keys.values.withValue(value) { keys.number(of: $0) }
            other.keys.values.withValue(match) { targets.append($0) }
        }
        matches.sort { ($1.rowCount, $0.value) < ($0.rowCount, $1.value) }
    }

    @inline(__always)
    func withKey<Result>(
        _ key: UnsafeBufferPointer<UInt8>, _ body: (UnsafeBufferPointer<UInt8>) -> Result
    ) -> Result {
        guard targets.count > 0, let number = keys.knownNumber(of: key) else { return body(key) }
        return targets.withValue(number, body)
    }
}
