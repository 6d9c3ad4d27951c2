import Dispatch
import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import DelimitedFormat
@testable import Documents
@testable import RowanFiles
@testable import RowanSupport
@testable import RowanTables

struct IndexTests {
    @Test func anyBytesReadAsANaiveReaderReadsThem() throws {
        for seed in 0..<400 {
            var random = SeededRandom(seed: seed)
            let bytes = awkwardBytes(count: random.number(0...600), using: &random)
            let dialect = randomDialect(using: &random)
            let source = try TableSource.indexing(
                MemorySource(bytes: bytes), dialect: dialect,
                blockSize: random.pick([1, 3, 17, 64, 65, 200]),
                blocksPerChunk: random.number(1...4))
            let expected = naiveRecords(in: bytes, dialect: dialect)
            #expect(try source.allRecords() == expected, "seed \(seed)")
            #expect(
                source.status.columns.count == expected.reduce(2) { max($0, $1.count) },
                "seed \(seed)")
            let uneven = source.status.warnings.first { $0.message.contains("cells") }
            #expect(
                dialect.isOneColumn || uneven?.row == expected.firstIndex { $0.count != 2 },
                "seed \(seed)")
        }
    }

    @Test func hardCellsAreRightAtEveryBlockBoundary() throws {
        let long = String(repeating: "x,,\n", count: 40)
        let text =
            "1,12\" nail\r\n2,\"up\r\ndown\"\r\n3,\"say \"\"hi\"\"\"\n4,\"\(long)\"\n5,9\" tack"
        let expected = [
            ["1", "12\" nail"], ["2", "up\r\ndown"], ["3", "say \"hi\""], ["4", long],
            ["5", "9\" tack"],
        ]
        for blockSize in 1...text.utf8.count {
            let source = try TableSource.indexing(
                MemorySource(bytes: Array(text.utf8)), blockSize: blockSize, blocksPerChunk: 1)
            #expect(try source.allRecords() == expected, "blocks of \(blockSize)")
            #expect(source.status.warnings.isEmpty)
        }
    }

    /// Holds back the blocks of its second half until it is told to go on. The rows that types
    /// are guessed from are all in the first.
    private struct SlowSource: ByteSource {
        let memory = MemorySource(bytes: Array(numberedTable(rows: 9999).utf8))
        let gate = DispatchGroup()
        var knownSize: Int? { memory.knownSize }

        func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
            if offset > memory.bytes.count / 2, buffer.count > 2 { gate.wait() }
            try memory.read(into: buffer, at: offset)
        }
    }

    @Test(arguments: [false, true]) func theFirstRowsAreReadBeforeTheIndexIsDone(isStopped: Bool)
        throws
    {
        let slow = SlowSource()
        slow.gate.enter()
        let source = try TableSource.indexing(slow, blockSize: 64)
        #expect(source.status.isLoading)
        #expect(try source.stored.batch(containing: 1).cells(inRow: 1) == ["1", "name 1"])
        if isStopped { source.stopLoading() }
        slow.gate.leave()
        if isStopped {
            #expect(throws: DataError.cancelled) { try source.waitUntilCounted() }
            #expect((1..<10_000).contains(source.status.rowCount))
        } else {
            #expect(try source.waitUntilCounted().rowCount == 10_000)
        }
    }

    @Test func aCellLimitCutsOnlyTheText() throws {
        let source = try TableSource.opening("a,b\n\(String(repeating: "x", count: 100_000)),end\n")
        #expect(
            try source.stored.batch(containing: 0, cellLimit: 3).cells(inRow: 0) == ["xxx", "end"])
    }

    @Test(arguments: ["id,name\n", "id,name\n" + String(repeating: "\n", count: 99_999)])
    func aFileRewrittenWhileOpenGivesAnError(replacement: String) throws {
        let folder = try TemporaryFolder()
        let source = try TableSource(opening: FileLocation(folder.write(numberedTable(rows: 5000))))
        try folder.write(replacement)
        #expect(throws: DataError.fileChanged) { try source.stored.batch(containing: 4000) }
    }
}
