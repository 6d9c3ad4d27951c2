import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanPlans
@testable import RowanSteps
@testable import RowanSupport
@testable import RowanTables

struct ManyEditsTests {
    @Test(arguments: 0..<4) func valuesInPagesEqualAPlainList(seed: Int) {
        var random = SeededRandom(seed: seed)
        var values = ValueRuns()
        var model = [Field?](repeating: nil, count: 13_000)
        for _ in 0..<20 {
            let ends = Set(
                (0..<6).map { _ in random.pick([random.number(0...13_000), 4095, 4096, 4097, 8192])
                }
            ).sorted()
            let runs = zip(ends, ends.dropFirst()).filter { _ in !random.oneIn(3) }.map {
                ValueRun(
                    $0..<$1, random.pick([nil, .null, Field(""), Field("a"), Field("long text")]))
            }
            let before = values
            let old = model
            let undo = values.assign(ValueRuns(runs))
            for run in runs {
                model.replaceSubrange(
                    run.numbers, with: repeatElement(run.field, count: run.numbers.count))
            }
            #expect(model.indices.allSatisfy { values[RecordID(row: $0)] == model[$0] })
            #expect(
                Array(values.changes(since: before).numbers.ranges.joined())
                    == model.indices.filter { model[$0] != old[$0] })
            var undone = values
            undone.assign(undo)
            #expect(undone == before)
        }
    }

    @Test func aScriptFindsRowsWhereEarlierEditsLeftThem() throws {
        var random = SeededRandom(seed: 5)
        let file = try EditedFile(numberedTable(rows: 2000))
        var model = try file.table.cells()
        var edits: [RowEdit] = []
        for step in 0..<1500 {
            let row = random.number(0...model.count - 1)
            let other = random.number(0...model.count - 1)
            switch random.number(0...3) {
            case 0:
                edits.append(.set(row: row + 1, column: 1, text: "v\(step)"))
                model[row][1] = "v\(step)"
            case 1:
                edits.append(.insert(row: row + 2))
                model.insert(["", ""], at: row + 1)
            case 2:
                edits.append(.delete(row: row + 1))
                model.remove(at: row)
            default:
                edits.append(.move(row: row + 1, to: other + 1))
                model.insert(model.remove(at: row), at: other)
            }
        }
        try file.apply(EditRows(edits))
        #expect(try file.table.cells() == model)
    }

    @Test func replacingTooManyCellsIsRefusedByCounting() throws {
        let table = try EditedFile(numberedTable(rows: 100)).table
        let step = ReplaceText(Search(TextPattern("NAME")), with: "n")
        func replace(limit: Int) throws {
            try step.requireAtMost(limit, among: table.allRecords, progress: WorkProgress())
        }
        try replace(limit: 100)
        #expect(try table.command(step).cellCount == 100)
        #expect(failure { try replace(limit: 99) } == "Rowan replaces at most 99 cells in one step")
    }

    @Test func aLongStretchIsCopiedWholeAroundAnEdit() throws {
        let text = numberedTable(rows: 200_000)
        let file = try EditedFile(text)
        try file.set(99_999, 1, "new")
        try file.save()
        let expected =
            numberedTable(rows: 99_999) + "100000,new\n"
            + (100_001...200_000).map { "\($0),name \($0)\n" }.joined()
        let isExpected = file.text == expected
        #expect(isExpected)
    }
}
