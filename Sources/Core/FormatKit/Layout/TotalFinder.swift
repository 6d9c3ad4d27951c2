import RowanTables
import Translation

/// Decides which of the rows that claim to be totals are. The evidence is a label together with arithmetic that agrees.
///
/// A total covers the records back to a boundary: the table's start, a gap or an earlier total. One that is found uses up
/// the boundaries inside it, so subtotals nest.
struct TotalFinder {
    struct Total {
        let row: Int
        let parts: Range<Int>
        /// The places of the columns in which it is exactly the sum.
        var columns: [Int] = []
        /// Whether the evidence for it is mixed.
        var isDoubtful = false
    }

    private let figures: RowFigures
    /// By entry.
    private var found: [Int: Total] = [:]
    /// The entries that agree with some records, but too little to be taken for totals.
    private var suspicious = Set<Int>()
    /// How many more boundaries may be tried far back. Without a limit, many rows that fail would take quadratic time.
    private var budget: Int

    init(_ figures: RowFigures) {
        self.figures = figures
        budget = 100_000 + 10 * figures.entries.count
        let entries = Array(figures.entries.indices)
        takeBalances()
        pass(over: entries)
        let below = found
        pass(over: entries.reversed())
        if case let above = found.keys.filter({ below[$0] == nil }), above.count == 1,
            case let entry = figures.entries[above[0]], above[0] > 0, !entry.startsGroup,
            !entry.lacksKeys, found[above[0] - 1] == nil
        {
            found[above[0]] = nil
        }
        let claims = Dictionary(grouping: entries.filter { figures.entries[$0].label != nil }) {
            figures.entries[$0].label?.word ?? 0
        }
        func counts() -> [UInt64: (claimed: Int, agreed: Int)] {
            claims.mapValues { ($0.count, $0.count { found[$0] != nil }) }
        }
        takeUnlabelledSubtotals()
        pass(over: entries, siblings: counts())
        if !suspicious.allSatisfy({ found[$0] != nil }), !found.isEmpty {
            pass(over: entries.reversed(), siblings: [:])
            pass(over: entries, siblings: [:])
        }
        // Among many rows of a firm that is called Total, a few are bound to equal some sum.
        for (word, count) in counts() where count.claimed > 3 && count.agreed * 3 < count.claimed {
            for entry in claims[word] ?? []
            where !figures.entries[entry].lacksKeys
                && figures.entries[entry].label?.isBalance != true
            {
                found[entry] = nil
            }
        }
    }

    var totals: [Total] { found.values.sorted { $0.row < $1.row } }

    var typedTotals: [TypedTotal] {
        totals.filter { !$0.columns.isEmpty }.map {
            TypedTotal(row: $0.row, parts: $0.parts, columns: $0.columns)
        }
    }

    /// What to say of the rows whose evidence is mixed, whichever way they were taken.
    func doubts(in table: any Table, leftOut: RangeSet<Int>) throws -> [Finding] {
        let taken = totals.filter(\.isDoubtful).map(\.row)
        let last = figures.entries.last?.label
        let kept = figures.entries.indices.filter { index in
            let entry = figures.entries[index]
            guard let label = entry.label, !leftOut.contains(entry.rows.lowerBound) else {
                return false
            }

            return suspicious.contains(index)
                || label.role == .total
                    && (entry.lacksKeys || !found.isEmpty
                        || label.subject == 0
                            && (index == 0 || endsGroup(index) || last?.word == label.word))
        }.map { figures.entries[$0].rows.lowerBound }
        func finding(_ rows: [Int], _ wording: (_ example: String) -> String) throws -> Finding? {
            guard let row = rows.first else { return nil }
            let example = try table.excerpt(ofRow: row)
            return Finding(
                .doubtfulLayout, wording(example), count: rows.count, example: example, row: row)
        }
        return try [
            finding(taken) {
                trn(
                    "%s row is left out as a total, but may be a record: “%s”",
                    "%s rows are left out as totals, but may be records, such as “%s”",
                    count: taken.count, taken.count.grouped, $0)
            },
            finding(kept) {
                trn(
                    "%s row is counted as a record, but may be a total: “%s”",
                    "%s rows are counted as records, but may be totals, such as “%s”",
                    count: kept.count, kept.count.grouped, $0)
            },
        ].compactMap { $0 }
    }

