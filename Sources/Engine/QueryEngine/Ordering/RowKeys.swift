import FileSupport
import TableCore

/// For each row, words that sort as its cell of one column does.
///
/// Numbers and dates go straight into their words. Other text is numbered as it is met, and then ranked.
struct RowKeys {
    private struct Worker: ScanWorker {
        let column: Int
        let reader: TypedKey.Reader
        let words: [SharedBuffer<UInt64>]
        let number: Int
        /// Whether all text is worth a caveat, as in a typed column, or only what looks like a value.
        let doubtsAllText: Bool
        let doubtsLookalikes: Bool
        var table = ValueTable()
        var hasLongNumbers = false
        var doubtfulCells = CellTally()
        /// For each text's number in `table`, whether it looks like a number or a date.
        var isLookalike: [Bool] = []

        var outcome: (texts: ByteStrings, hasLongNumbers: Bool, doubtfulCells: CellTally) {
            (table.values, hasLongNumbers, doubtfulCells)
        }

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
            let heads = words[0].values
            table.prefetch(rows: rows, column: column, of: cells)
            for row in rows {
                let cell = cells[row, column]
                if cell.isEmpty {
                    heads[row] = TypedKey.empty
                } else if let key = reader.key(for: cell) {
                    heads[row] = key.head
                    guard key.middle != 0 || key.low != 0 else { continue }
                    hasLongNumbers = true
                    words[1].values[row] = UInt64(bitPattern: key.middle)
                    words[2].values[row] = UInt64(bitPattern: key.low)
                } else if cell.trimmed.isEmpty {
                    heads[row] = TypedKey.empty
                } else {
                    let text = table.number(of: cell)
                    heads[row] = TypedKey.text | UInt64(truncatingIfNeeded: number &<< 32 | text)
                    if doubtsLookalikes, text == isLookalike.count {
                        isLookalike.append(Lookalike.type(of: cell) != nil)
                    }
                    if doubtsAllText || doubtsLookalikes && isLookalike[text] {
                        doubtfulCells.add(cell, row: row)
                    }
                }
            }
        }
    }

    /// The words of each row's key, most significant first.
    let words: [SharedBuffer<UInt64>]
    let caveat: Caveat?

    /// `rows` are ascending.
    init(_ sort: SortColumn, in table: any Table, rows: RowList, progress: WorkProgress) throws {
        let index = try table.requirePlace(of: sort.column)
        let reader = TypedKey.Reader(table.columns[index])
        let all = try (0..<3).map { _ in try SharedBuffer<UInt64>(count: table.rowCount) }
        let parts = try Scan(
            table: table, rows: rows, columns: ColumnSet([sort.column]),
            progress: progress.part(0, 0.8)
        ).run {
            Worker(
                column: index, reader: reader, words: all, number: $0,
                doubtsAllText: reader.noun != nil,
                doubtsLookalikes: table.columns[index].profile.lookalike != nil)
        }
        caveat = Caveat(parts.map(\.doubtfulCells), use: .sort, column: sort.column, of: table)
        let texts = try SortedValues(
            parts.map(\.texts), in: Column(name: ""), tellsTextsApart: false,
            progress: progress.part(0.8, 1))
        words = Array(all.prefix(parts.contains(where: \.hasLongNumbers) ? 3 : 1))
        _ = try WorkPool.share(0..<table.rowCount) { [words] rows in
            let heads = words[0].values
            let flip = sort.isDescending ? TypedKey.text - 1 : 0
            for row in rows where heads[row] != TypedKey.empty {
                let head = heads[row]
                let value =
                    head < TypedKey.text
                    ? head
                    : TypedKey.text
                        | UInt64(texts.ranks[Int(head >> 32 & 0xFFFF)][Int(head & 0xFFFF_FFFF)])
                heads[row] = value ^ flip
            }
            for tails in words.dropFirst().map(\.values) {
                // Signed words sort as unsigned ones once their top bit is turned over.
                for row in rows { tails[row] ^= sort.isDescending ? 1 << 63 - 1 : 1 << 63 }
            }
        }
    }
}
