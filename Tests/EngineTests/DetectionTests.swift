import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanSupport
@testable import RowanTables

/// Rows are written with `|` between cells and ` / ` between rows.
func spelled(_ source: TableSource) throws -> String {
    try source.table().map { $0.joined(separator: "|") }.joined(separator: " / ")
}

struct DetectionTests {
    @Test(arguments: [
        ("tool;n\nsaw, fine;4\nawl, long;9\n", "tool|n / saw, fine|4 / awl, long|9"),
        ("sum;n\n1,5;2,5\n3,5;4,5\n", "sum|n / 1,5|2,5 / 3,5|4,5"),
        ("a^b\nx^1\ny^2\n", "a|b / x|1 / y|2"), ("a\u{1F}b\nx,y\u{1F}1\n", "a|b / x,y|1"),
        ("user:id:shell\nann:10:sh\nbo:11:sh\n", "user|id|shell / ann|10|sh / bo|11|sh"),
        ("tree  height\noak     31\nrowan    9\n", "tree|height / oak|31 / rowan|9"),
        (
            "code,what\nA1,Total; All; Homes\nA2,Total; Some; Homes\n",
            "code|what / A1|Total; All; Homes / A2|Total; Some; Homes"
        ),
        ("full name\nold oak\nred rowan\n", "full name / old oak / red rowan"),
        ("name\nOak, old\nRowan, red\n", "name / Oak, old / Rowan, red"),
        ("price\n1,5\n2,25\n", "price / 1,5 / 2,25"),
        (
            "Start time\n2024-01-02 10:00\n2024-01-03 11:00\n",
            "Start time / 2024-01-02 10:00 / 2024-01-03 11:00"
        ),
        ("Shopping list\n2 eggs\n3 pears\n", "Shopping list / 2 eggs / 3 pears"),
        ("Bed 1\nBed 2\nBed 3\n", "Bed 1 / Bed 2 / Bed 3"),
        ("C:\\a\nC:\\b\n", "C:\\a / C:\\b"), ("a,b\r\n1,2\r\n\u{1A}", "a|b / 1|2"),
        ("name,\nAl,x\nBo,y\nCy,z\n", "name| / Al|x / Bo|y / Cy|z"),
        ("id\tt\n1\t\"open\n2\t5\"\n3\td\n", "id|t / 1|\"open / 2|5\" / 3|d"),
        ("at\n10:30\n11:45\n", "at / 10:30 / 11:45"), ("n\n\"1,000\"\n", "n / 1,000"),
        ("n\n1\n\n3\n\n\n", "n / 1 /  / 3"),
        ("a,b\r1,2\r\r3,4\r\n5,6\n\n", "a|b / 1|2 / 3|4 / 5|6"),
        ("sep=;\r\na,x;b\r\n1,y;2\r\n", "a,x|b / 1,y|2"),
        ("id,t\n1,'a, b'\n2,'c'\n", "id|t / 1|a, b / 2|c"),
        ("id,t\n1,'tis so\n2,it's\n", "id|t / 1|'tis so / 2|it's"),
        ("id,t\n1,\"say \\\"hi\\\", C:\\dir\"\n2,\"x\"\n", "id|t / 1|say \"hi\", C:\\dir / 2|x"),
        ("id,t\n1,\"C:\\dir\\\"\n2,\"x\"\n", "id|t / 1|C:\\dir\\ / 2|x"),
        ("id, t\n1, \"a, b\"\n2, \"c\"\n", "id|t / 1|a, b / 2|c"),
        ("id, t\n1, a\n", "id| t / 1| a"),
        ("id\tt\n1\t\"Tall\" jar\n2\t\"open\n3\tx\n", "id|t / 1|\"Tall\" jar / 2|\"open / 3|x"),
        (
            "id,t\n1,\"Tall\" jar\n2,\"a, b\"\n3,\"c, d\"\n",
            "id|t / 1|\"Tall\" jar / 2|a, b / 3|c, d"
        ),
        ("tag,tag,\np,q,1\n", "tag|tag| / p|q|1"), ("k,v\n1,a\0b\n", "k|v / 1|a\0b"),
        ("[id],[v]\n1,2\n", "[id]|[v] / 1|2"),
    ])
    func dialectsAreFound(text: String, rows: String) throws {
        let source = try TableSource.opening(text)
        #expect(try spelled(source) == rows)
        #expect(source.status.warnings == [])
    }

    @Test(arguments: [
        "Seed stock\nCounted in May\n\n", "Seed stock,,\n,,\n", "# made by hand\n# bins: a, b, c\n",
        "\n\n", "Shed,North\nShelf,Two\n\n",
        "Stock, spring, north shed\n\n", ",Stock,\n", "# a, b, c\n# d\n",
    ])
    func titlesAboveTheHeaderAreSkipped(titles: String) throws {
        let source = try TableSource.opening(titles + "seed,bin,n\nkale,a,3\ndill,b,5\nsage,c,8\n")
        #expect(try spelled(source) == "seed|bin|n / kale|a|3 / dill|b|5 / sage|c|8")
        #expect(source.summary.skippedLines == titles.count { $0 == "\n" })
    }

