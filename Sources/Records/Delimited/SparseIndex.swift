import CScan

/// For each block, how many records start before it and the state in which to scan it.
struct SparseIndex: Sendable {
    struct Block: Equatable {
        let number: Int
        let state: ScanState
        /// The records that start in the block.
        let rows: Range<Int>
    }

    private var states: [ScanState] = []
    private var rowBounds: [Int] = [0]

    var blockCount: Int { states.count }
    var rowCount: Int { rowBounds[rowBounds.count - 1] }

    mutating func appendBlock(state: ScanState, recordCount: Int) {
        states.append(state)
        rowBounds.append(rowCount + recordCount)
    }

    func block(containing row: Int) -> Block? {
        guard row >= 0, row < rowCount else { return nil }
        var (low, high) = (0, blockCount)
        while high - low > 1 {
            let middle = (low + high) / 2
            if rowBounds[middle] <= row { low = middle } else { high = middle }
        }
        return Block(number: low, state: states[low], rows: rowBounds[low]..<rowBounds[low + 1])
    }
}
