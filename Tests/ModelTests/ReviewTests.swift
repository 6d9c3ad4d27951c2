import RowanExecution
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanModel
@testable import RowanSupport
@testable import RowanTables

struct ReviewTests {
    @Test func eachChangeShowsTheOldBesideTheNew() throws {
        let source = try TableSource.untitled()
        var history = EditHistory()
        var table: EditedTable { source.table(with: history.current) }
        let cell = Scope(records: RangeSet(0..<1), columns: [1])
        for step in [SetCells(to: Field("new")), InsertRow(at: 0), RenameColumn(0, to: "id")]
            as [any Step]
        {
            history.perform(try ScopedStep(step, in: cell).propose(in: table).proposal.command)
        }
        let changes = PendingChanges(of: table, since: history.saved)
        let lines = changes.map { ChangeWording($0, in: changes) { _, _ in Field("old") } }
        #expect(
            lines.map { [$0.place, $0.old, $0.new] }.prefix(2) == [
                ["Column 1 renamed", "Column 1", "id"], ["Row 2, Column 2", "old", "new"],
            ])
        #expect(lines.last?.place == "Row 1 added")
    }

    @MainActor @Test func aListThatFailsDoesNotPassForAnEmptyOne() async throws {
        let desk = try Desk()
        let (tab, _) = try await desk.open(text: "k,v\na,1\n")
        let review = ReviewModel(session: tab.current)
        review.show(.failure(DataError.refused("There is no room")))
        #expect(review.emptyMessage == "The changes could not be listed. There is no room")
    }
}
