/// Where a table's records are, in blocks that are read together.
struct JSONBlockList: Sendable {
    struct Block: Sendable {
        var bytes: Range<Int>
        var rows: Range<Int>
    }

    private static let blockBytes = 32 << 10
    /// Keeps a block small when its records have thousands of columns to pad.
    private static let blockCells = 100_000

    private var closed: [Block] = []
    private var open = Block(bytes: 0..<0, rows: 0..<0)

    init(firstRow: Int = 0) {
        open.rows = firstRow..<firstRow
    }

    var rowCount: Int { open.rows.upperBound }
    var all: [Block] { open.rows.isEmpty ? closed : closed + [open] }

    @inline(__always)
    mutating func add(_ record: Range<Int>, columnCount: Int) {
        if open.bytes.count >= Self.blockBytes || open.rows.count &* columnCount >= Self.blockCells
        {
            close()
        }
        open.bytes = (open.rows.isEmpty ? record : open.bytes).lowerBound..<record.upperBound
        open.rows = open.rows.lowerBound..<open.rows.upperBound &+ 1
    }

    private mutating func close() {
        closed.append(open)
        open = Block(bytes: 0..<0, rows: rowCount..<rowCount)
    }
}