    @Test(arguments: [
        ("0.5,1.5\n2.5,3.5\n", false, 2), ("kale,3\ndill,5\n", false, 2),
        ("seed,kind\nkale,leaf\n", true, 1),
        ("seed,2023,2024\nkale,3,4\ndill,5,6\n", true, 2), (",0,1\n0,7,8\n1,9,4\n", true, 2),
        ("a,b\n1,x,\n2,y,\n3,z,\n", true, 3),
        ("#fff,white\n#000,black\nred,red\n", true, 2), ("Al,,x\nBo,4,y\nCy,6,z\n", false, 3),
        ("a@example.org,Al\nb@example.org,Bo\n", false, 2),
        ("Al,yes\nBo,no\n", false, 2),
        ("0,1,2\n0.5,0.7,0.3\n0.2,0.1,0.9\n", true, 2),
        ("apple\npear\nplum\nfig,dried\ndate,dried\nnut,raw\nkiwi,raw\n", true, 6),
        ("name,city\nAl,Rome\nBo,Oslo,x,y\nCy,Bonn,x,y\nDi,Bern,x,y\n", true, 4),
        ("1,,\n2,b,c\n3,d,e\n", false, 3), ("a,b\n1,x\n\n2,y\n3,z\n", true, 3),
        ("a,b,c\n1\n2\n3,x\n", true, 3),
    ])
    func aHeaderIsToldFromDataAndNoRowIsLost(text: String, hasHeader: Bool, rowCount: Int) throws {
        let source = try TableSource.opening(text)
        #expect(source.summary.hasHeader == hasHeader)
        #expect(source.status.rowCount == rowCount)
    }

    @Test func twoDelimitersThatFitAlikeAreReported() throws {
        #expect(
            try TableSource.opening("a,b;c\nd,e;f\ng,h;i\n").status.warnings.first?.message
                .contains(
                    "delimiter") == true)
    }

    @Test(arguments: [
        ("name,n\nAl,1\nBo,2\n\nseed,bin,n\na,b,1\nc,d,2\ne,f,3\n", "“Table 2”"),
        ("Seeds\nseed,kind\nkale,leaf\ndill,herb\n", "1 title row is not a record: “Seeds”"),
        ("id,t\n1,\"open\n2,\"b\"\n3,\"c\"\n4,d\n", "quote in row 1"),
        ("id,d\n1,25/12/2024\n2,12/25/2024\n", "others the month"),
    ])
    func whatMayBeMisreadIsReported(text: String, words: String) throws {
        #expect(
            try TableSource.opening(text).status.warnings.contains { $0.message.contains(words) })
    }

    @Test func optionsOverrideWhatIsDetected() throws {
        let source = try TableSource.opening("junk;1\r\nmore;2\r\n'a|x'|b;c\n007|2;3\n") {
            $0.delimiter = UInt8(ascii: "|")
            $0.quote = .character(.singleQuote)
            $0.skippedLines = 2
            $0.hasHeader = false
            $0.types = [TypeChoice(column: "#1", text: "decimal:comma")].compactMap { $0 }
        }
        #expect(try source.table() == [["a|x", "b;c"], ["007", "2;3"]])
        #expect(source.status.columns[0].type == .decimal)
        #expect(source.status.columns[0].spelling.hasDecimalComma)
    }

    @Test func choosingTheDateOrderEndsTheWarning() throws {
        let status = try TableSource.opening("id,due\n1,04/03/2024\n") {
            $0.types = [TypeChoice(column: "due", text: "date:mdy")].compactMap { $0 }
        }.status
        #expect(status.warnings.isEmpty)
        #expect(status.columns[1].spelling.dateOrder == .monthFirst)
    }

    @Test(arguments: [
        ("%PDF-1.7\n", "PDF"), ("PK\u{3}\u{4}....xl/workbook.xml", "workbook is cut short"),
        ("PK\u{3}\u{4}....a.txt", "compressed data is damaged"),
        ("<?xml version=\"1.0\"?><a/>", "XML"), ("GIF89a", "picture"),
        ("\u{1}\u{2}\u{3}\u{4}\u{5}\u{6}abc", "binary"),
    ])
    func otherFormatsAreNamed(text: String, kind: String) {
        #expect { try TableSource.opening(text) } throws: { "\($0)".contains(kind) }
    }
}

struct EncodingTests {
    private func encoded(_ text: String, as encoding: String) throws -> [UInt8] {
        let folder = try TemporaryFolder()
        _ = try Program([
            "iconv", "-f", "UTF-8", "-t", encoding, "-o", folder.path + "/out", folder.write(text),
        ])
        return try withExtendedLifetime(folder) {
            Array(try Data(contentsOf: URL(filePath: folder.path + "/out")))
        }
    }

