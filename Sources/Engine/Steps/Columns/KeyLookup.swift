import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Takes some columns from the row of another table that has the same key.
///
/// Of several spellings of a key that give different answers, such as 1.1 and 1.10, the row's own is taken.
struct KeyLookup: Sendable {
    struct Outcome: Sendable {
        /// In the order of the columns that are taken.
        let cells: NewCells
        let matchCount: Int
        let missCount: Int
        /// How many rows have a key with two different answers, and the first such key. They get no answer.
        let ambiguous: (count: Int, key: String)
    }

    /// The other table's keys, and the answer to each.
    private struct Answers: Sendable {
        var keys = ValueTable()
        /// For each column that is taken, its cell by the key's number.
        var columns: [ByteStrings]
        /// The same for the cells' kinds.
        var kinds: [[Field.Kind]]
        var isAmbiguous: [Bool] = []

        /// Takes a row's cells as the answer to a key, or finds that the key has another answer already.
        mutating func add(_ number: Int, row: Int, places: [Int], of cells: BatchCells) {
            guard number < isAmbiguous.count else {
                isAmbiguous.append(false)
                for (column, place) in places.enumerated() {
                    columns[column].append(cells[row, place])
                    kinds[column].append(cells.kind(row: row, column: place))
                }
                return
            }
            for (column, place) in places.enumerated()
            where columns[column].withValue(
                number, { Composition.compare($0, cells[row, place]) != 0 })
            {
                isAmbiguous[number] = true
            }
        }
    }

    let pairing: KeyPairing
    let taken: [ColumnID]

    private var other: any Table { pairing.other.table }

    /// Unless it `keepsNulls`, a null or a blob becomes its text.
    func run(on rows: RowSubset, keepsNulls: Bool = false, progress: WorkProgress) throws
        -> Outcome
    {

        let share = Double(other.rowCount) / Double(other.rowCount + rows.rowCount + 1)
        let answers = try answers(progress: progress.part(0, share))
        let key = pairing.own.columns[0]
        let place = pairing.own.parts[0].place
        let missed = Locked(RowBits(count: rows.table.rowCount))
        let hasAmbiguous = answers.isAmbiguous.contains(true)
        let labels = taken.map(other.label)
        var cells = try NewCells(
            reading: pairing.own.columns, of: rows, progress: progress.part(share, 1)
        ) {
            let reader = KeyReader(pairing.own.parts)
            return { rows, cells, writer in
                try pairing.own.requireResults(in: rows, of: cells)
                var numbers = reader.keys(of: rows, in: cells).withCells(
                    answers.keys.knownNumbers(ofCells:))
                missed.withLock {
                    for (row, number) in zip(rows, numbers) { $0.insert(row, if: number < 0) }
                }
                for (index, row) in rows.enumerated()
                where numbers[index] < 0 || hasAmbiguous && answers.isAmbiguous[numbers[index]] {
                    let kind: Finding.Kind = numbers[index] < 0 ? .unmatched : .ambiguous
                    let exact =
                        kind == .ambiguous
                        ? reader.withKey(
                            row: row, of: cells, isExact: true,
                            answers.keys.knownNumber) ?? nil : nil
                    numbers[index] = exact.flatMap { answers.isAmbiguous[$0] ? nil : $0 } ?? -1
                    if numbers[index] < 0 { writer.count(cells[row, place], as: kind, row: row) }
                }
                for (column, texts) in answers.columns.enumerated() {
                    var lacksResult = false
                    texts.visit(numbers) { index, text in
                        lacksResult = lacksResult || text.isUnavailable
                        let kind = keepsNulls ? answers.kinds[column][numbers[index]] : .text
                        if keepsNulls || !text.isEmpty {
                            writer.set(text, kind: kind, row: rows[index], column: column)
                        }
                    }
                    if lacksResult { throw DataError.noResults(in: labels[column]) }
                }
            }
        }
        cells.findings += pairing.findings
        cells.report(.unmatched, column: key) {
            trn(
                "%s row has no match: “%s”", "%s rows have no match, such as “%s”", count: $0,
                $0.grouped, $1)
        }
        cells.findings += try pairing.looseFindings(
            forMisses: .list(missed.value.ascending), progress: progress.part(1, 1))
        let missCount = cells[.unmatched].count
        let ambiguous = cells[.ambiguous]
        return Outcome(
            cells: cells, matchCount: rows.rowCount - missCount - ambiguous.count,
            missCount: missCount,
            ambiguous: (ambiguous.count, ambiguous.example.excerpt))
    }

    private func answers(progress: WorkProgress) throws -> Answers {
        let reader = KeyReader(pairing.other.parts)
        let places = try taken.map(other.requirePlace)
        var answers = Answers(
            columns: places.map { _ in ByteStrings() }, kinds: places.map { _ in [] })
        try forEachBatch(progress: progress) { rows, cells in
            try pairing.other.requireResults(in: rows, of: cells)
            for row in rows {
                let number = reader.withKey(row: row, of: cells) {
                    answers.keys.number(of: $0)
                }
                number.map { answers.add($0, row: row, places: places, of: cells) }
            }
        }
        guard reader.parts.contains(where: { $0.reader != nil || $0.isLoose }),
            answers.isAmbiguous.contains(true)
        else { return answers }
        // Few values are ambiguous, so only their spellings get answers of their own.
        try forEachBatch(progress: progress.part(1, 1)) { rows, cells in
            for row in rows {
                guard
                    case let number?? = reader.withKey(
                        row: row, of: cells, answers.keys.knownNumber),
                    answers.isAmbiguous[number]
                else { continue }
                let exact = reader.withKey(row: row, of: cells, isExact: true) {
                    answers.keys.number(of: $0)
                }
                exact.map { answers.add($0, row: row, places: places, of: cells) }
            }
        }
        return answers
    }

    private func forEachBatch(
        progress: WorkProgress, _ body: (Range<Int>, BatchCells) throws -> Void
    ) throws {
        try other.forEachBatch(
            in: 0..<other.rowCount, columns: ColumnSet(pairing.other.columns + taken)
        ) {
            rows, cells in
            try progress.report(rows.lowerBound, of: other.rowCount)
            try body(rows, cells)
        }
    }
}
