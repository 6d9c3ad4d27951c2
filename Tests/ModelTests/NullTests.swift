import TestSupport
import Testing

@testable import RowanModel

/// What becomes of a database's NULLs when cells are emptied.
@MainActor
struct NullTests {
    enum Command: CaseIterable {
        case paste, delete, cutAndPaste
    }

    @Test(arguments: Command.allCases, [3, 300])
    func emptyingCellsLeavesANull(command: Command, rowCount: Int) async throws {
        let desk = try Desk()
        let values = (1...rowCount).map {
            ["(\($0), 'x')", "(\($0), NULL)", "(\($0), '')"][$0 % 3]
        }
        let database = try TestDatabase(
            in: desk.folder,
            "CREATE TABLE t(n, note TEXT); INSERT INTO t VALUES \(values.joined(separator: ", "))")
        let tab = try await desk.open(database.path)
        tab.select(rows: 0...rowCount - 1, columns: 1...1)
        tab.fakeHost.clipboard = "\n"
        switch command {
        case .paste: try await tab.perform { $0.cellCommands.paste() }
        case .delete: try await tab.perform { $0.cellCommands.delete() }
        case .cutAndPaste:
            tab.current.cellCommands.cut()
            try await wait { tab.current.document.hasUnsavedChanges }
            try await tab.perform { $0.cellCommands.paste() }
        }
        try await tab.perform { $0.editor.save() }
        let third = command == .cutAndPaste ? "'x'" : "''"
        let expected = (1...rowCount).map { [third, "NULL", "''"][$0 % 3] }
        #expect(try database.rows("SELECT quote(note) FROM t") == expected)
    }

    @Test(arguments: [0...0, 0...1])
    func aCopiedNullIsPastedAsOne(copied: ClosedRange<Int>) async throws {
        let desk = try Desk()
        let database = try TestDatabase(
            in: desk.folder,
            "CREATE TABLE t(n, note TEXT); INSERT INTO t VALUES (1, NULL), (2, ''), (3, 'x'), (4, 'y')"
        )
        let tab = try await desk.open(database.path)
        tab.select(rows: copied, columns: 1...1)
        try await tab.copy()
        tab.select(rows: 2...3, columns: 1...1)
        try await tab.perform { $0.cellCommands.paste() }
        try await tab.perform { $0.editor.save() }
        #expect(
            try database.rows("SELECT quote(note) FROM t WHERE n > 2")
                == ["NULL", copied.count == 1 ? "NULL" : "''"])
    }
}
