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
    private static let text =
        "id,name,day\n1, ann lee ,3/14/2024\n2,,3/15/2024\n3,Bo Chan,3/16/2024\n3,Bo Chan,3/16/2024\n"

    private func coder(for table: any Table) -> StepCoder {
        StepCoder(for: table, formats: .builtIn, kinds: StepCoder.builtIn + [RepeatText.self])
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
        let json = try coder(for: file.table).encode(#require(file.history.steps.first?.step))
        #expect(
            String(decoding: json, as: UTF8.self).hasSuffix(
                #""step":"repeat","with":{"column":"word","times":2}}"#))

        file.history.undo()
        #expect(try file.column(1) == ["ab", "", "x"])
        #expect(file.history.steps.isEmpty)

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

    /// Each step goes by the names and the rows that the ones before it have left.
    @Test func aWholeHistoryIsEncodedAndMadeAgain() throws {
        let file = try EditedFile(Self.text)
        let otherFile = try EditedFile("junk\nid;city\n1;Oslo\n3;Rome\n")
        var options = ReadOptions()
        options.skippedLines = 1
        let other = TableRef(FileLocation(otherFile.path), options: options, formats: .builtIn)
        var sorted = Query()
        sorted.sort = [SortColumn(0, isDescending: true)]
        func rows(_ rows: Range<Int>, _ columns: [ColumnID] = []) -> Scope {
            Scope(records: file.records(rows), columns: columns)
        }
        let makers: [() -> ScopedStep] = [
            { ScopedStep(TrimSpaces(in: [1])) }, { ScopedStep(ChangeCase(in: [1], to: .title)) },
            { ScopedStep(FillBlanks(in: [1])) },
            { ScopedStep(RewriteValues(in: [2])) }, { ScopedStep(RemoveDuplicates(by: [0, 1])) },
            { ScopedStep(MergeValues(in: 1, [Array("Bo Chan".utf8): Array("Bo Chen".utf8)])) },
            { ScopedStep(RenameColumn(1, to: "person")) },
            { ScopedStep(ReplaceText(Search(TextPattern("Lee"), column: 1), with: "Li")) },
            { ScopedStep(SplitColumn(1, at: " ")) },
            { ScopedStep(JoinColumns([0, 1], with: "-")) },
            { ScopedStep(LookUp(0, in: other, by: "id", taking: ["city"])) },
            { ScopedStep(AppendRows(of: [other])) },
            { ScopedStep(ComputeColumn(named: "twice", as: "id * 2")) },
            { ScopedStep(ResetType(file.table.columnIDs[7])) },
            { ScopedStep(SortRows(), in: Scope(sorted)) }, { ScopedStep(InsertRow(at: 1)) },
            { ScopedStep(SetCells(to: Field("x")), in: rows(1..<2, [1])) },
            { ScopedStep(CopyDown(), in: rows(1..<3, [1])) },
            { ScopedStep(ClearCells(), in: rows(0..<1, [1])) },
            { ScopedStep(Paste([["p"], ["q"]]), in: rows(3..<5, [2])) },
            { ScopedStep(DuplicateRows(), in: rows(2..<3)) },
            { ScopedStep(MoveRows(to: 0), in: rows(3..<4)) },
            { ScopedStep(DeleteRows(), in: rows(4..<5)) },
            { ScopedStep(EditRows([.set(row: 1, column: 0, text: "9"), .delete(row: 2)])) },
            { ScopedStep(AddColumn(named: "new", at: 0)) }, { ScopedStep(MoveColumn(0, to: 3)) },
            { ScopedStep(DeleteColumn(2)) },
        ]
        for make in makers {
            let step = make()
            file.history.perform(try step.propose(in: file.table).proposal.command, madeBy: step)
        }
        #expect(file.history.steps.count == makers.count)

        let copy = try EditedFile(Self.text)
        for (step, before) in file.history.steps {
            let json = try coder(for: file.table.withEdits(before)).encode(#require(step))
            try copy.perform { try coder(for: $0).decode(json).propose(in: $0).proposal.command }
        }
        #expect(copy.table.columns.map(\.name) == file.table.columns.map(\.name))
        #expect(try copy.table.cells() == file.table.cells())
    }

    @Test func noTwoStepsHaveOneName() {
        #expect(Set(StepCoder.builtIn.map { $0.name }).count == StepCoder.builtIn.count)
    }
}
