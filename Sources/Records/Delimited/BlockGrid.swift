/// Cuts a range of bytes into blocks, the unit of the index, and chunks, the unit of a thread's work.
struct BlockGrid: Sendable {
    let bytes: Range<Int>
    var blockSize: Int = 32 << 10
    var blocksPerChunk: Int = 32

    var blockCount: Int { (bytes.count + blockSize - 1) / blockSize }
    var chunkCount: Int { (blockCount + blocksPerChunk - 1) / blocksPerChunk }

    func bytes(inBlock block: Int) -> Range<Int> {
        let start = bytes.lowerBound + block * blockSize
        return start..<min(start + blockSize, bytes.upperBound)
    }

    func blocks(inChunk chunk: Int) -> Range<Int> {
        chunk * blocksPerChunk..<min((chunk + 1) * blocksPerChunk, blockCount)
    }
}
