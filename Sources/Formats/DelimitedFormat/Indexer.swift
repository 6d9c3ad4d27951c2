import CScan
import RowanFormatKit
import RowanSupport
import Synchronization

/// Builds the sparse index of one layout on all cores.
///
/// A thread cannot know whether its chunk starts inside quotes, so it supposes not. Chunks are
/// joined in order, and where the guess was wrong their blocks are scanned again until the states
/// agree, which is nearly always after one.
final class Indexer: Sendable {
    /// How far the index has come.
    struct Progress {
        var shapes: RowShapes
        var oddLines = OddLines()
        var rowCount = 0
        /// Those that start before the last block, and so cannot be part of a footer.
        var rowCountBeforeLastBlock = 0
        var fraction = 0.0
        /// The first block with bytes that are not UTF-8, if those are looked for.
        var firstStrayBlock: Range<Int>?
        var isFinished = false
    }

    /// Called in order, after every few chunks.
    typealias Listener = @Sendable (Progress) throws -> Void

    private struct ScannedBlock {
        let stateBefore: ScanState
        let stateAfter: ScanState
        let tally: ScanTally
        let hasStrayBytes: Bool
        let hasBlankLines: Bool
        let quotes: QuoteAudit.Findings
        let oddLines: OddLines
        let lastRecordStart: Int?
    }

    private struct Joining {
        var waitingChunks: [Int: [ScannedBlock]] = [:]
        var nextChunk = 0
        var state = ScanState.lineStart
        /// Where the last record starts, until its quotes have been looked at.
        var unauditedStart: Int?
        var progress: Progress
    }

    private static let chunksPerReport = 4

    let layout: DelimitedLayout
    let grid: BlockGrid
    let tracker: LoadTracker
    private let looksForStrayBytes: Bool
    private let audit: QuoteAudit
    private let oddLineFinder: OddLines.Finder
    private let unclaimedChunk = Atomic(0)
    private let joining: Mutex<Joining>
    /// Apart from `joining`, which is held during reads, so that a look-up never waits for the disk.
    private let index = Mutex(SparseIndex())

    /// `tracker` only pauses and stops the work.
    init(grid: BlockGrid, layout: DelimitedLayout, looksForStrayBytes: Bool, tracker: LoadTracker) {
        self.grid = grid.ending(at: layout.end)
        self.layout = layout
        self.looksForStrayBytes = looksForStrayBytes
        self.tracker = tracker
        audit = QuoteAudit(
            source: self.grid.source, dialect: layout.dialect, width: layout.scannedWidth)
        oddLineFinder = OddLines.Finder(source: self.grid.source, layout: layout)
        joining = Mutex(
            Joining(progress: Progress(shapes: RowShapes(expectedCells: layout.scannedWidth))))
    }

    /// Indexes the first few chunks, which for most files is all, and leaves the rest to threads.
    func start(_ listener: @escaping Listener) throws {
        try indexUnclaimedChunks(
            atMost: Self.chunksPerReport * (grid.source.knownSize == nil ? 1 : 4), listener)
        guard tracker.status.isLoading else { return }
        for _ in 0..<WorkPool.coreCount {
            tracker.loadInBackground { try self.indexUnclaimedChunks(atMost: .max, listener) }
        }
    }

    /// Indexes all of the same bytes under another layout before it returns.
    func reindexed(as other: DelimitedLayout) throws -> (indexer: Indexer, progress: Progress) {
        let next = Indexer(
            grid: grid, layout: other, looksForStrayBytes: looksForStrayBytes, tracker: tracker)
        return (next, try next.indexAll())
    }

    /// Indexes all the bytes before it returns.
    func indexAll() throws -> Progress {
        _ = try WorkPool.share(0..<WorkPool.coreCount) { _ in
            try self.indexUnclaimedChunks(atMost: .max) { _ in }
        }
        let progress = joining.withLock { $0.progress }
        guard progress.isFinished else { throw DataError.cancelled }
        return progress
    }

    func block(containing row: Int) -> SparseIndex.Block? {
        index.withLock { $0.block(containing: row) }
    }

    /// Nil until it has been joined.
    func block(number: Int) -> SparseIndex.Block? { index.withLock { $0.block(number: number) } }

    var claimedChunkCount: Int { unclaimedChunk.load(ordering: .relaxed) }

    /// Nil if none is left. Whoever claims a chunk must index it.
    func claimChunk() throws -> Int? {
        guard tracker.shouldKeepLoading() else { return nil }
        let chunk = unclaimedChunk.add(1, ordering: .relaxed).oldValue
        return try chunk == 0 || !grid.isLast(chunk: chunk - 1) ? chunk : nil
    }