    /// A balance that is carried over is no record, unless it is an ordinary value of its column. An opening balance with a
    /// date of its own is a ledger's first entry, unless a closing one goes with it.
    private mutating func takeBalances() {
        let entries = figures.entries
        let balances = entries.indices.filter { entries[$0].label?.isBalance == true }
        let areFew = balances.count * 5 <= max(entries.last?.rows.upperBound ?? 0, 10)
        for index in balances
        where entries[index].lacksKeys
            || areFew && (balances.count > 1 || index > 0 && endsGroup(index))
        {
            let rows = entries[index].rows
            found[index] = Total(row: rows.lowerBound, parts: rows.lowerBound..<rows.lowerBound)
        }
    }

    /// A grand total that is half or a third of the rows' sum says that some of those are subtotals with only a name, as
    /// in a spreadsheet's pivot table.
    private mutating func takeUnlabelledSubtotals() {
        let entries = figures.entries
        let ends = [entries.indices.last, entries.indices.first].compactMap { $0 }
        guard
            let grand = ends.first(where: { entries[$0].label?.role == .total && found[$0] == nil }
            ),
            case let others = entries.indices.filter({ $0 != grand && found[$0] == nil }),
            others.allSatisfy({ entries[$0].rows.count == 1 })
        else { return }
        for column in figures.columns.indices where figures[grand, column].sum != 0 {
            // A subtotal that lacks a name or a date shows on which side of its group it stands.
            let orders =
                others.last.map { entries[$0].lacksKeys } == true
                ? [others.reversed(), others] : [others, others.reversed()]
            for order in orders {
                let outline = SubtotalOutline(order.map { figures[$0, column].sum })
                guard let groups = outline.groups(addingUpTo: figures[grand, column].sum) else {
                    continue
                }
                for (head, members) in groups {
                    let edges = [members.lowerBound, members.upperBound - 1].map {
                        entries[order[$0]].rows.lowerBound
                    }.sorted()
                    found[order[head]] = Total(
                        row: entries[order[head]].rows.lowerBound, parts: edges[0]..<edges[1] + 1,
                        columns: [figures.columns[column]])
                }
                return
            }
        }
    }

    /// Looks for each claim's parts among the entries before it in this order. `siblings` say, for each label's word,
    /// how many rows have it and how many of those have been found to be totals.
    private mutating func pass(
        over order: [Int], siblings: [UInt64: (claimed: Int, agreed: Int)]? = nil
    ) {
        let width = figures.columns.count
        let isForward = order.first == 0
        // The figures of the records before each step, and the steps at which a group may start.
        var before = [RowFigures.Figure](repeating: .init(), count: width)
        var boundaries = [0]
        for (step, index) in order.enumerated() {
            let entry = figures.entries[index]
            let followsGap =
                isForward ? entry.startsGroup : step > 0 && figures.entries[index + 1].startsGroup
            if followsGap, boundaries.last != step { boundaries.append(step) }
            if let label = entry.label, found[index] == nil {
                func parts(from start: Int) -> Range<Int> {
                    let far = figures.entries[order[start]].rows
                    return isForward
                        ? far.lowerBound..<entry.rows.lowerBound
                        : entry.rows.upperBound..<far.upperBound
                }
                let agreedCount = siblings?[label.word]?.agreed ?? 0
                let named = isForward ? startOfGroup(named: label, before: index) : nil
                let tried =
                    (named.map { [$0] } ?? []) + boundaries.suffix(budget > 0 ? 1000 : 2).reversed()
                    + [0]
                var closeStart: Int?
                for start in tried where start < step && found[index] == nil {
                    budget -= 1
                    let comparison = FigureComparison(
                        figures, entry: index, from: start, to: step, in: before)
                    if comparison.isClose { closeStart = closeStart ?? start }
                    guard
                        let isDoubtful = verdict(
                            on: comparison, for: index,
                            hasSupport: entry.lacksKeys || start == named || agreedCount > 0)
                    else { continue }
                    // Amid the records, a row that is shaped like them and has no fellow may equal their sum by chance.
                    let isAlone =
                        isForward && !entry.lacksKeys && start != named && isAmidRecords(index)
                        && (siblings == nil || found.isEmpty)
                    guard !isAlone || label.subject == 0 && label.role == .total else {
                        suspicious.insert(index)
                        continue
                    }
                    found[index] = Total(
                        row: entry.rows.lowerBound, parts: parts(from: start),
                        columns: label.role == .mean ? [] : comparison.exact, isDoubtful: isDoubtful
                    )
                    while boundaries.last ?? 0 > start { boundaries.removeLast() }
                }
                if found[index] == nil, let sibling = siblings?[label.word], step > 1,
                    isStaleTotal(index, isClose: closeStart != nil, among: sibling)
                {
                    found[index] = Total(
                        row: entry.rows.lowerBound, parts: parts(from: closeStart ?? 0),
                        isDoubtful: true)
                }
            }
            let isRecord = found[index] == nil
            for column in 0..<width {
                var sum = before[step * width + column]
                if isRecord {
                    sum.sum += figures[index, column].sum
                    sum.count &+= figures[index, column].count
                }
                before.append(sum)
            }
            if entry.label != nil { boundaries.append(step + 1) }
        }
    }

