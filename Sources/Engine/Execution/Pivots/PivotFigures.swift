import RowanSupport

/// The totals of some lines of a pivot, spelled plainly.
///
/// It has a column for each total. With a key across it has those for each of that key's values, and then for all of them.
package struct PivotFigures: Sendable {
    /// For each total, by line.
    private var totals: [ByteStrings] = []
    private let acrossCount: Int
    /// Numbers the pairs of a line and a value across that occur.
    private var pairs = PairTable()
    /// For each total, by pair.
    private var pairFigures: [ByteStrings] = []
    private var pairPlaces: [(line: Int32, rank: Int32)] = []

    /// By column.
    private var standIns: [Int: StandIns] = [:]
    /// The lines by their positions among the stand-ins, and the reverse. They are empty if there are none.
    private var order: [Int] = []
    private var positions: [Int] = []

    init(of lines: PivotLines, in groups: PivotGroups) throws {
        let unions = groups.rowOfGroup.map { lines.lineOfRow[Int($0)] }
        acrossCount = groups.acrossCount
        let cells = zip(unions, acrossCount > 0 ? groups.ranks.last ?? [] : []).map {
            line, rank -> Int32 in
            guard line >= 0 else { return line }
            let pair = pairs.number(of: Int(line), Int(rank))
            if pair == pairPlaces.count { pairPlaces.append((line, Int32(rank))) }
            return Int32(pair)
        }
        var standIns: [Int: StandIns] = [:]
        for (total, subtotals) in groups.subtotals.enumerated() {
            let shown = try ShownFigures(ofTotal: total, in: lines, of: groups)
            func figures(
                of unions: [Int32], count: Int, isAcross: Bool,
                index: (_ line: Int, _ column: Int) -> Int?
            ) throws -> ByteStrings {
                let plain = try subtotals.figures(of: unions, count: count)
                guard let shown else { return plain }
                var texts = [String](repeating: "", count: count)
                for column in 0..<(isAcross ? groups.acrossCount : 1) {
                    let found = try shown.replace(plain, in: &texts, isAcross: isAcross) {
                        index($0, column)
                    }
                    if !found.stretches.isEmpty {
                        standIns[column * groups.subtotals.count + total] = found
                    }
                }
                return texts.reduce(into: ByteStrings()) { $0.append($1) }
            }
            totals.append(
                try figures(of: unions, count: lines.count, isAcross: false) { line, _ in line })
            guard acrossCount > 0 else { continue }
            pairFigures.append(
                try figures(
                    of: cells, count: pairs.count, isAcross: true, index: pairs.knownNumber))
            if let shown, order.isEmpty, !standIns.isEmpty { order = shown.order }
        }
        self.standIns = standIns
        positions = order
        for (position, line) in order.enumerated() { positions[line] = position }
    }

    /// It is empty where there is nothing to total.
    package func text(line: Int, column: Int) -> String {
        withText(line: line, column: column) { String(decoding: $0, as: UTF8.self) }
    }

    @inline(__always)
    func withText<Result>(line: Int, column: Int, _ body: (UnsafeBufferPointer<UInt8>) -> Result)
        -> Result
    {
        let (rank, total) = column.quotientAndRemainder(dividingBy: totals.count)
        guard rank < acrossCount else { return totals[total].withValue(line, body) }
        guard let pair = pairs.knownNumber(of: line, rank) else {
            return standIns[column]?.text(at: positions[line])?.withBytes(body)
                ?? body(.init(start: nil, count: 0))
        }
        return pairFigures[total].withValue(pair, body)
    }

    /// Some neighbouring figures of a column.
    func texts(lines: Range<Int>, column: Int) -> ByteStrings {
        var texts = ByteStrings()
        if column < acrossCount * totals.count {
            for line in lines { withText(line: line, column: column) { texts.append($0) } }
        } else {
            totals[column % totals.count].visit([Int](counting: lines)) { texts.append($1) }
        }
        return texts
    }

    /// Visits one total's figures under the values across, by their ranks, or with no such key all its figures.
    package func visitAll(
        ofTotal total: Int, _ visit: (_ line: Int, _ rank: Int?, _ text: String) throws -> Void
    ) rethrows {
        for (pair, place) in pairPlaces.enumerated() {
            try visit(Int(place.line), Int(place.rank), pairFigures[total].text(pair))
        }
        for rank in 0..<acrossCount {
            for stretch in standIns[rank * totals.count + total]?.stretches ?? [] {
                for line in order[stretch.positions] { try visit(line, rank, stretch.text) }
            }
        }
        for line in 0..<totals[total].count where acrossCount == 0 {
            try visit(line, nil, totals[total].text(line))
        }
    }
}
