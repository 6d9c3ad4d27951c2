import Foundation
import TestSupport
import Testing

@testable import Records

struct RereadingTests {
    private let file: EditedFile

    init() throws {
        file = try EditedFile("id,name\n1,a\n2,b\n")
        try file.set(1, 1, "mine")
    }

    private func reread() throws -> Rereading? {
        try Rereading(
            file.table, history: file.history, version: file.version, progress: WorkProgress())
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
}
