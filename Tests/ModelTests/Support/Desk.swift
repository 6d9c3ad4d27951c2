import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanModel
@testable import RowanTables

/// Suspends until a condition holds, and fails the test if it never does.
@MainActor
func wait(sourceLocation: SourceLocation = #_sourceLocation, until isDone: () throws -> Bool)
    async throws
{
    // Turns are counted, not seconds, since other tests may hold the main thread for long.
    var turnsLeft = 18_000
    while try !isDone() {
        turnsLeft -= 1
        try #require(turnsLeft > 0, "Waited in vain", sourceLocation: sourceLocation)
        try await Task.sleep(for: .milliseconds(5))
    }
}

/// A workspace whose windows have fake hosts, with a folder of its own for files and state.
@MainActor
final class Desk {
    let folder: TemporaryFolder
    let workspace = Workspace()

    /// They are kept so that a test can look at one that has closed.
    private var windows: [(model: WindowModel, host: FakeHost)] = []

    /// With the folder of another desk, it stands for a later run of the program.
    init(folder: TemporaryFolder? = nil) throws {
        self.folder = try folder ?? TemporaryFolder()
        workspace.settings.recalculates = false
        workspace.settings.stateFolder = FileLocation(self.folder.path + "/state")
        workspace.windowAdded.observe(by: self) { desk, window in
            let host = FakeHost()
            desk.windows.append((window, host))
            window.host = host
        }
    }

    var journalCount: Int {
        StateFile.all(in: workspace.settings.journalFolder, suffixes: Journal.suffixes).count
    }

    func open(_ path: String, with adjust: (inout ReadOptions) -> Void = { _ in }) async throws
        -> TabModel
    {
        var options = ReadOptions()
        adjust(&options)
        let window = workspace.open(FileLocation(path), options: options)
        try await wait { !window.isWaiting }
        try await window.settle()
        return window
    }

    func open(text: String, named name: String = "data.csv") async throws -> (
        window: TabModel, path: String
    ) {
        let path = try folder.write(text, to: name)
        return (try await open(path), path)
    }
}

/// What a user does in a window, each step of which has ended when it returns.
extension TabModel {
    var fakeHost: FakeHost { host as! FakeHost }

    var current: TableSession { session! }

    /// The cells of the rows on show, with spaces between them.
    var lines: [String] {
        get throws {
            let session = try #require(session)
            return try (0..<session.shown.count).map { position in
                let fields = try session.table.read(session.shown.record(at: position)).fields
                return session.layout.shown.compactMap(session.table.place).map { fields[$0].text }
                    .joined(separator: " ")
            }
        }
    }

    func notice(_ id: Notice.ID) -> Notice? { details.allNotices.first { $0.id == id } }

    func settle() async throws {
        try await wait {
            guard let session else { return !isWaiting }
            return !isWaiting && opener.wantedTable == nil && session.isSettled
                && !session.totals.isWaiting && !chart.isWaiting && pivot?.isOutlining != true
                && !session.document.saver.isSaving && !steps.isWaiting
                && !session.document.tables.contains { $0.edits.isBusy || $0.isChoosingTypes }
        }
    }

    /// The row and the column count what is shown.
    func moveCursor(row: Int, column: Int) {
        current.rows.select(
            cellOf: current.shown.record(at: row), column: ColumnLayout.leadingCount + column)
    }

    func select(rows: ClosedRange<Int>, columns: ClosedRange<Int>) {
        moveCursor(row: rows.lowerBound, column: columns.lowerBound)
        current.rows.state.moveCursor(
            toPosition: rows.upperBound, column: ColumnLayout.leadingCount + columns.upperBound,
            gesture: .extend)
    }

    func type(_ text: String, row: Int, column: Int) async throws {
        moveCursor(row: row, column: column)
        current.cells.editAtCursor()
        try await wait { current.cells.draft != nil }
        current.cells.draft?.currentText = { text }
        current.cells.finish()
        try await settle()
    }

    func perform(_ command: (TableSession) throws -> Void) async throws {
        try command(current)
        try await settle()
    }

    func turn(to table: String) async throws {
        try await perform { _ in opener.showTable(named: table) }
    }

    /// Waits for a notice, and takes one of its actions.
    func take(_ title: String, in id: Notice.ID) async throws {
        try await wait { notice(id) != nil }
        details.respond(
            to: id,
            withAction: try #require(
                notice(id)?.actions.firstIndex { $0.title == title }, "\(notice(id)?.text ?? "")"))
        try await settle()
    }

    func copy() async throws {
        fakeHost.clipboard = ""
        current.cellCommands.copy()
        try await wait { !fakeHost.clipboard.isEmpty }
    }
}
