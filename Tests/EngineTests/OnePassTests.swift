import Synchronization
import TestSupport
import Testing

@testable import DelimitedFormat
@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanExport
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

struct OnePassTests {
    private func lines(
        _ source: TableSource, isCounting: Bool, _ adjust: (inout PlanRequest) -> Void
    ) throws -> [String] {
        var request = PlanRequest()
        adjust(&request)
        let answer = try source.answer(request, isCounting: isCounting, needsTypes: false)
        return try Export(answer.rows, of: answer.table, style: ExportStyle(.csv)).text()
            .split(whereSeparator: \.isNewline).map(String.init)
            + answer.findings.map(\.message)
    }

    private func table(rows: Int, cell: (Int) -> String) -> String {
        (0..<rows).map { "\($0 * 7919 % 1000),\(cell($0))\n" }.joined()
    }

    @Test func theCountingPassCutsWhatAnOrdinaryReadDoes() throws {
        var passCount = 0
        for seed in 0..<200 {
            var random = SeededRandom(seed: seed)
            let bytes = MemorySource(
                bytes: awkwardBytes(count: random.number(2200...4000), using: &random))
            let first = random.number(0...3)
            let places = Array(first...first + random.pick([0, 0, 2]))
            let columns =
                random.oneIn(4) ? ColumnSet.all : ColumnSet(places.map(ColumnID.init(place:)))
            let source = try TableSource.indexing(
                bytes, blockSize: random.pick([64, 128]), blocksPerChunk: 1, defersCounting: true)
            let summary = source.summary
            let pass = try #require(source.stored.capability((any CountingReading).self))
                .countingPass(columns: columns, keepsLinesWhole: false)
            let parts = try? WorkPool.share(0..<2, among: 2) { _ in
                var found: [(row: Int, cells: [String])] = []
                try pass { cells in
                    found += cells.rows.map { row in
                        (row, places.map { String(decoding: cells[row, $0], as: UTF8.self) })
                    }
                }
                return found
            }
            let expected = try source.allRecords().map { cells in
                places.map { $0 < cells.count ? cells[$0] : "" }
            }
            var read: [[String]] = []
            while read.count < expected.count {
                let batch = try source.stored.read(read.count..<expected.count, columns: columns)
                read += batch.rows.map { row in places.map { batch.text(row: row, column: $0) } }
            }
            #expect(read == expected, "seed \(seed)")
            guard let parts, source.summary == summary else { continue }
            passCount += 1
            let found = parts.joined().sorted { $0.row < $1.row }
            #expect(
                found.map(\.row) == Array(expected.indices) && found.map(\.cells) == expected,
                "seed \(seed)")
        }
        #expect(passCount > 100)
    }

    @Test(arguments: 0..<4) func aCommandReadsItsFileOnce(kind: Int) throws {
        func ask(_ request: inout PlanRequest) {
            switch kind {
            case 0: request.search = "Rare"
            case 1: request.conditions = ["a > 998"]
            case 2: (request.conditions, request.group) = (["a > 500"], "b")
            default: (request.sort, request.limit) = (["a:desc"], 5)
            }
        }
        let text = table(rows: 60_000) { $0 == 40_000 ? "rare" : "\"quoted, \($0 % 3)\"" }
        let watched = WatchedSource(text)
        let source = try TableSource.indexing(
            watched, blockSize: 1024, blocksPerChunk: 4, defersCounting: true)
        var request = PlanRequest()
        ask(&request)
        _ = try source.answer(request, isCounting: kind < 3, needsTypes: false)
        #expect(watched.takePasses() < 1.4)
        let counted = try TableSource.indexing(watched, blockSize: 1024)
        try counted.waitUntilCounted()
        let fresh = try TableSource.indexing(watched, blockSize: 1024, defersCounting: true)
        #expect(
            try lines(fresh, isCounting: kind == 2, ask)
                == lines(counted, isCounting: kind == 2, ask))
    }

    @Test func aSourceThatCountsInTheBackgroundLosesNoRow() throws {
        let bytes = MemorySource(bytes: Array(table(rows: 60_000) { "\($0 % 3)" }.utf8))
        for _ in 0..<10 {
            var request = PlanRequest()
            request.conditions = ["b = 1"]
            let source = try TableSource.indexing(bytes, blockSize: 1024)
            #expect(try source.answer(request).answer.rows.count == 20_000)
        }
    }

    @Test func aTypeThatLaterRowsChangeIsNotTakenFromTheFirst() throws {
        let bytes = MemorySource(
            bytes: Array(table(rows: 9000) { $0 < 1500 ? "\($0)" : "word \($0)" }.utf8))
        let source = try TableSource.indexing(bytes, blockSize: 64, defersCounting: true)
        #expect(source.status.columns[1].type == .integer)
        let found = try lines(source, isCounting: false) { $0.conditions = ["b > 1498"] }
        #expect(found.count { $0.contains("word") && $0.first?.isNumber == true } == 7500)
    }

    @Test func shortNumbersHaveTheKeysOfLongOnes() {
        var random = SeededRandom(seed: 1)
        var shortCount = 0
        for _ in 0..<30_000 {
            let text = (0..<random.number(0...10)).map { _ in
                random.pick(Array("0001234567899..-,/: é".utf8))
            }
            text.withUnsafeBufferPointer { cell in
                let short = ExactNumber.head(ofShort: cell, decimalMark: .period)
                let plain = NumberParser.parsePlain(cell, decimalMark: .period)?.value.head
                if short != nil { shortCount += 1 }
                #expect(
                    short == plain || short == nil && cell.count > 8,
                    "\(String(decoding: cell, as: UTF8.self))")
            }
        }
        #expect(shortCount > 3000)
    }

    @Test func everyCharacterThatFoldsToASCIIIsFoundByIt() {
        var folded: [UInt8] = []
        for scalar in (0x80...0x1FFFF).compactMap(Unicode.Scalar.init) {
            for cell in ["\(scalar)", "I\(scalar)x"]
            where cell.utf8.first != 0x49
                || scalar.properties.canonicalCombiningClass != .notReordered
            {
                cell.withBytes { CaseFolding.fold($0, keepsCase: false, into: &folded) }
                guard let letter = folded.first(where: { $0 < 0x80 }) else { continue }
                let wanted = cell.utf8.first == 0x49 ? "ix" : String(Unicode.Scalar(letter))
                let padded = Array((cell + String(repeating: " ", count: 80)).utf8)
                var rows = [0]
                RecordBatch(
                    firstRow: 0, text: padded, spans: [padded.indices], recordBounds: [0, 1]
                ).withCells {
                    PlainFinder(TextPattern(wanted)).narrow(&rows, in: $0, column: nil)
                }
                #expect(
                    rows.isEmpty == (folded.firstRange(of: wanted.utf8) == nil), "\(scalar.value)")
            }
        }
    }
}
