import TestSupport
import Testing

@testable import Records

struct ExportTests {
    private func text(of export: Export, on document: Document) throws -> String {
        var bytes: [UInt8] = []
        _ = try export.run(on: document) { bytes += $0 }
        return String(decoding: bytes, as: UTF8.self)
    }

    @Test func cellsKeepTheirTextAndAreQuotedOnlyAsNeeded() throws {
        let document = try Document.opening(
            "zip,note\n00420,\"plain\"\n01,12\" nail\n02,\"a,\nb\"\n")
        #expect(
            try text(of: Export(), on: document)
                == "zip,note\r\n00420,plain\r\n01,\"12\"\" nail\"\r\n02,\"a,\nb\"\r\n")
    }

    @Test(arguments: [
        (2, 2, "3 4"), (4, .max, "5"), (0, 0, ""), (9, 1, ""), (Int.max, Int.max, ""),
    ])
    func offsetAndLimitChooseRows(offset: Int, limit: Int, ids: String) throws {
        let lines = try text(
            of: Export(columns: "id", offset: offset, limit: limit),
            on: .opening(numberedTable(rows: 5)))
        #expect(lines.split(separator: "\r\n").dropFirst().joined(separator: " ") == ids)
    }

    @Test func aLoneEmptyCellIsNotAnEmptyLine() throws {
        #expect(try text(of: Export(columns: "b"), on: .opening("a,b\n1,\n")) == "b\r\n\"\"\r\n")
    }

    @Test func columnsAreFoundByNameOrNumber() throws {
        let columns = ["tag", "tag", "size, cm", "#1"].map { Column(name: $0) }
        #expect(try columns.indices(ofList: "size, cm,#2,#1") == [2, 1, 3])
        #expect(try [Column(name: " Size")].index(of: "size") == 0)
        #expect(throws: RecordsError.ambiguousColumn("tag", numbers: [1, 2])) {
            try columns.indices(ofList: "tag")
        }
        #expect(throws: RecordsError.noSuchColumn("#5")) { try columns.indices(ofList: "#5") }
    }

    @Test func theClipboardGetsTabsAndFewQuotes() throws {
        let document = try Document.opening(
            "a,b\n12\" nail,\"x,y\"\nskipped,row\n\"up\ndown\",z\0\n")
        let text = try ClipboardText.make(
            rows: [0, 2], count: 2, of: EditedTable(document), progress: WorkProgress())
        #expect(text == "12\" nail\tx,y\n\"up\ndown\"\tz␀\n")
    }

    @Test func copyingStopsAtItsLimitOrWhenCancelled() throws {
        let (document, progress) = (try Document.opening(numberedTable(rows: 50)), WorkProgress())
        #expect(throws: RecordsError.tooMuchToCopy) {
            try ClipboardText.make(
                rows: 0..<50, count: 50, of: EditedTable(document), limit: 100, progress: progress)
        }
        progress.cancel()
        #expect(throws: RecordsError.cancelled) {
            try ClipboardText.make(
                rows: 0..<50, count: 50, of: EditedTable(document), progress: progress)
        }
    }
}
