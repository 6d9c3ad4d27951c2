import Foundation
import RowKit
import Synchronization
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanModel
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

@MainActor
struct SessionTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    @Test func aLargeSelectionFollowsItsRecordsThroughSortsAndAFilter() async throws {
        let count = 30_000
        let (window, _) = try await desk.open(
            text: "id,rest\n" + (0..<count).map { "\($0),\($0 % 7)\n" }.joined())
        let session = window.current
        try await wait { session.shown.count == count }
        func expectSelected(_ wanted: some Sequence<Int>) async throws {
            try await window.settle()
            let wanted = RangeSet(values: wanted)
            try await wait { session.shown.numbers(at: session.rows.selection.positions) == wanted }
        }
        try await window.perform { $0.changeQuery { $0.sort = [SortColumn(1)] } }
        let chosen = (0..<count).filter { $0 % 7 < 4 }
        session.rows.select(positions: RangeSet(0..<chosen.count))
        // The second query starts before the selection has been found in the first.
        session.changeQuery { $0.sort = [] }
        session.changeQuery { $0.sort = [SortColumn(0, isDescending: true)] }
        try await expectSelected(chosen)
        session.changeQuery { $0.filters = [Filter(0, .compares(.less, "29000"))] }
        try await expectSelected(chosen.filter { $0 < 29_000 })
        try await window.perform { $0.rowCommands.deleteSelection() }
        #expect(session.table.rowCount == count - chosen.count { $0 < 29_000 })
    }

    @Test func stoppingASortEndsItsWorkAndKeepsTheRows() async throws {
        let table = EndlessTable()
        desk.workspace.settings.formats = [
            Format(
                name: "test", recognizes: { _ in true },
                open: { _ in
                    WholeTableReader(
                        table, summary: FormatSummary(identifier: "test", title: "Test"))
                })
        ]
        let (window, _) = try await desk.open(text: "anything")
        window.current.viewing.cycleSort(isExtending: false)
        try await wait {
            table.blockedReads.load(ordering: .relaxed) > 0
                && window.details.currentTask?.title == "Sorting"
        }
        #expect(window.current.viewing.stopWork())
        try await wait { table.blockedReads.load(ordering: .relaxed) == 0 }
        #expect(window.current.state.query == Query())
        #expect(window.details.currentTask == nil)
        #expect(window.details.allNotices.isEmpty)
        #expect(!window.current.viewing.stopWork())
    }

    @Test func aJobThatIsLetGoOfIsCancelledAndNeverAnswers() async throws {
        var answers: [Int] = []
        var job = Job { _ in
            1
        } onEnd: {
            answers += [try? $0.get()].compactMap { $0 }
        }
        let first = job.progress
        job = Job { _ in
            2
        } onEnd: {
            answers += [try? $0.get()].compactMap { $0 }
        }
        try await wait { !job.isRunning }
        #expect(answers == [2])
        #expect(throws: DataError.cancelled) { try first.checkCancellation() }
    }

    @Test func tabPastTheEndOfAnEditedLastRowAddsOne() async throws {
        let (window, _) = try await desk.open(text: "a,b\nx,y\n")
        window.moveCursor(row: 0, column: 1)
        window.current.cells.editAtCursor()
        try await wait { window.current.cells.draft != nil }
        window.current.cells.draft?.currentText = { "z" }
        window.current.cells.draft?.end(.next)
        try await window.settle()
        #expect(
            try window.lines == ["x z", " "] && window.current.wording.positionText == "Row 2  ·  a"
        )
    }

    @Test func theViewIsRememberedForALaterRun() async throws {
        let (window, path) = try await desk.open(text: numberedTable(rows: 9))
        try await window.perform { session in
            session.changeQuery { $0.sort = [SortColumn(0, isDescending: true)] }
            session.viewing.choose(try #require(TypeChoice(for: 0, text: "text")))
        }
        window.moveCursor(row: 2, column: 1)
        window.zoom.step(1)
        window.closer.close()
        desk.workspace.finishWriting()

        let later = try Desk(folder: desk.folder)
        let next = try await later.open(path)
        #expect(
            try next.lines.first == "9 name 9"
                && next.current.wording.positionText == "Row 7  ·  name")
        #expect(next.zoom.percent == 110)
        #expect(next.current.table.columns[0].type == .text)
    }
}

/// Its rows can be shown, but a read of one column, as a sort makes, lasts until it is cancelled.
private final class EndlessTable: Table {
    let schema = Schema([Column(name: "n", declaredType: .integer)])
    let extent = Extent.exactly(10)
    let blockedReads = Atomic(0)

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        if columns.ids != nil {
            blockedReads.add(1, ordering: .relaxed)
            defer { blockedReads.subtract(1, ordering: .relaxed) }
            while usleep(1000) <= 0 { try WorkProgress.checkCurrent() }
        }
        var builder = RecordBatch.Builder(firstRow: 0, cellLimit: columns.cellLimit)
        for row in 0..<rowCount {
            try builder.addCell(String(row))
            builder.endRecord()
        }
        return builder.batch
    }
}
