import Documents
import Foundation
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanPlans
import RowanSteps
import RowanTables
import TestSupport
import Testing

struct StepTests {
    private static let text = "id,name\n1, ann lee \n2,\n"

    private func coder(for table: any Table) -> StepCoder {
        StepCoder(for: table, kinds: StepCoder.builtIn + [RepeatText.self])
    }

    @Test func aNewStepIsPreviewedAppliedUndoneAndEncoded() throws {
        let file = try EditedFile("k,word\na,ab\nb,\nc,x\n")
        let step = ScopedStep(
            RepeatText(column: 1, times: 2),
            in: Scope(Query(filter: Filter(0, .compares(.notEqual, "c")))))
        let (proposal, _) = try step.propose(in: file.table)
        #expect(proposal.summary == "1 cell will change")
        #expect(proposal.examples.map(\.record) == [RecordID(row: 0)])
        #expect(try file.column(1) == ["ab", "", "x"])

        file.history.perform(proposal.command, madeBy: step)
        #expect(try file.column(1) == ["abab", "", "x"])
        let json = try coder(for: file.table).encode(#require(file.history.notes.first?.step))
        #expect(json.step == "repeat")
        #expect(json.with == .object(["column": .text("word"), "times": .number(2)]))

        file.history.undo()
        #expect(try file.column(1) == ["ab", "", "x"])
        #expect(file.history.notes.isEmpty)

        let other = try EditedFile("word,extra,k\ny,1,c\nz,2,d\n").table
        let replayed = try coder(for: other).decode(json).propose(in: other).proposal
        #expect(try other.after(replayed).cells().map { $0[0] } == ["y", "zz"])
    }

    @Test func aMissingColumnIsRefusedByName() throws {
        let json = try coder(for: EditedFile(Self.text).table).encode(
            ScopedStep(TrimSpaces(in: [1])))
        let other = try EditedFile("id,title\n1,a\n").table
        #expect(failure { _ = try coder(for: other).decode(json) } == #"There is no column "name""#)
    }

    @Test func noTwoStepsHaveOneName() {
        #expect(Set(StepCoder.builtIn.map { $0.name }).count == StepCoder.builtIn.count)
    }
}
