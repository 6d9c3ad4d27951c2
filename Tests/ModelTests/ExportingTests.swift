import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExport
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanModel
@testable import RowanPlans

@MainActor
struct ExportingTests {
    private let desk: Desk
    private var output: String { desk.folder.path + "/out" }

    init() throws { desk = try Desk() }

    private func export(
        from window: TabModel, to path: String,
        _ adjust: (inout ExportQuestion.Answer) -> Void = { _ in }
    ) throws {
        window.exporter.ask()
        let question = try #require(window.fakeHost.exportQuestion)
        var answer = question.asked.suggestion
        adjust(&answer)
        question.answer(answer)
        if !answer.toClipboard { try window.fakeHost.chooseFile(path) }
    }

    @Test func whatIsShownIsExportedWithItsUnsavedEdits() async throws {
        let (window, _) = try await desk.open(text: "name,n,note\nAda,2,x\nBo,1,x\nCy,3,y\n")
        try await window.type("=1+1", row: 0, column: 0)
        try await window.perform { session in
            session.changeQuery { $0.sort = [SortColumn(1)] }
            session.search.find(Search(TextPattern("x")))
            session.viewing.arrangeColumns { $0.hide([2]) }
        }
        try export(from: window, to: output)
        try await wait { window.fakeHost.question != nil }
        try window.fakeHost.choose("_Protect Them")
        try await wait { !window.exporter.isWriting }
        #expect(contents(of: output) == "name,n\r\nBo,1\r\n'=1+1,2\r\n")
        #expect(window.current.wording.positionText == "Exported 2 rows to “out”")
    }

    @Test func formulasAreAskedAboutBeforeAnythingIsWritten() async throws {
        let (window, _) = try await desk.open(text: "name,n\n=1+1,2\n")
        try export(from: window, to: output)
        try await wait { window.fakeHost.question != nil }
        let asked = try #require(window.fakeHost.question).asked
        #expect(asked.choices.map(\.title) == ["_Protect Them", "_Leave Them"])
        #expect(asked.defaultChoice == 0)
        #expect(!FileLocation(output).exists)
        try window.fakeHost.choose("_Leave Them")
        try await wait { !window.exporter.isWriting }
        #expect(contents(of: output) == "name,n\r\n=1+1,2\r\n")
    }

    @Test func formulasAreAskedAboutForTheClipboardToo() async throws {
        let (window, _) = try await desk.open(text: "name,n\n=1+1,2\n")
        try export(from: window, to: "") { $0.toClipboard = true }
        try await wait { window.fakeHost.question != nil }
        try window.fakeHost.choose("_Protect Them")
        try await wait { !window.fakeHost.clipboard.isEmpty }
        #expect(window.fakeHost.clipboard == "name,n\r\n'=1+1,2\r\n")
    }

    @Test func aNegativeNumberIsNotAskedAbout() async throws {
        let (window, _) = try await desk.open(text: "name,n\nAda,-2.5\n")
        try export(from: window, to: output)
        try await wait { !window.exporter.isWriting }
        #expect(contents(of: output) == "name,n\r\nAda,-2.5\r\n")
    }

    @Test func aFileThatIsOpenForWritingIsReplacedOnlyWithConsent() async throws {
        let (window, _) = try await desk.open(text: "name,n\nAda,2\n")
        let writer = try OpenFile(
            FileLocation(desk.folder.write("log\n", to: "out")), flags: O_WRONLY)
        try export(from: window, to: output)
        try await wait { window.notice(.exporting) != nil }
        #expect(contents(of: output) == "log\n")
        try await window.take("Export Anyway", in: .exporting)
        try await wait { !window.exporter.isWriting }
        withExtendedLifetime(writer) { #expect(contents(of: output) == "name,n\r\nAda,2\r\n") }
    }

    @Test func aSelectionIsCopiedInTheChosenFormat() async throws {
        let (window, _) = try await desk.open(text: numberedTable(rows: 5))
        window.current.rows.select(positions: RangeSet([0..<1, 3..<4]))
        try export(from: window, to: "") {
            $0.style.format = .jsonl
            $0.toClipboard = true
        }
        try await wait { !window.fakeHost.clipboard.isEmpty }
        #expect(
            window.fakeHost.clipboard
                == "{\"id\":1,\"name\":\"name 1\"}\n{\"id\":4,\"name\":\"name 4\"}\n")
    }

    @Test func anExportNeverReplacesItsSource() async throws {
        let (window, path) = try await desk.open(text: "a\n1\n")
        try export(from: window, to: path)
        try await wait { window.notice(.exporting) != nil }
        #expect(contents(of: path) == "a\n1\n")
        try export(from: window, to: output)
        #expect(window.notice(.exporting) == nil)
    }

    @Test(arguments: [("_Wait for It", SlowTable.rowCount + 1), ("_Stop the Export", 0)])
    func closingWaitsForAWholeExportOrLeavesNone(choice: String, lineCount: Int) async throws {
        let table = SlowTable()
        defer { table.finish() }
        let window = try await desk.open(table.path)
        try export(from: window, to: output)
        try await wait { window.details.currentTask?.title == "Exporting" }
        window.closer.close()
        try window.fakeHost.choose(choice)
        if lineCount > 0 { table.finish() }
        try await wait { window.fakeHost.isDismissed }
        #expect(contents(of: output).utf8.lineEndCount == lineCount)
        #expect(FileLocation(output).exists == (lineCount > 0))
    }

    @Test(arguments: [("_Protect Them", "'=1+1"), ("_Leave Them", "=1+1")])
    func savingAsCSVAsksAboutFormulas(choice: String, cell: String) async throws {
        let (original, _) = try await desk.open(text: "name,n\n=1+1,2\n")
        let parquet = try #require(ExportStyle.identified(as: "parquet"))
        try export(from: original, to: output + ".parquet") { $0.style = parquet }
        try await wait { !original.exporter.isWriting }
        let window = try await desk.open(output + ".parquet")
        window.current.editor.saveAs()
        try window.fakeHost.chooseFile(output + ".csv")
        try await wait { window.fakeHost.question != nil }
        #expect(!FileLocation(output + ".csv").exists)
        try window.fakeHost.choose(choice)
        try await window.settle()
        #expect(contents(of: output + ".csv") == "name,n\r\n\(cell),2\r\n")
    }
}
