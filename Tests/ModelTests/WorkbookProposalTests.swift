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

/// A workbook takes only some edits, and a preview has to know which.
@MainActor
struct WorkbookProposalTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    private func openWorkbook() async throws -> TabModel {
        let table = try TableSource(text: "name,town\nAnn Lee,alby\nAnn Lee,alby\nBo Ek,borne\n")
            .table()
        let file = desk.folder.path + "/a.xlsx"
        let style = try #require(ExportStyle.all.first { $0.fileExtension == "xlsx" })
        _ = try Export.save(to: FileLocation(file), sparing: .untitled) {
            try Export(Arrangement(table), of: table, style: style).run(write: $0)
        }
        return try await desk.open(file) { $0.hasHeader = true }
    }

    @Test func removingDuplicatesIsRefusedInThePreview() async throws {
        let model = try await openWorkbook().current.cleaning.propose(.removeDuplicates, in: 0)
        try await wait { !model.isWaiting }
        #expect(model.summary.hasPrefix("Deleting, inserting or moving rows"))
        #expect(!model.canApply)
        #expect(model.examples.isEmpty)
    }

    @Test func aSplitInTheMiddleIsOfferedAsANewTable() async throws {
        let tab = try await openWorkbook()
        let model = tab.current.cleaning.propose(.split, in: 0)
        try await wait { model.canApply }
        #expect(model.button == "Open as New Table")
        try await tab.perform { _ in model.apply() }
        let copy = try #require(tab.window?.selected)
        try await copy.settle()
        #expect(try copy.lines.last == "Bo Ek Bo Ek borne")
        #expect(!tab.current.document.hasUnsavedChanges)
    }

    @Test func aCleanUpOfCellsIsApplied() async throws {
        let tab = try await openWorkbook()
        let model = tab.current.cleaning.propose(.changeCase, in: 1)
        try await wait { model.canApply }
        try await tab.perform { _ in model.apply() }
        #expect(try tab.lines.last == "Bo Ek Borne")
    }
}
