import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Takes some columns from the row of another table that has the same key.
///
/// Keys match as text without the blanks around it, or by value where both columns hold numbers, dates or times.
/// Where both have units, a key with one is a text, since 5 g is not 5 kg. An empty key matches nothing. Of
/// several spellings of a value that give different answers, such as 1.1 and 1.10, the key's own is taken.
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

    let key: ColumnID
    let other: any Table
    let otherKey: ColumnID
    let taken: [ColumnID]

    /// `other` has been counted.
    init(
        _ key: ColumnID, in other: any Table, by otherKey: ColumnID, taking taken: [ColumnID]
    ) {
        self.key = key
        self.other = other.onlyRecords
        self.otherKey = otherKey
        self.taken = taken
    }

    /// Unless it `keepsNulls`, a null or a blob becomes its text.
    func run(on rows: RowSubset, keepsNulls: Bool = false, progress: WorkProgress) throws
        -> Outcome
    {
        guard other.rowCount <= Limits.lookupRows else {
            throw DataError.refused(
                tr(
                    "Rowan looks keys up in a table of at most %s",
                    Limits.lookupRows.counting(.rows)))
        }
        let (readers, doubts) = try readers(for: rows.table)
        let share = Double(other.rowCount) / Double(other.rowCount + rows.rowCount + 1)
        let answers = try answers(reading: readers.other, progress: progress.part(0, share))
        let (place, reader) = (try rows.table.requirePlace(of: key), readers.own)
        let hasAmbiguous = answers.isAmbiguous.contains(true)
        let table = rows.table
        let labels = taken.map(other.label)
        var cells = try NewCells(reading: [key], of: rows, progress: progress.part(share, 1)) {
            { rows, cells, writer in
                try cells.requireResults(in: rows, column: place, of: table)
                var numbers = reader.keys(of: rows, column: place, in: cells).withCells(
                    answers.keys.knownNumbers(ofCells:))
                for (index, row) in rows.enumerated()
                where numbers[index] < 0 || hasAmbiguous && answers.isAmbiguous[numbers[index]] {
                    let kind: Finding.Kind = numbers[index] < 0 ? .unmatched : .ambiguous
                    let exact =
                        kind == .ambiguous
                        ? reader.withKey(
                            row: row, column: place, of: cells, isExact: true,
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
        cells.findings += doubts.map { Finding(.doubt, $0, column: key) }
        cells.report(.unmatched, column: key) {
            trn(
                "%s row has no match: “%s”", "%s rows have no match, such as “%s”", count: $0,
                $0.grouped, $1)
        }
        let (missCount, ambiguous) = (cells[.unmatched].count, cells[.ambiguous])
        return Outcome(
            cells: cells, matchCount: rows.rowCount - missCount - ambiguous.count,
            missCount: missCount,
            ambiguous: (ambiguous.count, ambiguous.example.excerpt))
    }

    private func readers(for table: any Table) throws -> (
        readers: (own: KeyReader, other: KeyReader), doubts: [String]
    ) {
        var sides = [try JoinedColumn(key, of: table), try JoinedColumn(otherKey, of: other)]
        guard sides[0].holdsSameKind(as: sides[1]) else { return ((KeyReader(), KeyReader()), []) }
        let doubts = sides.indices.compactMap { side -> String? in
            let opposite = sides[1 - side]
            guard sides[side].settleDoubt(by: opposite) else {
                return side == 0 ? sides[side].column.profile.doubt : nil
            }
            return side == 0
                ? tr("The keys here could be read in two ways, and are read like the other table's")
                : tr(
                    "The other table's keys could be read in two ways, and are read like those here"
                )
        }
        let readers = sides.map {
            KeyReader(reader: CellReader($0.column), keepsUnits: sides.allSatisfy(\.hasUnits))
        }
        return ((readers[0], readers[1]), doubts)
    }

    private func answers(reading reader: KeyReader, progress: WorkProgress) throws -> Answers {
        let (keyPlace, places) = (
            try other.requirePlace(of: otherKey), try taken.map(other.requirePlace)
        )
        var answers = Answers(
            columns: places.map { _ in ByteStrings() }, kinds: places.map { _ in [] })
        try forEachBatch(progress: progress) { rows, cells in
            try cells.requireResults(in: rows, column: keyPlace, of: other)
            for row in rows {
                let number = reader.withKey(row: row, column: keyPlace, of: cells) {
                    answers.keys.number(of: $0)
                }
                number.map { answers.add($0, row: row, places: places, of: cells) }
            }
        }
        guard reader.reader != nil, answers.isAmbiguous.contains(true) else { return answers }
        // Few values are ambiguous, so only their spellings get answers of their own.
        try forEachBatch(progress: progress.part(1, 1)) { rows, cells in
            for row in rows {
                guard
                    case let number?? = reader.withKey(
                        row: row, column: keyPlace, of: cells, answers.keys.knownNumber),
                    answers.isAmbiguous[number]
                else { continue }
                let exact = reader.withKey(row: row, column: keyPlace, of: cells, isExact: true) {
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
        try other.forEachBatch(in: 0..<other.rowCount, columns: ColumnSet([otherKey] + taken)) {
            rows, cells in
            try progress.report(rows.lowerBound, of: other.rowCount)
            try body(rows, cells)
        }
    }
}

/// Gives cells the same bytes if they are the same key.
private struct KeyReader: Sendable {
    /// Nil if all keys are text.
    var reader: CellReader?
    var keepsUnits = false

    /// A row with one cell for each of `rows`.
    func keys(of rows: [Int], column: Int, in cells: BatchCells) -> RecordBatch {
        var text = ByteSink()
        var spans: [Range<Int>] = []
        spans.reserveCapacity(rows.count)
        for row in rows {
            let start = text.count
            _ = withKey(row: row, column: column, of: cells) { key in
                text.reserve(key.count)
                return text.put(key)
            }
            spans.append(start..<text.count)
        }
        return RecordBatch(
            firstRow: 0, text: Array(text.bytes), spans: spans,
            recordBounds: [Int](counting: 0..<rows.count + 1))
    }

    /// Nil for a blank cell. With `isExact`, two spellings of one value are different keys.
    @inline(__always)
    func withKey<Result>(
        row: Int, column: Int, of cells: BatchCells, isExact: Bool = false,
        _ body: (UnsafeBufferPointer<UInt8>) -> Result
    ) -> Result? {
        cells.withKeyText(row: row, column: column) { cell in
            let text = cell.withoutSpacesAround
            guard !text.isEmpty else { return nil }
            guard let reader, !keepsUnits || !text.hasUnit, !reader.isCode(text),
                let key = reader.key(for: text)
            else {
                return text.withComposed(body)
            }
            // No text starts with the first of these bytes.
            return withUnsafeBytes(of: (UInt64.max, key.head, key.middle, key.low)) {
                let value = $0.assumingMemoryBound(to: UInt8.self)
                return isExact ? (Array(value) + text).withUnsafeBufferPointer(body) : body(value)
            }
        }
    }
}
