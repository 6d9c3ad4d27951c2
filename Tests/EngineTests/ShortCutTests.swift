import RowanSupport
import TestSupport
import Testing

@testable import RowanExecution
@testable import RowanSQL
@testable import RowanTables

/// Each quick way gives what the long way does.
struct ShortCutTests {
    @Test func shortSumsAndMeansAreSpelledLikeLongOnes() throws {
        var random = SeededRandom(seed: 27)
        for _ in 0..<2000 {
            var short = ExactSum()
            var long = ExactSum()
            for _ in 0..<random.number(1...7) {
                let digits = random.pick([0, 1, 5, 999, 1 << 40].map { random.number(-$0...$0) })
                let text = "\(digits)" + random.pick(["", ".5", ".00", ".999", ".0001"])
                short.add(try #require(text.withBytes { ShortNumber($0, decimalMark: .period) }))
                long.add(try #require(ColumnType.number(text, Spelling())))
            }
            #expect(short.sum == long.sum)
            #expect(short.mean == long.mean)
        }
    }

    @Test func setsAreSubtractedAsTheLibraryDoes() {
        var random = SeededRandom(seed: 27)
        for _ in 0..<500 {
            let sets = (0..<2).map { _ in
                RangeSet(
                    (0..<random.number(0...6)).map { _ in
                        (0..<random.number(1...9)).shifted(by: random.number(0...40))
                    })
            }
            #expect(sets[0].without(sets[1]) == sets[0].subtracting(sets[1]))
        }
    }

    @Test(arguments: [1, 3, 1000, 1 << 20]) func aReplyMayComeInAnyPieces(size: Int) throws {
        let long = String(repeating: "\"end\n", count: size < 1000 ? 3 : 60_000)
        let rows: [[String?]] = [
            ["a", nil, ""], [nil, nil, nil], [long, "\"", "x,y"], ["end\n", "1", nil],
        ]
        let lines = rows.map {
            $0.map { $0.map { "\"" + $0.replacing("\"", with: "\"\"") + "\"" } ?? "" }.joined(
                separator: ",") + "\n"
        }
        let reply = Array((lines.joined() + "end\n").utf8)
        var parser = ReplyParser(places: [1, 2, 5])
        var found: [[String?]] = []
        for start in stride(from: 0, to: reply.count, by: size) {
            #expect(!parser.isFinished)
            guard let batch = try parser.take(Array(reply[start...].prefix(size))) else { continue }
            found += batch.rows.map { row in
                [1, 2, 5].map {
                    batch.kind(row: row, column: $0) == .null
                        ? nil : batch.text(row: row, column: $0)
                }
            }
        }
        #expect(parser.isFinished)
        #expect(found == rows)
    }

    @Test func aTurkishIIsLeftToTheLanguagesRules() {

        for (locale, expected) in [("tr", "İZMİR 1"), ("en", "IZMIR 1")] {
            let mapper = CaseMapper(to: .upper, locale: locale)
            #expect(
                "izmir 1".withBytes { mapper.mapped($0).map(Array.init) } == Array(expected.utf8))
        }
    }

    @Test(arguments: [
        "2024-02-29 23:59:59", "2024-02-29T00:00:00", "2024-02-29 24:00:00", "2024-02-29 23:59:60",
        "2024-02-29T10:00:00Z", "2024-02-29T10:00:00.5Z", "2024-02-29 10:00:00.123456789",
        "2024-02-29T10:00:00.Z",
        "2024-02-29T10:00:00.1x", "2024-02-29 25:00:00", "2024-02-29 12:6a:00",
    ])
    func anISOTimeIsReadLikeAnyOther(text: String) {
        let times = [text, text + " "].map {
            $0.withBytes { DateParser.parse($0, spelling: Spelling()) }
        }
        #expect(times[0] == times[1])
    }
}
