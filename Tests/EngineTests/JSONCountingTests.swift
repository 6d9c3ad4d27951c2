import TestSupport
import Testing

@testable import Documents
@testable import JSONFormat
@testable import RowanExecution
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanSupport
@testable import RowanTables

struct JSONCountingTests {
    enum Layout: CaseIterable { case lines, array, keyed, sequence, secondArray }

    private static let values = [
        "1", "-0.25", "12345678901234567890", "1e5", "true", "false", "null", "NaN", "{}", "[]",
        #""""#, #""word""#,
        #""more than sixteen bytes, é""#, #""a\"b\u00e9""#, #""}, {\"a\": 1}""#, #"{"x": 1}"#,
        #"[{"a": 1}, {"a": 2}]"#,
    ]
    private static let faults = [
        "01", "1.", "tru", "nulll", "-", #""\q""#, "[1,\n2]", "\"a\n", "1 2", #""\ud800""#,
        #"1, "a": 2"#,
    ]

    private func record(isFaulty: Bool, using random: inout SeededRandom) -> String {
        let keys =
            random.oneIn(9)
            ? ["b", "a"] : random.oneIn(200) ? ["a", "rare"] : ["a", "b", "a long name for a key"]
        let members = keys.map {
            "\"\($0)\": \(random.pick(isFaulty && $0 == "a" ? Self.faults : Self.values))"
        }
        return "{" + members.joined(separator: ", ") + "}"
    }

    private func text(_ layout: Layout, using random: inout SeededRandom) -> String {
        let records = (0..<300).map {
            record(isFaulty: layout == .lines && $0 > 20 && random.oneIn(30), using: &random)
        }
        switch layout {
        case .lines:
            return records.map { $0 + random.pick(["\n", "\n", "\n", "\r\n", "\r", "\n\n"]) }
                .joined()
        case .array: return "[" + records.joined(separator: ",\n  ") + "]"
        case .keyed:
            return "{" + records.enumerated().map { "\"k\($0)\": \($1)" }.joined(separator: ", ")
                + "}"
        case .sequence:
            return records.map { $0.replacing("{\"a\"", with: "{\n\"a\"", maxReplacements: 1) }
                .joined(separator: " ")
        case .secondArray:
            return
                "{\"before\": [\(records[..<50].joined(separator: ","))], \"rows\": [\(records[50..<200].joined(separator: ","))], \"after\": [\(records[200...].joined(separator: ","))]}"
        }
    }

    private func open(_ text: String, _ layout: Layout, chunkBytes: Int) throws -> TableSource {
        let scannable = try ScannableText(MemorySource(bytes: Array(text.utf8)))
        var options = ReadOptions()
        options.table = layout == .secondArray ? "rows" : nil
        let reader = try JSONReader(
            scannable, form: layout == .lines ? .lines : .document, options: options,
            chunkBytes: chunkBytes)
        reader.tracker.deferLoading()
        return try TableSource(location: FileLocation("memory"), format: .json, reader: reader)
    }

    /// Each row's filled cells by their names, since a placeholder column stays unless the first chunks show it to be one.
    private func cells(of source: TableSource) throws -> [[String: String]] {
        let status = try source.waitUntilCounted()
        var rows: [[String: String]] = []
        try source.stored.forEach(of: 0..<status.rowCount) { row, batch in
            let named = zip(status.columns.map(\.name), batch.cells(inRow: row))
            rows.append(
                Dictionary(uniqueKeysWithValues: named.filter { !["", "{}"].contains($1) }))
        }
        return rows
    }

    @Test(arguments: Layout.allCases) func allCoresFindWhatOneDoes(layout: Layout) throws {
        for seed in 0..<8 {
            var random = SeededRandom(seed: seed)
            let text = text(layout, using: &random)
            let serial = try open(text, layout, chunkBytes: 1 << 20)
            let parallel = try open(text, layout, chunkBytes: random.number(100...1500))
            #expect(parallel.status.isLoading)
            let expected = try cells(of: serial)
            #expect(try cells(of: parallel) == expected && expected.count >= 150, "seed \(seed)")
            #expect(parallel.status.readWarnings == serial.status.readWarnings, "seed \(seed)")
        }
    }

    @Test(arguments: Layout.allCases) func theCountingPassCutsWhatAReadDoes(layout: Layout) throws {
        var random = SeededRandom(seed: 9)
        let source = try open(text(layout, using: &random), layout, chunkBytes: 2000)
        let pass = try #require(source.stored.capability((any CountingReading).self))
            .countingPass(columns: ColumnSet([1]), keepsLinesWhole: false)
        let found = try WorkPool.share(0..<2, among: 2) { _ in
            var found: [(row: Int, text: String)] = []
            try pass { cells in
                found += cells.rows.map { ($0, String(decoding: cells[$0, 1], as: UTF8.self)) }
            }
            return found
        }.joined().sorted { $0.row < $1.row }
        #expect(try found.map(\.text) == source.allRecords().map { $0.count > 1 ? $0[1] : "" })
    }

    @Test func aLearntShapeTakesNothingThatTheGrammarRefuses() throws {
        let padding = [UInt8](repeating: .space, count: 100)
        var schema = JSONSchema()
        let taught = JSONRecordParser(form: .lines)
        func read(_ line: [UInt8], with parser: JSONRecordParser, schema: inout JSONSchema) throws
            -> JSONRecordParser.Outcome
        {
            try (line + [.lineFeed] + padding).withUnsafeBufferPointer {
                var scanner = JSONScanner(bytes: $0, isFinal: true)
                return try parser.read(from: &scanner, schema: &schema, places: 0..<9)
            }
        }
        for _ in 0..<2 {
            _ = try read(Array(#"{"a": 1, "b": 2}"#.utf8), with: taught, schema: &schema)
            try schema.addColumns(for: taught.leaves)
        }
        var random = SeededRandom(seed: 2)
        var familiarCount = 0
        for _ in 0..<1500 {
            var value = Array(random.pick(Self.values + Self.faults).utf8)
            if random.oneIn(2) {
                value[random.number(0...value.count - 1)] = random.pick(
                    Array("0-.e\"\\ \t\u{1}fn,".utf8))
            }
            let line = #"{"a": "#.utf8 + value + #", "b": 2}"#.utf8
            var first = schema
            var second = schema
            guard try read(line, with: taught, schema: &first).isFamiliar else { continue }
            familiarCount += 1
            let fresh = JSONRecordParser(form: .lines)
            #expect(
                try read(line, with: fresh, schema: &second).isRecord,
                "\(String(decoding: line, as: UTF8.self))")
            #expect(fresh.leaves.map(\.range) == taught.familiarCells.map(\.range))
        }
        #expect(familiarCount > 400)
    }
}
