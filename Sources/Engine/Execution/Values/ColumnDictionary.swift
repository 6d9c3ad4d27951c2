import RowanPlans
import RowanSupport
import RowanTables

/// The work would take more memory than it may, and has to be done in another way.
package struct OverBudget: Error {
    /// How many rows one thread had dealt with by then.
    package var rowCount = 0
}

/// The texts in some rows of a column, numbered as they were met. A text may have several numbers.
package struct ColumnDictionary: Sendable {
    package enum Purpose {
        case counting
        /// It refuses more texts than there may be groups.
        case grouping
        /// It gives up on a column that has blobs, or takes more than so many bytes.
        case caching(budget: Int)
    }

    private struct Worker: ScanWorker {
        let column: Int
        var coder: KeyCoder
        let purpose: Purpose
        let scanned: RowList?
        let codes: SharedBuffer<UInt32>?

        /// Once nearly every cell has proved to be new, the rest are listed without a look-up.
        var listed: ByteStrings?
        var counts: [UInt32] = []
        /// The indices of the rows that it has visited.
        var indices: [Range<Int>] = []
        var rowCount = 0

        var outcome: (values: ByteStrings, counts: [UInt32], indices: [Range<Int>]) {
            (listed ?? coder.keys.values, counts, indices)
        }

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            guard let firstRow = rows.first else { return }
            let numbers = numbers(of: rows, in: cells)
            counts += repeatElement(
                0, count: (listed?.count ?? coder.keys.values.count) - counts.count)
            counts.withUnsafeMutableBufferPointer { for number in numbers { $0[number] &+= 1 } }
            if let codes = codes?.values, let first = scanned?.count(before: firstRow) {
                for index in numbers.indices {
                    codes[first &+ index] = UInt32(truncatingIfNeeded: numbers[index])
                }
                indices.extend(with: first..<first + rows.count)
            }
            rowCount += rows.count
            try checkSize(after: rows, in: cells)
        }

        private mutating func numbers(of rows: [Int], in cells: BatchCells) -> [Int] {
            guard let first = listed?.count else { return coder.numbers(of: rows, in: cells) }
            for row in rows { listed?.append(cells[row, column]) }
            return [Int](counting: first..<first + rows.count)
        }

        private mutating func checkSize(after rows: [Int], in cells: BatchCells) throws {
            switch purpose {
            case .counting: break
            case .grouping:
                guard counts.count <= Limits.groups else {
                    throw DataError.tooManyGroups(limit: Limits.groups)
                }
            case .caching(let budget):
                guard
                    (listed?.byteCount ?? coder.keys.values.byteCount) <= budget
                        / WorkPool.coreCount,
                    !cells.hasBlob(among: rows, column: column)
                else { throw OverBudget() }
                if listed == nil, coder.period == nil, counts.count > 1 << 17,
                    counts.count > rowCount - rowCount / 64
                {
                    listed = exchange(&coder.keys, with: ValueTable()).values
                }
            }
        }
    }

    package let values: ByteStrings
    /// How many rows have each number.
    package let counts: [UInt32]
    /// The number of each row's text, by the row's index among those that were read. There are none for counting.
    package let codes: SharedBuffer<UInt32>?
    let filterFindings: [Finding]

    /// `rows` are as for a scan. Only for counting may they be nil, or be narrowed by a `query`.
    package init(
        of id: ColumnID, by period: DatePeriod? = nil, in table: any Table, rows: RowList?,
        narrowedBy query: Query = Query(), for purpose: Purpose, progress: WorkProgress
    ) throws {
        try table.requireQueryable()
        let place = try table.requirePlace(of: id)
        let codes: SharedBuffer<UInt32>? =
            if case .counting = purpose { nil } else { try SharedBuffer(count: rows?.count ?? 0) }
        var (parts, findings) = try Scan(
            table: table, rows: rows, columns: ColumnSet([id]), progress: progress
        )
        .run(narrowedBy: query) {
            Worker(
                column: place, coder: KeyCoder(table.columns[place], at: place, by: period),
                purpose: purpose,
                scanned: rows, codes: codes)
        }
        var counts: [UInt32] = []
        for part in parts {
            if let codes = codes?.values, case let offset = UInt32(counts.count), offset > 0 {
                for range in part.indices { for index in range { codes[index] &+= offset } }
            }
            counts += part.counts
        }
        var texts = parts.map(\.values)
        parts = []
        values = ByteStrings(joining: &texts)
        self.counts = counts
        self.codes = codes
        filterFindings = findings
    }
}
