import FileSupport
import TableCore
import Translation

/// Takes some columns from the row of another table that has the same key.
///
/// Keys match as text without the blanks around it, or by value where both columns hold numbers, dates or times.
/// Where both have units, a key with one is a text, since 5 g is not 5 kg. An empty key matches nothing.
package struct Lookup: Sendable {
    package struct Outcome: Sendable {
        /// In the order of the columns that are taken.
        package let cells: NewCells
        package let matchCount: Int
        package let missCount: Int
        /// How many rows have a key with two different answers, and the first such key. They get no answer.
        package let ambiguous: (count: Int, key: String)
    }

    /// The other table's keys, and the answer to each.
    private struct Answers: Sendable {
        var keys = ValueTable()
        /// For each column that is taken, its cell by the key's number.
        var columns: [ByteStrings]
        var isAmbiguous: [Bool] = []
    }

    package let key: ColumnID
    package let other: any Table
    package let otherKey: ColumnID
    package let taken: [ColumnID]

    /// `other` has been counted.
    package init(
        _ key: ColumnID, in other: any Table, by otherKey: ColumnID, taking taken: [ColumnID]
    ) {
        self.key = key
        self.other = other
        self.otherKey = otherKey
        self.taken = taken
    }

    package func run(on rows: RowSubset, progress: WorkProgress) throws -> Outcome {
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
        var cells = try NewCells(reading: [key], of: rows, progress: progress.part(share, 1)) {
            { rows, cells, writer in
                var numbers = reader.keys(of: rows, column: place, in: cells).withCells(
                    answers.keys.knownNumbers(ofCells:))
                for (index, row) in rows.enumerated()
                where numbers[index] < 0 || hasAmbiguous && answers.isAmbiguous[numbers[index]] {
                    writer.remark(
                        numbers[index] < 0 ? .missed : .ambiguous, on: cells[row, place], row: row)
                    numbers[index] = -1
                }
                for (column, texts) in answers.columns.enumerated() {
                    texts.visit(numbers) {
                        if !$1.isEmpty { writer.set($1, row: rows[$0], column: column) }
                    }
                }
            }
        }
        cells.notes += doubts
        cells.note(.missed) {
            trn(
                "%s row has no match: “%s”", "%s rows have no match, such as “%s”", count: $0,
                $0.grouped, $1)
        }
        let (missCount, ambiguous) = (cells[.missed].count, cells[.ambiguous])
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
            KeyReader(reader: TypedKey.Reader($0.column), keepsUnits: sides.allSatisfy(\.hasUnits))
        }
        return ((readers[0], readers[1]), doubts)
    }

    private func answers(reading reader: KeyReader, progress: WorkProgress) throws -> Answers {
        let (keyPlace, places) = (
            try other.requirePlace(of: otherKey), try taken.map(other.requirePlace)
        )
        var answers = Answers(columns: places.map { _ in ByteStrings() })
        var next = 0
        while next < other.rowCount {
            try progress.report(next, of: other.rowCount)
            let batch = try other.read(
                next..<other.rowCount, columns: ColumnSet([otherKey] + taken))
            let end = min(batch.rows.upperBound, other.rowCount)
            batch.withCells { cells in
                for row in next..<end {
                    guard
                        let number = reader.withKey(
                            of: cells[row, keyPlace], { answers.keys.number(of: $0) })
                    else { continue }
                    if number == answers.isAmbiguous.count {
                        answers.isAmbiguous.append(false)
                        for (column, place) in places.enumerated() {
                            answers.columns[column].append(cells[row, place])
                        }
                    } else if places.enumerated().contains(where: { column, place in
                        answers.columns[column].withValue(number) {
                            Composition.compare($0, cells[row, place]) != 0
                        }
                    }) {
                        answers.isAmbiguous[number] = true
                    }
                }
            }
            next = end
        }
        return answers
    }
}

/// Gives cells the same bytes if they are the same key.
private struct KeyReader: Sendable {
    /// Nil if all keys are text.
    var reader: TypedKey.Reader?
    var keepsUnits = false

    /// A row with one cell for each of `rows`.
    func keys(of rows: [Int], column: Int, in cells: BatchCells) -> RecordBatch {
        var text = ByteSink()
        var spans: [Range<Int>] = []
        spans.reserveCapacity(rows.count)
        for row in rows {
            let start = text.count
            _ = withKey(of: cells[row, column]) { key in
                text.reserve(key.count)
                return text.put(key)
            }
            spans.append(start..<text.count)
        }
        return RecordBatch(
            firstRow: 0, text: Array(text.bytes), spans: spans,
            recordBounds: [Int](counting: 0..<rows.count + 1))
    }

    /// Nil for an empty cell.
    @inline(__always)
    func withKey<Result>(
        of cell: UnsafeBufferPointer<UInt8>, _ body: (UnsafeBufferPointer<UInt8>) -> Result
    ) -> Result? {
        let text = cell.withoutSpacesAround
        guard !text.isEmpty else { return nil }
        guard !keepsUnits || !text.hasUnit, let key = reader?.key(for: text) else {
            return text.withComposed(body)
        }
        // No text starts with the first of these bytes.
        return withUnsafeBytes(of: (UInt64.max, key.head, key.middle, key.low)) {
            body($0.assumingMemoryBound(to: UInt8.self))
        }
    }
}
