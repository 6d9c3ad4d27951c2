import RowanPlans
import RowanSupport
import RowanTables

/// Which cells that do not fit a column's type deserve a finding in a sort: all of them in a typed column,
/// and otherwise those that look like values or are unavailable.
struct SortingDoubt {
    private let isTyped: Bool
    let isPossible: Bool

    init(_ column: Column) {
        isTyped = CellReader(column).isTyped
        isPossible = isTyped || column.profile.lookalike != nil
    }

    func applies(to cell: UnsafeBufferPointer<UInt8>) -> Bool {
        cell.isUnavailable
            || isPossible && (isTyped ? !cell.isBlank : Lookalike.type(of: cell) != nil)
    }
}

/// For each of some rows, words that sort as its cell of one column does.
///
/// Numbers and dates go straight into their words. Other text is numbered as it is met, and then ranked.
struct RowKeys: Sendable {
    /// A word, two indices and a digit.
    static let bytesPerRow = 18

    private struct Worker: ScanWorker {
        let column: Int
        let reader: CellReader
        let doubt: SortingDoubt
        let scanned: RowList?
        let words: [SharedBuffer<UInt64>]
        let number: Int
        let budget: Int
        var table = ValueTable()
        var hasLongNumbers = false
        var doubtfulCells = CellTally()
        /// By each text's number in `table`.
        var isDoubtful: [Bool] = []
        var rowCount = 0

        var outcome:
            (texts: ByteStrings, hasLongNumbers: Bool, doubtfulCells: CellTally, rowCount: Int)
        {
            (table.values, hasLongNumbers, doubtfulCells, rowCount)
        }

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            let first = scanned?.count(before: rows[0]) ?? rows[0]
            let heads = words[0].values
            guard first + rows.count <= heads.count else { throw OverBudget() }
            var texts: (rows: [Int], indices: [Int]) = ([], [])
            let hasBlobs = cells.hasBlob(among: rows, column: column)
            for (index, row) in zip(first..., rows) {
                let cell = cells[row, column]
                if hasBlobs, cells.kind(row: row, column: column) == .blob {
                    texts.rows.append(row)
                    texts.indices.append(index)
                } else if let head = reader.shortHead(of: cell) {
                    heads[index] = head
                } else if let key = cell.isEmpty ? nil : reader.key(for: cell) {
                    heads[index] = key.head
                    guard key.middle != 0 || key.low != 0 else { continue }
                    hasLongNumbers = true
                    words[1].values[index] = UInt64(bitPattern: key.middle)
                    words[2].values[index] = UInt64(bitPattern: key.low)
                } else if !cell.hasContent {
                    heads[index] = TypedKey.empty
                    if cell.isUnavailable { doubtfulCells.add(cell, row: row) }
                } else {
                    texts.rows.append(row)
                    texts.indices.append(index)
                }
            }
            for (position, text) in table.numbers(of: texts.rows, column: column, in: cells)
                .enumerated()
            {
                heads[texts.indices[position]] =
                    TypedKey.text | UInt64(truncatingIfNeeded: number &<< 32 | text)
                guard doubt.isPossible else { continue }
                let row = texts.rows[position]
                if text == isDoubtful.count {
                    isDoubtful.append(doubt.applies(to: cells[row, column]))
                }
                if isDoubtful[text] { doubtfulCells.add(cells[row, column], row: row) }
            }
            rowCount += rows.count
            // Ranking takes a collation key for each text, and copies of both.
            let textBytes = 4 * table.values.byteCount + 40 * table.values.count
            let rowBytes = heads.count * (RowKeys.bytesPerRow + (hasLongNumbers ? 16 : 0))
            guard heads.count == 1 || textBytes <= budget / 4 && rowBytes <= budget else {
                throw OverBudget(rowCount: textBytes > budget / 4 ? rowCount : 0)
            }
        }
    }

    /// The words of each key, most significant first, by the row's index.
    let words: [SharedBuffer<UInt64>]
    let doubts: [CellTally]
    private let texts: SortedValues
    private let isDescending: Bool

    /// `rows` are as for a scan. It throws `OverBudget` rather than take much more than `budget` bytes.
    init(
        _ sort: SortColumn, in table: any Table, rows: RowList?, budget: Int, progress: WorkProgress
    ) throws {
        let place = try table.requirePlace(of: sort.column)
        let column = table.columns[place]
        let capacity = max(budget / Self.bytesPerRow, 1)
        guard rows?.count ?? 0 <= capacity else { throw OverBudget() }
        let all = try (0..<3).map { _ in try SharedBuffer<UInt64>(count: rows?.count ?? capacity) }
        var parts = try Scan(
            table: table, rows: rows, columns: ColumnSet([sort.column]),
            progress: progress.part(0, 0.8)
        ).run {
            Worker(
                column: place, reader: CellReader(column), doubt: SortingDoubt(column),
                scanned: rows,
                words: all, number: $0, budget: budget)
        }
        doubts = parts.map(\.doubtfulCells)
        words = Array(all.prefix(parts.contains(where: \.hasLongNumbers) ? 3 : 1))
        isDescending = sort.isDescending
        let count = parts.reduce(0) { $0 + $1.rowCount }
        let offsets = parts.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.texts.count) }
        var found = parts.map(\.texts)
        parts = []
        texts = try SortedValues(
            ByteStrings(joining: &found), in: Column(name: ""), progress: progress.part(0.8, 1))
        let ranks = texts.sortRanks(descending: false)
        _ = try WorkPool.share(0..<count, among: WorkPool.cores(for: count)) {
            [words, flips] indices in
            let heads = words[0].values
            let flip = flips.head
            for index in indices
            where (flip != 0 || !ranks.isEmpty) && heads[index] != TypedKey.empty {
                let head = heads[index]
                let value =
                    head < TypedKey.text
                    ? head
                    : TypedKey.text
                        | UInt64(ranks[offsets[Int(head >> 32 & 0xFFFF)] + Int(head & 0xFFFF_FFFF)])
                heads[index] = value ^ flip
            }
            for tails in words.dropFirst().map(\.values) {
                for index in indices { tails[index] ^= flips.tail }
            }
        }
    }

    /// Signed words sort as unsigned ones once their top bit is turned over.
    private var flips: (head: UInt64, tail: UInt64) {
        isDescending ? (TypedKey.text - 1, 1 << 63 - 1) : (0, 1 << 63)
    }

    /// Appends bytes that sort as a row's key does, also among the keys of other rows than these.
    func appendBytes(ofKeyAt index: Int, to bytes: inout [UInt8], using collator: Collator) {
        func append(_ word: UInt64) { withUnsafeBytes(of: word.bigEndian) { bytes += $0 } }
        let head = words[0].values[index]
        guard head >= TypedKey.text else {
            append(head)
            for place in 1..<3 {
                let tail = place < words.count ? words[place].values[index] : flips.tail
                bytes.append(tail < flips.tail ? 0 : tail == flips.tail ? 1 : 2)
                if tail != flips.tail { append(tail) }
            }
            return
        }
        bytes.append(UInt8(head >> 56 & 0xC0))
        guard head != TypedKey.empty else { return }
        let flip: UInt8 = isDescending ? 0xFF : 0
        // Two zeros end the text, so a zero within it has a one after it.
        for byte in texts.withValue(Int((head ^ flips.head) & 0xFFFF_FFFF), collator.key) {
            bytes.append(byte ^ flip)
            if byte == 0 { bytes.append(1 ^ flip) }
        }
        bytes += [flip, flip]
    }
}