    @Test(arguments: [
        ("CP1252", "plat;prix\nsoufflé à l’œuf;7 €\n"), ("CP1252", "a;b\nGröße;São Paulo\n"),
        ("CP1251", "город;n\nМосква;x\nКазань;y\n"), ("CP1253", "πόλη;n\nΑθήνα;x\n"),
        ("CP932", "a;b\n①東京の本店です;C:\\大阪\n"), ("GBK", "城市;人口\n北京;x\n上海;y\n"),
        ("EUC-KR", "도시;인구\n서울;x\n"), ("UTF-16", "a;b\n東京;🌱\n"), ("UTF-32", "a;b\né;x\n"),
    ])
    func shortFilesAreReadInTheirEncoding(encoding: String, text: String) throws {
        let table = try TableSource.opening(bytes: encoded(text, as: encoding)).table()
        #expect(table.map { $0.joined(separator: ";") + "\n" }.joined() == text)
    }

    @Test func aLongFileIsConvertedAcrossEveryStep() throws {
        let source = try TableSource.opening(
            bytes: encoded("n,t\n" + (0..<60_000).map { "\($0),東京🌱\n" }.joined(), as: "UTF-16"))
        #expect(try source.allRecords() == (0..<60_000).map { ["\($0)", "東京🌱"] })
    }

    @Test(arguments: [
        ("CP1252", "a;b\nx;une crème brûlée\n", "brûlée"), ("GBK", "城市;人口\n北京;x\n上海;y\n", "城市"),
        ("CP1252", "[{\"a\":\"crème brûlée\"}]", "brûlée"),
    ])
    func aGuessIsAlwaysSaidWithAWordAsItWasRead(encoding: String, text: String, word: String) throws
    {
        let source = try TableSource.opening(bytes: encoded(text, as: encoding))
        let message = try #require(source.waitUntilCounted().warnings.first).message
        #expect(message.contains("encoding"))
        #expect(message.contains("“\(word)”"))
    }

    @Test(arguments: ["UTF-8", "UTF-16"]) func validOrMarkedTextIsNoGuess(encoding: String) throws {
        let source = try TableSource.opening(bytes: encoded("a;b\nx;crème\n", as: encoding))
        #expect(source.encodingGuess == nil)
    }

    @Test func charactersThatExcerptsCutAreStillUTF8() throws {
        let line = "x," + String(repeating: "東京", count: 500) + "\n"
        let source = try TableSource.opening("a,b\n" + String(repeating: line, count: 3000))
        #expect(source.encodingGuess == nil)
    }

    /// The larger file is judged by excerpts, none of which has the row.
    @Test(arguments: [20, 10_000]) func oneAccentedRowAmongManyPlainOnesIsFound(count: Int) throws {
        let line = "x," + String(repeating: "a", count: 1000) + "\n"
        let before = count * 3 / 10
        let source = try TableSource.opening(
            bytes: Array(("k,v\n" + String(repeating: line, count: before)).utf8)
                + encoded("y,crème brûlée\n", as: "CP1252")
                + String(repeating: line, count: count - before).utf8
        ) { $0.hasHeader = true }
        let warnings = try source.waitUntilCounted().warnings.map(\.message)
        #expect(try source.record(at: before).fields[1].text == "crème brûlée")
        #expect(
            warnings == ["The encoding is a guess: read as WINDOWS-1252, the file has “brûlée”"])
    }

    @Test(arguments: [
        ("dish,price\ncrème brûlée,5 €\n", "ISO-8859-15", "€"),
        ("a,b\nBraşov,încât\n", "WINDOWS-1250", "Braşov"),
    ])
    func theWordsShowWhereCommonEncodingsDiffer(text: String, encoding: String, word: String) throws
    {
        let guess = try #require(
            TableSource.opening(bytes: encoded(text, as: encoding)).encodingGuess)
        #expect(guess.words(in: encoding)?.contains(word) == true)
    }

    @Test func unmarkedUTF16IsReadOnlyWhenItIsChosen() throws {
        let bytes = try encoded("a;b\nx;y\n", as: "UTF-16LE")
        #expect(failure { _ = try TableSource.opening(bytes: bytes) }.contains("UTF-16"))
        #expect(
            try TableSource.opening(bytes: bytes) { $0.encoding = "UTF-16LE" }.allRecords() == [
                ["x", "y"]
            ])
    }

    @Test func aStrayByteIsAPlaceholderAndIsReported() throws {
        let source = try TableSource.opening(
            bytes: Array("a,b\ncafé,thé".utf8) + [0xFF] + Array("\n".utf8)
        ) { $0.encoding = "UTF-8" }
        #expect(try source.allRecords() == [["café", "thé\u{FFFD}"]])
        #expect(
            try source.stored.batch(containing: 0).withBytes(row: 0, column: 1) { $0.last } == 0xFF)
        #expect(source.status.warnings.first?.message.contains("not UTF-8") == true)
    }

    @Test func anEncodingCanBeChosenAndAnUnknownOneIsRefused() throws {
        #expect(
            try TableSource.opening(bytes: [0x61, 0x0A, 0xE9]) { $0.encoding = "koi8-r" }
                .allRecords()
                == [["И"]])
        #expect(throws: DataError.unknownEncoding("NOPE")) {
            try TableSource.opening("a") { $0.encoding = "nope" }
        }
    }
}
