import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanExport
@testable import RowanFiles
@testable import RowanModel
@testable import RowanTables

@MainActor
struct WorkbookTabTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    /// The stored values of a sheet, as openpyxl reads them.
    private func saved(_ path: String, sheet: Int) throws -> [String] {
        try OrderBook.python(
            "for row in openpyxl.load_workbook(sys.argv[1], data_only=True).worksheets[\(sheet)].values: print(*row)",
            [path]
        ).split(separator: "\n").map(String.init)
    }

    private func openPeople() async throws -> TabModel {
        let table = try TableSource(text: "name,town\nAnn Lee,alby\nAnn Lee,alby\nBo Ek,borne\n")
            .table()
        let file = desk.folder.path + "/a.xlsx"
        let style = try #require(ExportStyle.all.first { $0.fileExtension == "xlsx" })
        _ = try Export.save(to: FileLocation(file), sparing: .untitled) {
            try Export(Arrangement(table), of: table, style: style).run(write: $0)
        }
        return try await desk.open(file) { $0.hasHeader = true }
    }

    @Test func aTypedFormulaIsSaidToBeText() async throws {
        let tab = try await openPeople()
        try await tab.type("=A2", row: 0, column: 1)
        #expect(tab.notice(.cells)?.text.hasPrefix("That is kept as text") == true)
        #expect(try tab.lines[0] == "Ann Lee =A2")
    }

    @Test func duplicatesAreRemovedAndAColumnIsSplitInPlace() async throws {
        let tab = try await openPeople()
        for isSplit in [false, true] {
            let model = tab.current.cleaning.propose(isSplit ? .split : .removeDuplicates, in: 0)
            try await wait { model.canApply }
            try await tab.perform { _ in model.apply() }
        }
        try await tab.perform { $0.editor.save() }
        #expect(
            try saved(desk.folder.path + "/a.xlsx", sheet: 0).suffix(2) == [
                "Ann Lee Ann Lee alby", "Bo Ek Bo Ek borne",
            ])
    }

    @Test func aWorkbookWithNoResultsSaysSoOnceAndStopsWaiting() async throws {
        desk.workspace.settings.recalculates = true
        let path = desk.folder.path + "/bare.xlsx"
        _ = try OrderBook.python(
            "b = openpyxl.Workbook(); [b.active.append(r) for r in [['qty', 'sum'], [1, '=A2*2'], [2, '=A3*2']]]; b.save(sys.argv[1])",
            [path])
        let tab = try await desk.open(path)
        try await tab.type("5", row: 0, column: 0)
        try await wait { !tab.current.document.recalculator.isWaiting }
        #expect(tab.details.allNotices.map(\.id) == [.reading])
        #expect(tab.details.allNotices.first?.actions.map(\.title) == ["Reload"])
    }

    @Test func editsToTwoSheetsStayPendingAndTheirResultsFillIn() async throws {
        desk.workspace.settings.recalculates = true
        let path = try desk.folder.write(
            await Task.detached { try OrderBook.bytes }.value, to: "book.xlsx")
        let tab = try await desk.open(path)
        try await tab.type("10", row: 0, column: 2)
        try await wait { try tab.lines[0].hasPrefix("ash 3 10 30 0.31413") }
        try await tab.turn(to: "Summary")
        try await tab.type("3", row: 0, column: 1)
        try await wait { try tab.lines[1] == "taxed 286.5" }
        #expect(try Array(Data(contentsOf: URL(filePath: path))) == OrderBook.bytes)
        try await tab.perform { $0.editor.save() }
        #expect(!tab.current.document.hasUnsavedChanges)
        #expect(
            try saved(path, sheet: 1).dropFirst() == [
                "rate 3", "taxed 286.5", "dearest 20", "large 59.5", "orders 6",
            ])
    }
}
