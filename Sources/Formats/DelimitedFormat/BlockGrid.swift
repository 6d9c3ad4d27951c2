import RowanFiles

/// Cuts a source into blocks, the unit of the index, and chunks, the unit of a thread's work.
struct BlockGrid: Sendable {
    var source: any ByteSource
    let start: Int
    var blockSize: Int = 32 << 10
    /// Few enough that a chunk and its marks stay in the core's own cache.
    var blocksPerChunk: Int = 8

    /// The same grid without a footer.
    func ending(at end: Int?) -> BlockGrid {
        var grid = self
        if let end { grid.source = SourcePrefix(source: source, knownSize: end) }
        return grid
    }

    func start(ofBlock block: Int) -> Int { start + block * blockSize }

    /// Empty past the end. It may wait for a stream.
    func bytes(inBlock block: Int) throws -> Range<Int> {
        try source.existing(start(ofBlock: block)..<start(ofBlock: block + 1))
    }

    func blocks(inChunk chunk: Int) -> Range<Int> {
        chunk * blocksPerChunk..<(chunk + 1) * blocksPerChunk
    }

    func isLast(chunk: Int) throws -> Bool {
        try bytes(inBlock: blocks(inChunk: chunk).upperBound).isEmpty
    }
}