    /// Where the records start that have the key which a label names, as "North" is in "North Total".
    private func startOfGroup(named label: RowLabel, before index: Int) -> Int? {
        guard label.subject != 0 else { return nil }
        return (0..<index).reversed().prefix {
            figures.entries[$0].label == nil
                && [0, label.subject].contains(figures.entries[$0].key)
        }.last { figures.entries[$0].key == label.subject }
    }

    /// Nil if the row is no total of those records, and otherwise whether that is in doubt. With `hasSupport`, something
    /// besides its label sets the row apart.
    private mutating func verdict(on comparison: FigureComparison, for index: Int, hasSupport: Bool)
        -> Bool?
    {
        // Beside a sum that is exact, one that is near has only been rounded.
        let isClean =
            comparison.wrongCount == 0 && (comparison.nearCount == 0 || comparison.tellingCount > 0)
            && !comparison.exact.isEmpty
        switch figures.entries[index].label?.role {
        case .carried?: return nil
        case .total?:
            if isClean, comparison.tellingCount > 0 { return false }
            if isClean, comparison.neutralCount == 0,
                hasSupport || comparison.mostParts > 1 && comparison.hasAmount
            {
                return false
            }
            // A name such as "Total Wine" needs more than one column that happens to fit.
            let isBare = figures.entries[index].label?.subject == 0
            return comparison.tellingCount + (isBare ? comparison.nearCount : 0) > 0
                && (isBare || hasSupport) ? true : nil
        case .mean?
        where !hasSupport && !endsGroup(index) && !figures.entries[index + 1].hasSummaryWord:
            // Among the records it is a grade between "Good" and "Poor".
            return nil
        case .whole?, .mean?:
            return isClean
                && (comparison.tellingCount > 0 || hasSupport && comparison.neutralCount == 0)
                ? false : nil
        default:
            guard isClean, comparison.tellingCount > 0 else { return nil }
            suspicious.insert(index)
            return comparison.tellingCount > 1 || comparison.mostParts > 4 ? true : nil
        }
    }

    /// Whether a row that agrees with nothing is a total all the same, which was not kept up to date. It must be shaped
    /// like one, and have siblings that agree or else be close to the sum at the end of a group.
    private func isStaleTotal(
        _ index: Int, isClose: Bool, among siblings: (claimed: Int, agreed: Int)
    ) -> Bool {
        let entry = figures.entries[index]
        guard let label = entry.label, label.role == .total else { return false }
        return label.isUnmistakable
            || entry.lacksKeys
                && (siblings.agreed > 0 || label.subject == 0 && isClose && endsGroup(index))
            || siblings.agreed > 2 && siblings.agreed * 3 >= siblings.claimed * 2
    }

    private func isAmidRecords(_ index: Int) -> Bool {
        !endsGroup(index) && !figures.entries[index + 1].hasSummaryWord
    }

    private func endsGroup(_ index: Int) -> Bool {
        index + 1 == figures.entries.count || figures.entries[index + 1].startsGroup
    }
}