    func makeScanner(blockCount: Int) -> BlockScanner {
        BlockScanner(
            source: grid.source, dialect: layout.dialect, capacity: blockCount * grid.blockSize)
    }

    /// Returns the states that it supposed before the chunk and found after it, or nil if it changed any mark.
    @discardableResult
    func index(chunk: Int, using scanner: BlockScanner, _ listener: Listener) throws -> (
        before: ScanState, after: ScanState
    )? {
        let blocks = try grid.blocks(inChunk: chunk).prefix { try !grid.bytes(inBlock: $0).isEmpty }
        let before = try likelyState(before: blocks.lowerBound)
        var state = before
        let scanned = try blocks.map { block in
            let result = try scan(block, from: state, using: scanner)
            state = result.stateAfter
            return result
        }
        try joining.withLock { joining in
            joining.waitingChunks[chunk] = scanned
            while let next = joining.waitingChunks.removeValue(forKey: joining.nextChunk) {
                try join(next, to: &joining)
                guard
                    joining.progress.isFinished
                        || joining.nextChunk.isMultiple(of: Self.chunksPerReport)
                else { continue }
                try listener(joining.progress)
            }
        }
        return scanned.contains(where: \.hasBlankLines) ? nil : (before, state)
    }

    private func indexUnclaimedChunks(atMost limit: Int, _ listener: Listener) throws {
        let scanner = makeScanner(blockCount: 1)
        for _ in 0..<limit {
            guard let chunk = try claimChunk() else { return }
            try index(chunk: chunk, using: scanner, listener)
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
        var tally = scanner.tally(expectedCells: layout.scannedWidth)
        // A blank line has no delimiters, so a block of even rows has none.
        let hasBlankLines =
            try (tally.uneven > 0 || tally.delimitersInLast == 0) && scanner.unmarkBlankLines()
        if hasBlankLines {
            tally = scanner.tally(expectedCells: layout.scannedWidth)
        }
        return ScannedBlock(
            stateBefore: state, stateAfter: stateAfter, tally: tally,
            hasStrayBytes: looksForStrayBytes
                && scanner.bytes.countUTF8(isExcerpt: true).invalid > 0,
            hasBlankLines: hasBlankLines, quotes: try audit.findings(in: scanner),
            oddLines: try oddLineFinder.lines(in: scanner, recordCount: Int(tally.records)),
            lastRecordStart: scanner.recordStart(atOrBefore: scanner.range.count - 1).map {
                scanner.range.lowerBound + $0
            })
    }

    private func join(
        _ guesses: [ScannedBlock], to joining: inout Joining
    ) throws {
        for (number, guess) in zip(grid.blocks(inChunk: joining.nextChunk), guesses) {
            let block =
                guess.stateBefore == joining.state
                ? guess : try scan(number, from: joining.state, using: makeScanner(blockCount: 1))
            try noteDoubts(in: block, to: &joining)
            joining.progress.rowCountBeforeLastBlock = joining.progress.shapes.rowCount
            joining.progress.oddLines.add(block.oddLines, from: joining.progress.shapes.rowCount)
            joining.progress.shapes.add(block.tally, hasStrayBytes: block.hasStrayBytes)
            if block.hasStrayBytes, joining.progress.firstStrayBlock == nil {
                joining.progress.firstStrayBlock = try grid.bytes(inBlock: number)
            }
            guard joining.progress.shapes.widestCells <= Limits.columns else {
                throw DataError.tooManyColumns
            }
            joining.state = block.stateAfter
            index.withLock {
                $0.appendBlock(state: block.stateBefore, recordCount: Int(block.tally.records))
            }
        }
        joining.progress.isFinished = try grid.isLast(chunk: joining.nextChunk)
        joining.nextChunk += 1
        if joining.progress.isFinished { joining.progress.shapes.finish(in: joining.state) }
        let end = try grid.source.size(
            upTo: grid.start(ofBlock: joining.nextChunk * grid.blocksPerChunk))
        joining.progress.fraction = grid.source.fraction(at: end)
        joining.progress.rowCount =
            try joining.progress.shapes.rowCount - emptyRows(before: end, state: joining.state)
    }

    private func noteDoubts(in block: ScannedBlock, to joining: inout Joining) throws {
        let firstRow = joining.progress.shapes.rowCount
        if block.quotes.doubtsOpenRecord, let start = joining.unauditedStart.take(),
            let doubt = try audit.doubt(at: start)
        {
            joining.progress.shapes.note(doubt, row: firstRow - 1)
        }
        for (record, doubt) in block.quotes.doubts {
            joining.progress.shapes.note(doubt, row: firstRow + record)
        }
        joining.unauditedStart = block.lastRecordStart ?? joining.unauditedStart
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
