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

    var rowCount: Int { rowBounds[rowBounds.count - 1] }

    mutating func appendBlock(state: ScanState, recordCount: Int) {
        states.append(state)
        rowBounds.append(rowCount + recordCount)
    }

    func block(containing row: Int) -> Block? {
        guard row >= 0, row < rowCount else { return nil }
        return block(number: states.indices.lastValue { rowBounds[$0] <= row })
    }

    func block(number: Int) -> Block? {
        guard number < states.count else { return nil }
        return Block(
            number: number, state: states[number], rows: rowBounds[number]..<rowBounds[number + 1])
    }
}
