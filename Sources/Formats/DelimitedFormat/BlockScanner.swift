import CScan
import RowanFiles

/// Reads one block at a time and marks its structure. It owns its buffers, so one thread uses it.
final class BlockScanner {
    private let source: any ByteSource
    private let dialect: Dialect
    private let kernel: ScanKernel
    private let capacity: Int
    private let allBytes: UnsafeMutablePointer<UInt8>
    private let allMarks: UnsafeMutablePointer<ScanMarks>
    /// What `allBytes` holds.
    private var loaded = 0..<0
    private var byteStorage: UnsafeMutablePointer<UInt8>
    private var markStorage: UnsafeMutablePointer<ScanMarks>
    private var recordStarts: [Int] = []
    private(set) var range = 0..<0

    /// It can hold `capacity` bytes at once.
    init(
        source: any ByteSource, dialect: Dialect, capacity: Int,
        kernel: ScanKernel = scan_best_kernel()
    ) {
        self.source = source
        self.kernel = kernel
        self.dialect = dialect
        self.capacity = capacity
        allBytes = .allocate(capacity: capacity)
        allMarks = .allocate(capacity: capacity / 64 + 2)
        (byteStorage, markStorage) = (allBytes, allMarks)
    }

    deinit {
        allBytes.deallocate()
        allMarks.deallocate()
    }

    var bytes: UnsafeBufferPointer<UInt8> { .init(start: byteStorage, count: range.count) }
    var marks: UnsafeBufferPointer<ScanMarks> {
        .init(start: markStorage, count: (range.count + 63) / 64)
    }

    /// Reads several blocks at once. Scanning them then leaves their marks side by side.
    func load(_ range: Range<Int>) throws {
        precondition(range.count <= capacity)
        loaded = 0..<0
        try source.read(into: .init(start: allBytes, count: range.count), at: range.lowerBound)
        loaded = range
    }

    /// Scans `range`, and returns the state after it.
    func scan(_ range: Range<Int>, from state: ScanState) throws -> ScanState {
        if range.clamped(to: loaded) != range
            || !(range.lowerBound - loaded.lowerBound).isMultiple(of: 64)
        {
            try load(range)
        }
        self.range = range
        let offset = range.lowerBound - loaded.lowerBound
        (byteStorage, markStorage) = (allBytes + offset, allMarks + offset / 64)
        return scan_delimited(kernel, dialect.syntax, state, byteStorage, range.count, markStorage)
    }

    /// For all that was loaded, which must have been scanned. Cutting spoils it for another scan.
    func cutter(end: Int, recordCount: Int, isEnd: Bool) -> CellCutter {
        let count = exchange(&loaded, with: 0..<0).count
        allMarks[(count + 63) / 64] = ScanMarks()
        return CellCutter(
            kernel: kernel, text: .init(start: allBytes, count: count), marks: allMarks, end: end,
            recordCount: recordCount, isEnd: isEnd)
    }

    func tally(expectedCells: Int) -> ScanTally {
        scan_tally(kernel, markStorage, marks.count, UInt32(max(expectedCells - 1, 0)))
    }

    /// Gives where in `bytes` each record starts. `count` is how many there are.
    func withRecordStarts(count: Int, _ body: (UnsafeBufferPointer<Int>) throws -> Void) rethrows {
        if recordStarts.count < count + 65 { recordStarts = Array(repeating: 0, count: count + 65) }
        try recordStarts.withUnsafeMutableBufferPointer { starts in
            guard let base = starts.baseAddress else { return }
            let found = scan_list_records(kernel, markStorage, marks.count, count, base)
            try body(UnsafeBufferPointer(start: base, count: min(found, count)))
        }
    }

    /// Clears the oddities that are plainly line breaks in cells, and returns whether any is left.
    func siftOddities(expectedCells: Int) -> Bool {
        scan_sift_oddities(
            kernel, byteStorage, range.count, markStorage, dialect.delimiter,
            UInt32(max(expectedCells - 1, 0)))
    }

    /// Takes the mark of a record from each line of nothing but blanks, and returns whether there was one.
    @discardableResult
    func unmarkBlankLines() throws -> Bool {
        guard dialect.skipsBlankLines else { return false }
        var isChanged = false
        for word in marks.indices {
            var starts = markStorage[word].recordStarts
            while starts != 0 {
                let position = word * 64 + starts.trailingZeroBitCount
                if byteStorage[position] <= .space, try isBlankLine(at: position) {
                    markStorage[word].recordStarts ^= starts & (0 &- starts)
                    isChanged = true
                }
                starts &= starts - 1
            }
        }
        return isChanged
    }

    /// Where in `bytes` the last record starts that does so at `position` or before.
    func recordStart(atOrBefore position: Int) -> Int? {
        var mask = UInt64.max >> UInt64(63 - position % 64)
        for word in (0...position / 64).reversed() {
            let starts = markStorage[word].recordStarts & mask
            if starts != 0 { return word * 64 + 63 - starts.leadingZeroBitCount }
            mask = .max
        }
        return nil
    }

    private func isBlankLine(at position: Int) throws -> Bool {
        if let end = bytes[position...].first(where: { !dialect.isPadding($0) }) {
            return end.isLineEnd
        }
        for start in stride(from: range.upperBound, to: .max, by: 4096) {
            let more = try source.bytes(in: start..<start + 4096)
            if let end = more.first(where: { !dialect.isPadding($0) }) { return end.isLineEnd }
            if more.count < 4096 { break }
        }
        return true
    }
}
