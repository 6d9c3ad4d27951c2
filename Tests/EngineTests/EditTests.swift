import RowanExecution
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExport
@testable import RowanFormatKit
@testable import RowanTables

struct EditTests {
    @Test func settingWhatIsThereIsNoEdit() throws {
        let file = try EditedFile(numberedTable(rows: 3))
        try file.set(0, 1, "name 1")
        #expect(file.history.undoTitle == nil)
        try file.set(0, 1, "other")
        try file.set(0, 1, "name 1")
        #expect(!file.history.hasUnsavedChanges)
        #expect(file.history.undoTitle == "Edited a cell")
    }

    @Test func undoReturnsToThePlaceAndCrossesSaves() throws {
        let file = try EditedFile(numberedTable(rows: 3))
        let place = EditPlace(records: RangeSet(1..<3), column: 1)
        file.history.perform(try file.table.deleting(place.records), at: place)
        try file.save()
        #expect(!file.history.hasUnsavedChanges)
        #expect(file.history.undo() == place)
        #expect(file.history.hasUnsavedChanges)
    }

    @Test func editsToMillionsOfRowsAreAFewRuns() throws {
        let status = SourceStatus(rowCount: 10_000_000, columns: [Column(name: "a")])
        let source = try TableSource.opening(numberedTable(rows: 3))
        var history = EditHistory()
        var table: EditedTable { source.table(with: history.current, status: status) }
        history.perform(try table.setting(Field("x"), column: 0, of: RangeSet(0..<9_000_000)))
        history.perform(try table.deleting(RangeSet(1..<5_000_001)))
        history.perform(try table.duplicating(RangeSet(6_000_000..<8_000_000)))
        #expect(table.rowCount == 7_000_000)
        #expect(history.current.rows.runs.count == 4)
        #expect(history.current.values(in: 0).byteCount < 30_000)
    }

    @Test func aPastedBlockGrowsTheTable() throws {
        let file = try EditedFile("a,b\n1,2\n3,4\n")
        let block = ClipboardText.cells(in: "\"x\ny\"\t12\" nail\r\n00420\t\r\n")
        try file.perform { try $0.pasting(block, over: [RecordID(row: 1)], columns: [1]) }
        #expect(
            try file.table.cells() == [
                ["1", "2", ""], ["3", "x\ny", "12\" nail"], ["", "00420", ""],
            ])
    }

    @Test(arguments: 0..<7)
    func anyPendingChangeCanBeRevertedAlone(index: Int) throws {
        let file = try EditedFile("a,b,c\n" + (1...6).map { "\($0),x,y\n" }.joined())
        try file.set(0, 1, "new")
        try file.perform { try $0.deleting(file.records(1..<2)) }
        try file.perform { try $0.moving(file.records(4..<5), to: 0) }
        try file.perform { try $0.insertingRow(at: 3) }
        try file.perform { try $0.renaming(column: 0, to: "id") }
        try file.perform { try $0.deleting(column: 2) }
        try file.perform { try $0.addingColumn(named: "d", at: 0) }
        let changes = PendingChanges(of: file.table, since: file.history.saved)
        try #require(changes.count == 7)
        file.history.perform(try changes.reverting(changes[index]))
        #expect(
            Array(PendingChanges(of: file.table, since: file.history.saved))
                == changes.filter { $0 != changes[index] })
    }

    @Test(arguments: [
        (["yes", "no"], "true", "yes"), (["Y", "N"], "false", "N"),
        (["TRUE", "TRUE"], "no", "FALSE"),
        (["1,50", "2,25"], "3.5", "3,5"), (["1.50", "2.25"], "3.5", "3.5"),
        (["27.03.2024", "01.04.2024"], "2025-02-03", "03.02.2025"),
        (["3/27/24", "4/1/24"], "2025-02-03", "2/3/25"),
        (["Wed, 27 Mar 2024", "Mon, 1 Apr 2024"], "2025-02-02", "Sun, 2 Feb 2025"),
        (["27.03.2024", "01.04.2024"], "soon", "soon"), (["00420", "00421"], "1.5", "1.5"),
    ])
    func typedValuesTakeTheColumnsSpelling(cells: [String], typed: String, written: String) throws {
        let source = try TableSource.opening("id|v\n" + cells.map { "1|\($0)\n" }.joined()) {
            $0.delimiter = UInt8(ascii: "|")
            $0.hasHeader = true
        }
        #expect(source.status.columns[1].text(forTyped: typed, replacing: cells[0]) == written)
    }

    @Test func aPickedDayKeepsTheTime() throws {
        let column = try TableSource.opening("id,at\n1,27/03/2024 18:30\n").status.columns[1]
        #expect(
            column.text(forYear: 2025, month: 1, day: 2, replacing: "27/03/2024 18:30")
                == "02/01/2025 18:30")
    }
}
