/// The totals of some lines of a pivot, spelled plainly.
///
/// It has a column for each total. With a key across it has one for each of that key's values, and then one
/// for all of them.
package struct PivotFigures: Sendable {
    /// For each total, by line.
    private let totals: [ByteStrings]
    private let acrossCount: Int
    /// Numbers the pairs of a line and a value across that occur.
    private var pairs = PairTable()
    private var pairFigures = ByteStrings()
    private var pairPlaces: [(line: Int32, column: Int32)] = []

    init(of lines: PivotLines, in groups: PivotGroups) throws {
        let unions = groups.rowOfGroup.map { lines.lineOfRow[Int($0)] }
        totals = try groups.subtotals.map { try $0.figures(of: unions, count: lines.count) }
        acrossCount = groups.acrossCount
        guard acrossCount > 0, let ranks = groups.ranks.last else { return }
        let cells = zip(unions, ranks).map { line, rank -> Int32 in
            guard line >= 0 else { return line }
            let pair = pairs.number(of: Int(line), Int(rank))
            if pair == pairPlaces.count { pairPlaces.append((line, Int32(rank))) }
            return Int32(pair)
        }
        pairFigures = try groups.subtotals[0].figures(of: cells, count: pairs.count)
    }

    /// It is empty where there is nothing to total.
    package func text(line: Int, column: Int) -> String {
        withText(line: line, column: column) { String(decoding: $0, as: UTF8.self) }
    }

    @inline(__always)
    func withText<Result>(line: Int, column: Int, _ body: (UnsafeBufferPointer<UInt8>) -> Result)
        -> Result
    {
        guard column < acrossCount else {
            return totals[column - acrossCount].withValue(line, body)
        }
        guard let pair = pairs.knownNumber(of: line, column) else {
            return body(.init(start: nil, count: 0))
        }
        return pairFigures.withValue(pair, body)
    }

    /// Some neighbouring figures of a column.
    func texts(lines: Range<Int>, column: Int) -> ByteStrings {
        var texts = ByteStrings()
        if column < acrossCount {
            for line in lines { withText(line: line, column: column) { texts.append($0) } }
        } else {
            totals[column - acrossCount].visit([Int](counting: lines)) { texts.append($1) }
        }
        return texts
    }

    /// Visits the figures under the values across, or with no such key all the figures.
    package func visitAll(_ visit: (_ line: Int, _ column: Int, _ text: String) throws -> Void)
        rethrows
    {
        for (pair, place) in pairPlaces.enumerated() {
            try visit(Int(place.line), Int(place.column), pairFigures.text(pair))
        }
        for column in totals.indices where acrossCount == 0 {
            for line in 0..<totals[column].count {
                try visit(line, column, totals[column].text(line))
            }
        }
    }
}
