import CScan
import TestSupport
import Testing

@testable import Records

struct KernelTests {
    private func scan(_ bytes: [UInt8], dialect: Dialect, from state: ScanState, kernel: ScanKernel)
        throws -> [UInt64]
    {
        let scanner = BlockScanner(
            source: MemorySource(bytes: bytes), dialect: dialect, blockSize: bytes.count,
            kernel: kernel)
        let end = try scanner.scan(bytes.indices, from: state)
        let tally = scanner.tally(expectedCells: 2)
        let counts = [
            tally.records, tally.delimitersBeforeFirst, tally.delimitersInLast, tally.widest,
            tally.uneven, tally.firstUneven,
        ]
        return scanner.marks.flatMap { [$0.recordStarts, $0.delimiters, $0.markup] }
            + counts.map(UInt64.init) + [UInt64(end.rawValue)]
    }

    @Test(.enabled(if: scan_best_kernel() != .portable, "This processor has only one kernel"))
    func theVectorKernelEqualsItsPortableTwin() throws {
        for seed in 0..<400 {
            var random = SeededRandom(seed: seed)
            var bytes = awkwardBytes(
                count: random.number(1...(seed < 5 ? 9000 : 300)), using: &random)
            for index in bytes.indices where random.oneIn(9) {
                bytes[index] = UInt8(random.number(0...255))
            }
            let dialect = randomDialect(using: &random)
            let state = try #require(ScanState(rawValue: UInt8(random.number(0...7))))
            #expect(
                try scan(bytes, dialect: dialect, from: state, kernel: .avx2)
                    == scan(bytes, dialect: dialect, from: state, kernel: .portable), "seed \(seed)"
            )
        }
    }

    @Test func thePortableKernelMarksEachRole() throws {
        let marks = try scan(
            Array("a,\"b\"\"\"\nc\"".utf8), dialect: Dialect(), from: .lineStart, kernel: .portable)
        #expect(marks.prefix(3) == [0b01_0000_0001, 0b00_0000_0010, 0b00_1101_0100])
    }
}
