import CScan

/// Reads one block at a time and marks its structure. It owns its buffers, so one thread uses it.
final class BlockScanner {
    private let source: any ByteSource
    private let syntax: ScanSyntax
    private let kernel: ScanKernel
    private let byteStorage: UnsafeMutablePointer<UInt8>
    private let markStorage: UnsafeMutablePointer<ScanMarks>
    private var count = 0

    init(
        source: any ByteSource, dialect: Dialect, blockSize: Int,
        kernel: ScanKernel = scan_best_kernel()
    ) {
        self.source = source
        self.kernel = kernel
        syntax = dialect.syntax
        byteStorage = .allocate(capacity: blockSize)
        markStorage = .allocate(capacity: (blockSize + 63) / 64)
    }

    deinit {
        byteStorage.deallocate()
        markStorage.deallocate()
    }

    var bytes: UnsafeBufferPointer<UInt8> { .init(start: byteStorage, count: count) }
    var marks: UnsafeBufferPointer<ScanMarks> {
        .init(start: markStorage, count: (count + 63) / 64)
    }

    /// Scans `range`, which is at most a block long, and returns the state after it.
    func scan(_ range: Range<Int>, from state: ScanState) throws -> ScanState {
        count = range.count
        try source.read(into: .init(start: byteStorage, count: count), at: range.lowerBound)
        return scan_delimited(kernel, syntax, state, byteStorage, count, markStorage)
    }

    func tally(expectedCells: Int) -> ScanTally {
        scan_tally(kernel, markStorage, marks.count, UInt32(max(expectedCells - 1, 0)))
    }
}
