import Documents
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanPlans
import RowanTables
import TestSupport
import Testing

/// Lines such as `Ada = 36`, under a first line that says `[scores]`.
private struct ScoreTable: Table {
    let schema = Schema([Column(name: "player"), Column(name: "score")])
    let lines: [[Substring]]

    var extent: Extent { .exactly(lines.count) }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        var builder = RecordBatch.Builder(firstRow: rows.lowerBound, cellLimit: columns.cellLimit)
        for line in lines[rows].prefix(1000) {
            for cell in line { try builder.addCell(String(cell)) }
            builder.endRecord()
        }
        return builder.batch
    }
}

private let scores = Format(
    name: "a list of scores", fileExtensions: ["scores"],
    recognizes: { $0.head.starts(with: "[scores]\n".utf8) },
    open: { input in
        let text = String(decoding: try input.bytes.bytes(in: 0..<Int.max), as: UTF8.self)
        let lines = text.split(separator: "\n").dropFirst().map {
            $0.split(separator: " = ", maxSplits: 1)
        }
        return WholeTableReader(
            ScoreTable(lines: lines), summary: FormatSummary(identifier: "scores", title: "Scores"))
    })

/// The format above is all there is to it: nothing in `Sources` knows of it.
struct NewFormatTests {
    @Test func aFormatFromOutsideIsOpenedSortedAndExported() throws {
        let folder = try TemporaryFolder()
        let file = FileLocation(
            try folder.write("[scores]\nAda = 36\nBo, Jr. = 100\nCy = 9\n", to: "final.txt"))
        let source = try TableSource(opening: file, formats: [scores] + .builtIn)
        let table = source.stored
        #expect(source.summary.identifier == "scores")
        #expect(table.columns.map(\.type) == [.text, .integer])

        var query = Query()
        query.sort = [SortColumn(table.columnIDs[1], isDescending: true)]
        let export = Export(try table.result(of: query), of: table, style: ExportStyle(.csv))
        #expect(try export.text() == "player,score\r\n\"Bo, Jr.\",100\r\nAda,36\r\nCy,9\r\n")
        #expect(
            scores.saveAsObstacle
                == "Rowan does not write a list of scores. To convert the table, use Export")
    }
}
