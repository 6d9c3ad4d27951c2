import Foundation
import RowanEdits
import RowanExecution
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanSupport
@testable import RowanTables

struct RereadingTests {
    private let file: EditedFile

    init() throws {
        file = try EditedFile("id,name\n1,a\n2,b\n")
        try file.set(1, 1, "mine")
    }

    private func reread() throws -> Rereading? {
        try Rereading(
            file.source, table: file.table, history: file.history, version: file.version,
            progress: WorkProgress())
    }

    @Test func anAppendKeepsTheHistory() throws {
        try append("3,c\n", to: file.path)
        let found = try #require(try reread())
        #expect(
            try found.history == nil
                && found.table.cells() == [["1", "a"], ["2", "mine"], ["3", "c"]])
    }

    @Test func anAppendAfterASaveKeepsTheUnsavedEdits() throws {
        try file.perform { try $0.deleting(file.records(0..<1)) }
        try file.save()
        try file.set(0, 0, "20")
        try append("3,c\n", to: file.path)
        let found = try #require(try reread())
        #expect(
            try found.history?.hasUnsavedChanges == true
                && found.table.cells() == [["20", "mine"], ["3", "c"]])
    }

    @Test func editsAreNotLaidOverAFileThatChangedOtherwise() throws {
        try file.folder.write("id,name\n0,z\n1,a\n2,b\n")
        #expect(try reread() == nil)
    }

    @Test(arguments: [true, false])
    func anEditToALineThatWasHalfWrittenIsNotCarriedOver(isEdited: Bool) throws {
        let file = try EditedFile("id,name\n1,a\n2,error in mod")
        try file.set(isEdited ? 1 : 0, 1, "mine")
        try append("ule X\n", to: file.path)
        let found = try Rereading(
            file.source, table: file.table, history: file.history, version: file.version,
            progress: WorkProgress())
        #expect(
            try found?.table.cells()
                == (isEdited ? nil : [["1", "mine"], ["2", "error in module X"]]))
    }

    @Test func aStoppedCountGoesOnInTheBytesThatWereOpened() throws {
        let path = try file.folder.write(numberedTable(rows: 400_000), to: "long.csv")
        var stopped = try TableSource.opening(path: path)
        stopped.stopLoading()
        // The count may have ended before it was stopped.
        for _ in 0..<200 where stopped.status.phase == .complete {
            stopped = try TableSource.opening(path: path)
            stopped.stopLoading()
        }
        try #require(stopped.status.phase == .stopped(.cancelled))
        var history = EditHistory()
        history.perform(
            try stopped.table(with: Edits()).setting(Field("mine"), column: 1, of: RangeSet(1..<2)))
        unlink(path)
        let found = try #require(
            try Rereading(
                stopped, table: stopped.table(with: history.current), history: history,
                version: FileVersion(of: stopped), progress: WorkProgress()))
        #expect(found.table.rowCount == 400_000)
        #expect(try found.table.read(RecordID(row: 1)).fields == [Field("2"), Field("mine")])
    }
}
