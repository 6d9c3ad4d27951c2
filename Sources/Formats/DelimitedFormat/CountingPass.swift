import CScan
import Glibc
import RowanFiles
import RowanTables
import Synchronization

/// Indexes chunks, and cuts each while its bytes and marks are still at hand.
final class CountingPass: Sendable {
    /// A record this long may be the work of a stray quote, which only the whole file can tell.
    private struct NotPlain: Error {}

    private static let mostWaiting = 16

    private let indexer: Indexer
    private let shape: CellCutter.Shape
    private let codePage: CodePage?
    private let listener: Indexer.Listener
    /// Reads the block that has a row in the usual way.
    private let read: @Sendable (Int) throws -> RecordBatch
    private let indexedChunkCount: Int
    private let nextIndexedChunk = Atomic(0)

    init(
        indexer: Indexer, shape: CellCutter.Shape, codePage: CodePage?,
        listener: @escaping Indexer.Listener,
        read: @escaping @Sendable (Int) throws -> RecordBatch
    ) {
        self.indexer = indexer
        self.shape = shape
        self.codePage = codePage
        self.listener = listener
        self.read = read
        indexedChunkCount = indexer.claimedChunkCount
    }

    private var grid: BlockGrid { indexer.grid }

    @Sendable func run(_ visit: (BatchCells) throws -> Void) throws {
        let dialect = indexer.layout.dialect
        guard dialect.isCutInPlace, !dialect.isOneColumn, grid.blockSize.isMultiple(of: 64) else {
            throw NotPlain()
        }
        var idle = [indexer.makeScanner(blockCount: grid.blocksPerChunk + 1)]
        while case let chunk = nextIndexedChunk.add(1, ordering: .relaxed).oldValue,
            chunk < indexedChunkCount
        {
            try idle[0].load(bytes(inChunk: chunk).withOverrun)
            try cut(chunk, in: idle[0], marked: nil, visit)
        }
        // A chunk can be cut once all before it are indexed. Until then this core goes on with others.
        var waiting:
            [(chunk: Int, scanner: BlockScanner, marked: (before: ScanState, after: ScanState)?)] =
                []
        while let chunk = try indexer.claimChunk() {
            let scanner = idle.popLast() ?? indexer.makeScanner(blockCount: grid.blocksPerChunk + 1)
            do {
                try scanner.load(bytes(inChunk: chunk).withOverrun)
                waiting.append(
                    (chunk, scanner, try indexer.index(chunk: chunk, using: scanner, listener)))
            } catch {
                indexer.tracker.stop(because: error)
                throw error
            }
            while let first = waiting.first,
                waiting.count > Self.mostWaiting
                    || indexer.block(number: grid.blocks(inChunk: first.chunk).lowerBound) != nil
            {
                try cut(first.chunk, in: first.scanner, marked: first.marked, visit)
                idle.append(waiting.removeFirst().scanner)
            }
        }
        for rest in waiting { try cut(rest.chunk, in: rest.scanner, marked: rest.marked, visit) }
    }

    private func bytes(inChunk chunk: Int) throws -> (own: Range<Int>, withOverrun: Range<Int>) {
        let blocks = grid.blocks(inChunk: chunk)
        let start = grid.start(ofBlock: blocks.lowerBound)
        let end = grid.start(ofBlock: blocks.upperBound)
        let all = try grid.source.existing(start..<end + grid.blockSize / 16)
        return (all.clamped(to: start..<end), all)
    }

    private func cut(
        _ chunk: Int, in scanner: BlockScanner, marked: (before: ScanState, after: ScanState)?,
        _ visit: (BatchCells) throws -> Void
    ) throws {
        let (own, all) = try bytes(inChunk: chunk)
        let blocks = try joinedBlocks(
            grid.blocks(inChunk: chunk).prefix((own.count + grid.blockSize - 1) / grid.blockSize))
        guard let first = blocks.first, let last = blocks.last else { return }
        let rows = first.rows.lowerBound..<last.rows.upperBound
        var state =
            try marked.flatMap { $0.before == first.state ? $0.after : nil }
            ?? scanner.scan(own, from: first.state)
        if all != own { state = try scanner.scan(own.upperBound..<all.upperBound, from: state) }
        let isEnd =
            try grid.source.size(upTo: all.upperBound + 1) == all.upperBound && state != .quoted
        let cutter = scanner.cutter(end: own.count, recordCount: rows.count, isEnd: isEnd)
        guard let (spans, recordBounds) = cutter.cut(shape) else {
            try requireShortRecord(from: all.upperBound, state: state, using: scanner)
            for block in blocks where !block.rows.isEmpty {
                try read(block.rows.lowerBound).withCells(visit)
            }
            return
        }
        if let codePage {
            return try RecordBatch(
                firstRow: rows.lowerBound, text: Array(cutter.text), spans: spans,
                recordBounds: recordBounds,
                firstColumn: shape.firstColumn
            ).rewritingCells { $1 += codePage.decode(ArraySlice($0)) }.withCells(visit)
        }
        try spans.withUnsafeBufferPointer { spans in
            try recordBounds.withUnsafeBufferPointer {
                try visit(
                    BatchCells(
                        firstRow: rows.lowerBound, firstColumn: shape.firstColumn,
                        text: .init(cutter.text),
                        spans: spans, recordBounds: $0))
            }
        }
    }

    /// The chunk before was claimed earlier, so the wait for it is short.
    private func joinedBlocks(_ numbers: Range<Int>) throws -> [SparseIndex.Block] {
        guard let last = numbers.last else { return [] }
        while indexer.block(number: last) == nil {
            if case .stopped(let error) = indexer.tracker.status.phase { throw error }
            usleep(50)
        }
        return numbers.compactMap(indexer.block(number:))
    }

    /// Throws if the chunk ends inside quotes that the next block does not close.
    private func requireShortRecord(from offset: Int, state: ScanState, using scanner: BlockScanner)
        throws
    {
        guard state == .quoted else { return }
        _ = try scanner.scan(grid.source.existing(offset..<offset + grid.blockSize), from: state)
        guard scanner.marks.contains(where: { $0.recordStarts != 0 }) else { throw NotPlain() }
    }
}
