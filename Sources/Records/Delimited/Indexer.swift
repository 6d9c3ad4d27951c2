import CScan
import Synchronization

/// Builds the sparse index on all cores.
///
/// A thread cannot know whether its chunk starts inside quotes, so it supposes not. Chunks are
/// joined in order, and where the guess was wrong their blocks are scanned again until the states
/// agree, which is nearly always after one.
final class Indexer: Sendable {
    private struct ScannedBlock {
        let stateBefore: ScanState
        let stateAfter: ScanState
        let tally: ScanTally
        let hasStrayBytes: Bool
    }

    private struct Joining {
        var waitingChunks: [Int: [ScannedBlock]] = [:]
        var nextChunk = 0
        var state = ScanState.lineStart
        var shapes: RowShapes
        var isFinished = false
    }

    private let layout: DelimitedLayout
    private let grid: BlockGrid
    private let board: StatusBoard
    private let looksForStrayBytes: Bool
    private let unclaimedChunk = Atomic(0)
    private let joining: Mutex<Joining>
    /// Apart from `joining`, which is held during reads, so that a look-up never waits for the disk.
    private let index = Mutex(SparseIndex())

    init(grid: BlockGrid, layout: DelimitedLayout, looksForStrayBytes: Bool, board: StatusBoard) {
        (self.grid, self.layout, self.looksForStrayBytes, self.board) = (
            grid, layout, looksForStrayBytes, board
        )
        joining = Mutex(Joining(shapes: RowShapes(expectedCells: layout.columns.count)))
    }

    /// Indexes the first few chunks, which for most files is all, and leaves the rest to threads.
    func start() throws {
        try indexUnclaimedChunks(atMost: grid.source.knownSize == nil ? 1 : 4)
        guard board.status.isLoading else { return }
        for _ in 0..<BackgroundWork.coreCount {
            board.loadInBackground { try self.indexUnclaimedChunks(atMost: .max) }
        }
    }

    func block(containing row: Int) -> SparseIndex.Block? {
        index.withLock { $0.block(containing: row) }
    }

    private func indexUnclaimedChunks(atMost limit: Int) throws {
        let scanner = BlockScanner(
            source: grid.source, dialect: layout.dialect, blockSize: grid.blockSize)
        for _ in 0..<limit {
            guard board.shouldKeepLoading() else { return }
            let chunk = unclaimedChunk.add(1, ordering: .relaxed).oldValue
            guard try chunk == 0 || !grid.isLast(chunk: chunk - 1) else { return }
            try index(chunk: chunk, using: scanner)
        }
    }

    private func index(chunk: Int, using scanner: BlockScanner) throws {
        let blocks = try grid.blocks(inChunk: chunk).prefix { try !grid.bytes(inBlock: $0).isEmpty }
        var state = try likelyState(before: blocks.lowerBound)
        let scanned = try blocks.map { block in
            let result = try scan(block, from: state, using: scanner)
            state = result.stateAfter
            return result
        }
        try joining.withLock { joining in
            joining.waitingChunks[chunk] = scanned
            while let next = joining.waitingChunks.removeValue(forKey: joining.nextChunk) {
                try join(next, to: &joining, using: scanner)
                try post(joining)
            }
        }
    }

    private func likelyState(before block: Int) throws -> ScanState {
        guard block > 0 else { return .lineStart }
        let start = grid.start(ofBlock: block)
        return try grid.source.bytes(in: start - 1..<start).first.map(layout.dialect.likelyState)
            ?? .lineStart
    }

    private func scan(_ block: Int, from state: ScanState, using scanner: BlockScanner) throws
        -> ScannedBlock
    {
        let stateAfter = try scanner.scan(grid.bytes(inBlock: block), from: state)
        return ScannedBlock(
            stateBefore: state, stateAfter: stateAfter,
            tally: scanner.tally(expectedCells: layout.columns.count),
            hasStrayBytes: looksForStrayBytes
                && scanner.bytes.countUTF8(isExcerpt: true).invalid > 0)
    }

    private func join(
        _ guesses: [ScannedBlock], to joining: inout Joining, using scanner: BlockScanner
    ) throws {
        for (number, guess) in zip(grid.blocks(inChunk: joining.nextChunk), guesses) {
            let block =
                guess.stateBefore == joining.state
                ? guess : try scan(number, from: joining.state, using: scanner)
            joining.shapes.add(block.tally, hasStrayBytes: block.hasStrayBytes)
            guard joining.shapes.widestCells <= Limits.columns else {
                throw RecordsError.tooManyColumns
            }
            joining.state = block.stateAfter
            index.withLock {
                $0.appendBlock(state: block.stateBefore, recordCount: Int(block.tally.records))
            }
        }
        joining.isFinished = try grid.isLast(chunk: joining.nextChunk)
        joining.nextChunk += 1
        if joining.isFinished { joining.shapes.finish(in: joining.state) }
    }

    private func post(_ joining: Joining) throws {
        let end = try grid.source.size(
            upTo: grid.start(ofBlock: joining.nextChunk * grid.blocksPerChunk))
        let rowCount =
            try index.withLock { $0.rowCount } - emptyRows(before: end, state: joining.state)
        board.post { status in
            status.rowCount = max(status.rowCount, rowCount)
            let addedColumns = rowCount > 0 ? joining.shapes.widestCells - status.columns.count : 0
            if addedColumns > 0 {
                status.columns += repeatElement(Column(name: ""), count: addedColumns)
            }
            if joining.isFinished { status.warnings += joining.shapes.warnings }
            status.phase = .loading(fraction: grid.source.fraction(at: end))
        }
        if joining.isFinished { try board.complete() }
    }

    /// In a file of one column, empty lines are records only if another record follows them.
    private func emptyRows(before end: Int, state: ScanState) throws -> Int {
        guard layout.dialect.isOneColumn, state == .lineStart || state == .afterCarriageReturn
        else { return 0 }
        let tail = try grid.source.bytes(in: max(grid.start, end - (1 << 20))..<end)
        let ends = tail.suffix(tail.reversed().prefix(while: \.isLineEnd).count)
        return ends.lineEndCount - (ends.count < tail.count ? 1 : 0)
    }
}
