import CScan
import TestSupport
import Testing

@testable import DelimitedFormat
@testable import Documents
@testable import RowanFiles
@testable import RowanTables

struct KernelTests {
    private func scan(_ bytes: [UInt8], dialect: Dialect, from state: ScanState, kernel: ScanKernel)
        throws -> [UInt64]
    {
        let scanner = BlockScanner(
            source: MemorySource(bytes: bytes), dialect: dialect, capacity: bytes.count,
            kernel: kernel)
        let end = try scanner.scan(bytes.indices, from: state)
        let tally = scanner.tally(expectedCells: 2)
        let counts = [
            tally.records, tally.delimitersBeforeFirst, tally.delimitersInLast, tally.widest,
            tally.uneven, tally.firstUneven,
        ]
        return scanner.marks.flatMap { [$0.recordStarts, $0.delimiters, $0.markup, $0.oddities] }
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
                try scan(bytes, dialect: dialect, from: state, kernel: scan_best_kernel())
                    == scan(bytes, dialect: dialect, from: state, kernel: .portable), "seed \(seed)"
            )
        }
    }

    @Test func thePortableKernelMarksEachRole() throws {
        let marks = try scan(
            Array("a,\"b\"\"\"\nc\"".utf8), dialect: Dialect(), from: .lineStart, kernel: .portable)
        #expect(marks.prefix(3) == [0b01_0000_0001, 0b00_0000_0010, 0b00_1101_0100])
    }

    @Test(arguments: Set([ScanKernel.portable, scan_best_kernel()]))
    func theSearchKernelsEqualPlainLoops(kernel: ScanKernel) {
        for seed in 0..<300 {
            var random = SeededRandom(seed: seed)
            let bytes = (0..<random.number(1...200)).map { _ in
                random.pick(Array("aab@AZ[é東Ꙁ".utf8))
            }
            var lowered = bytes
            var leads = [UInt64](repeating: 0, count: (bytes.count + 63) / 64)
            scan_lower(kernel, bytes, bytes.count, &lowered, &leads)
            #expect(lowered == bytes.map { (65...90).contains($0) ? $0 + 32 : $0 })
            #expect(
                bytes.indices.allSatisfy {
                    (leads[$0 / 64] >> ($0 % 64) & 1 == 1) == [0xC3, 0xEA].contains(bytes[$0])
                })
            let wanted = (0..<random.number(1...4)).map { _ in random.pick(bytes) }
            #expect(
                scan_find(kernel, bytes, bytes.count, wanted, wanted.count) == bytes.firstRange(
                    of: wanted)?.lowerBound ?? bytes.count)
        }
    }
}
