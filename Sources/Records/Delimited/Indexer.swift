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
    }

    private struct Joining {
        var waitingChunks: [Int: [ScannedBlock]] = [:]
        var nextChunk = 0
        var state = ScanState.lineStart
        var shapes: RowShapes
    }

    private static let openingChunks = 4

    private let source: any ByteSource
    private let layout: DelimitedLayout
    private let grid: BlockGrid
    private let board: StatusBoard
    private let unclaimedChunk = Atomic(0)
    private let joining: Mutex<Joining>
    /// Apart from `joining`, which is held during reads, so that a look-up never waits for the disk.
    private let index = Mutex(SparseIndex())

    init(source: any ByteSource, layout: DelimitedLayout, grid: BlockGrid, board: StatusBoard) {
        self.source = source
        self.layout = layout
        self.grid = grid
        self.board = board
        joining = Mutex(Joining(shapes: RowShapes(expectedCells: layout.columns.count)))
    }

    /// Indexes the first few chunks, which for most files is all, and leaves the rest to threads.
    func start() throws {
        board.post { $0.columns = layout.columns }
        guard grid.chunkCount > 0 else { return try board.complete() }
        let (scanner, opening) = (makeScanner(), min(Self.openingChunks, grid.chunkCount))
        for chunk in 0..<opening { try index(chunk: chunk, using: scanner) }
        unclaimedChunk.store(opening, ordering: .relaxed)
        for _ in 0..<min(BackgroundWork.coreCount, grid.chunkCount - opening) {
            BackgroundWork.start { self.indexUnclaimedChunks() }
        }
    }

    func block(containing row: Int) -> SparseIndex.Block? {
        index.withLock { $0.block(containing: row) }
    }

    func makeScanner() -> BlockScanner {
        BlockScanner(source: source, dialect: layout.dialect, blockSize: grid.blockSize)
    }

    private func indexUnclaimedChunks() {
        let scanner = makeScanner()
        do {
            while board.shouldKeepLoading() {
                let chunk = unclaimedChunk.add(1, ordering: .relaxed).oldValue
                guard chunk < grid.chunkCount else { return }
                try index(chunk: chunk, using: scanner)
            }
        } catch {
            board.stop(because: error)
        }
    }

    private func index(chunk: Int, using scanner: BlockScanner) throws {
        let blocks = grid.blocks(inChunk: chunk)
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
                post(joining)
                if joining.nextChunk == grid.chunkCount { try board.complete() }
            }
        }
    }

    private func likelyState(before block: Int) throws -> ScanState {
        guard block > 0 else { return .lineStart }
        let start = grid.bytes(inBlock: block).lowerBound
        return layout.dialect.likelyState(after: try source.bytes(in: start - 1..<start)[0])
    }

    private func scan(_ block: Int, from state: ScanState, using scanner: BlockScanner) throws
        -> ScannedBlock
    {
        let stateAfter = try scanner.scan(grid.bytes(inBlock: block), from: state)
        let tally = scanner.tally(expectedCells: layout.columns.count)
        return ScannedBlock(stateBefore: state, stateAfter: stateAfter, tally: tally)
    }

    private func join(
        _ guesses: [ScannedBlock], to joining: inout Joining, using scanner: BlockScanner
    ) throws {
        for (number, guess) in zip(grid.blocks(inChunk: joining.nextChunk), guesses) {
            let block =
                guess.stateBefore == joining.state
                ? guess : try scan(number, from: joining.state, using: scanner)
            joining.shapes.add(block.tally)
            guard joining.shapes.widestCells <= Limits.columns else {
                throw RecordsError.tooManyColumns
            }
            joining.state = block.stateAfter
            index.withLock {
                $0.appendBlock(state: block.stateBefore, recordCount: Int(block.tally.records))
            }
        }
        joining.nextChunk += 1
        if joining.nextChunk == grid.chunkCount { joining.shapes.finish(in: joining.state) }
    }

    private func post(_ joining: Joining) {
        let rowCount = index.withLock { $0.rowCount }
        let fraction = Double(joining.nextChunk) / Double(grid.chunkCount)
        board.post { status in
            status.rowCount = rowCount
            let addedColumns = joining.shapes.widestCells - status.columns.count
            if addedColumns > 0 {
                status.columns += repeatElement(Column(name: ""), count: addedColumns)
            }
            if joining.nextChunk == grid.chunkCount { status.warnings += joining.shapes.warnings }
            status.phase = .loading(fraction: fraction)
        }
    }
}
