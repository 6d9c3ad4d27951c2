import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanFormatKit
@testable import RowanSteps
@testable import RowanSupport
@testable import RowanTables
@testable import WorkbookFormat

struct WorkbookSavingTests {
    private let awaiting = Field.awaiting.text
    private let table = [
        ["name", "size", "twice"], ["ash", "1", "=B2*2→2"], ["elm", "2", "=B3*2→4"],
    ]

    private func open(_ workbook: TestWorkbook) throws -> EditedFile {
        try EditedFile(bytes: workbook.bytes(), named: "book.xlsx") { $0.hasHeader = true }
    }

    private func part(_ name: String, of file: EditedFile) throws -> String {
        try TestWorkbook.part(name, in: file.bytes) ?? "gone"
    }

    private func changedParts(of file: EditedFile, from workbook: TestWorkbook) throws -> [String] {
        try workbook.parts.filter { try part($0, of: file) != $1 }.keys.sorted()
    }

    private func addRow(_ cells: [String], to file: EditedFile) throws {
        let row = file.table.rowCount
        let numbers = RecordID.blanks(1, generation: file.table.edits.nextGeneration)
        file.history.perform(
            EditCommand(title: "", edits: [.insertRows([.init(position: row, numbers: numbers)])]))
        for (column, text) in cells.enumerated() { try file.set(row, column, text) }
    }

    @Test func onlyTheEditedCellChangesAndUndoRestoresEveryByte() throws {
        let data =
            #"<row><c t="s"><v>0</v></c></row><row><c  t='s' s="2"><v>1</v></c></row><row><c t="s"><v>1</v></c></row>"#
        let workbook = TestWorkbook(sheets: [data], strings: ["<t>name</t>", "<t>ash</t>"])
        let file = try open(workbook)
        let original = file.bytes
        try file.set(0, 0, "=1+<2>")
        try file.save()
        #expect(try changedParts(of: file, from: workbook) == ["xl/s1.xml"])
        let cell = #"<c t="inlineStr" s="2"><is><t xml:space="preserve">=1+&lt;2&gt;</t></is></c>"#
        #expect(
            try part("xl/s1.xml", of: file)
                == workbook.parts["xl/s1.xml"]?.replacing(
                    #"<c  t='s' s="2"><v>1</v></c>"#, with: cell))
        file.undoAll()
        try file.save()
        #expect(file.bytes == original)
    }

    @Test func resultsThatMayDependOnAnEditGoAndOthersStay() throws {
        let others = [["sum", "name", "apart"], ["=SUM(S1!C:C)→6", "=Sizes→1", "=S1!A2→7"]]
        let names =
            #"<definedNames><definedName name="Sizes">S1!$B$2</definedName></definedNames><extLst/>"#
        let workbook = TestWorkbook(
            sheets: [
                TestWorkbook.rows(table), TestWorkbook.rows(others),
                TestWorkbook.rows([["=1+1→2"]]),
            ], ending: names)
        let file = try open(workbook)
        try file.set(0, 1, "5")
        #expect(try file.table.cells() == [["ash", "5", awaiting], ["elm", "2", "4"]])
        #expect(try file.save().warnings.map(\.message).joined().contains("3 formulas"))
        #expect(
            try changedParts(of: file, from: workbook) == [
                "xl/s1.xml", "xl/s2.xml", "xl/workbook.xml",
            ])
        #expect(
            try TableSource.opening(path: file.path) { $0.table = "S2" }.table().last == [
                awaiting, awaiting, "7",
            ])
        #expect(
            try part("xl/workbook.xml", of: file).contains(
                #"</definedNames><calcPr fullCalcOnLoad="1"/><extLst/>"#))
    }

    @Test func replacingASharedFormulaSpellsOutTheOthersAndDropsTheChain() throws {
        let data =
            TestWorkbook.rows([["a", "b"]])
            + #"<row><c><v>1</v></c><c><f t="shared" ref="B2:B3" si="4">A2*2</f><v>2</v></c></row>"#
            + #"<row><c><v>2</v></c><c><f t="shared" si="4"/><v>4</v></c></row>"#
        let file = try open(TestWorkbook(sheets: [data]))
        try file.set(0, 1, "9")
        try file.save()
        #expect(
            try part("xl/s1.xml", of: file).contains(
                "<c><v>9</v></c></row><row><c><v>2</v></c><c><f>A3*2</f><v>4</v></c>"))
        #expect(try part("xl/calcChain.xml", of: file) == "gone")
        for name in ["[Content_Types].xml", "xl/_rels/workbook.xml.rels"] {
            #expect(try !part(name, of: file).contains("calcChain"))
        }
    }

    @Test func aNewRowTakesTheStylesAboveAndGrowsItsTable() throws {
        var workbook = TestWorkbook(sheets: [
            TestWorkbook.rows([["day", "zip"]])
                + #"<row r="2"><c s="1"><v>45352</v></c><c s="2"><v>420</v></c></row><row r="3"/>"#
        ])
        workbook.addTable(
            #"<table displayName="T" ref="A1:B2"><autoFilter ref="A1:B2"/><tableColumn name="day"/><tableColumn name="zip"/></table>"#
        )
        let file = try open(workbook)
        try addRow(["2024-03-02", "00007"], to: file)
        file.history.perform(EditCommand(title: "", edits: [.name(column: 1, "post & code")]))
        try file.save()
        #expect(
            try part("xl/s1.xml", of: file).contains(
                #"<row r="3"><c r="A3" s="1"><v>45353</v></c><c r="B3" s="2"><v>7</v></c></row>"#))
        #expect(
            try part("xl/table.xml", of: file)
                == workbook.parts["xl/table.xml"]?.replacing("B2", with: "B3").replacing(
                    "zip", with: "post &amp; code"))
    }

    @Test func whatWouldDoHarmIsRefusedByName() throws {
        let array =
            #"<row r="4"><c r="A4"><f t="array" ref="A4:B4">B2:C2</f><v>1</v></c><c><v>2</v></c></row>"#
        var workbook = TestWorkbook(
            sheets: [TestWorkbook.rows(table) + array, TestWorkbook.rows([["=SUM(T[size])"]])],
            after: #"<mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#)
        workbook.addTable(
            #"<table displayName="T" ref="A1:C4" totalsRowCount="1"><tableColumn name="name"/><tableColumn name="size"/><tableColumn name="twice"/></table>"#
        )
        let edits: KeyValuePairs<String, (EditedFile) throws -> Void> = [
            "array formula": { try $0.set(2, 1, "5") }, "A3 is merged": { try $0.set(1, 0, "oak") },
            "merged cells A2:A3": {
                $0.history.perform(EditCommand(title: "", edits: [.removeRows(RangeSet(0..<1))]))
            },
            "by its name": {
                $0.history.perform(EditCommand(title: "", edits: [.name(column: 1, "girth")]))
            },
            "name of its own": {
                $0.history.perform(EditCommand(title: "", edits: [.name(column: 0, "Twice")]))
            },
        ]
        for (cause, edit) in edits {
            let file = try open(workbook)
            let original = file.bytes
            try edit(file)
            #expect(failure { try file.table.abilities.check(file.table) }.contains(cause))
            #expect(failure { try file.save() }.contains(cause))
            #expect(file.bytes == original)
        }
    }

    @Test func aNumberBecomesTextOnlyWithConsent() throws {
        let file = try open(TestWorkbook(sheets: [TestWorkbook.rows(table)]))
        try file.set(1, 1, "007")
        #expect(failure { try file.save() }.contains("Cell B3 held a number"))
        try file.save { $0.consents = [.changesValueType] }
        #expect(try TableSource.opening(path: file.path).table().last == ["elm", "007", awaiting])
    }

    @Test func aNumberThatLosesItsUnitIsNamed() throws {
        let file = try open(TestWorkbook(sheets: [TestWorkbook.rows([["price"], ["1"], ["2"]])]))
        try file.set(1, 0, "€5")
        #expect(
            try file.save().warnings.map(\.message) == [
                "Cell A3 is stored as a number, without its unit unless its format shows one"
            ])
    }

    @Test func theCopyOfARowHasItsFormula() throws {
        let data = TestWorkbook.rows([["a", "b"]]) + "<row><c><v>1</v></c><c><f>A2</f></c></row>"
        let file = try open(TestWorkbook(sheets: [data]))
        try file.perform { try $0.duplicating(file.records(0..<1)) }
        try file.save()
        #expect(
            try part("xl/s1.xml", of: file).contains(
                #"<c r="A3"><v>1</v></c><c r="B3"><f>A3</f></c></row>"#))
    }

    @Test func formulasWithEmptyResultsOutlastNewRowsAndColumns() throws {
        let blank = #"<c t="str"><f>IF(A3="","",A3)</f><v></v></c>"#
        let file = try open(
            TestWorkbook(sheets: [
                TestWorkbook.rows([["a"], ["1"]]) + #"<row r="3"><c r="A3"/>\#(blank)</row>"#
            ]))
        #expect(file.table.columns.count == 2)
        try addRow(["5"], to: file)
        try file.save()
        #expect(
            try part("xl/s1.xml", of: file).contains(
                #"<c r="A3"><v>5</v></c><c><f>IF(A3="","",A3)</f></c>"#))
    }

    @Test func aStoredPointIsNeverAThousandsMark() throws {
        let file = try open(
            TestWorkbook(sheets: [
                TestWorkbook.rows([["v"], ["1.125"], ["2"], ["3"], ["8.375"], ["4,5"]])
            ]))
        try file.set(1, 0, "1.235")
        try file.save()
        #expect(try part("xl/s1.xml", of: file).contains("<v>1.235</v>"))
        #expect("1.125".withBytes(CellReader(file.table.columns[0]).plainSpelling) == "1.125")
    }

    @Test(arguments: [("SUMIF(A2:A3,\"a\",B2)", true), ("SUMIF(A2:A2,\"a\",B2:B2)", false)])
    func aShortRangeOfSumIfIsAsLongAsItsFirst(formula: String, isStale: Bool) throws {
        let file = try open(
            TestWorkbook(sheets: [
                TestWorkbook.rows([["k", "v", "sum"], ["a", "1", "=" + formula], ["a", "2"]])
            ]))
        try file.set(1, 1, "9")
        #expect(try (file.table.cells()[0][2] == awaiting) == isStale)
    }

    @Test func whatAwaitsRecalculationIsNotCleanedButCanBeTypedOver() throws {
        let file = try open(TestWorkbook(sheets: [TestWorkbook.rows(table)]))
        try file.set(0, 1, "5")
        #expect(try file.table.command(ChangeCase(in: [2], to: .upper)).isEmpty)
        try file.set(0, 2, "2")
        #expect(
            try file.save().warnings.map(\.message) == [
                "1 formula is replaced by a value, in cell C2"
            ])
    }

    @Test(arguments: 0..<15) func randomEditsReadBackAsTheyWereTyped(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let texts = [
            "", "1", "-2.5", "007", " a ", "<&\">", "_x0041_", "\u{1}\r\n", "2024-03-01",
            "1234567890123456789", "TRUE", "=A1", "é😀",
        ]
        let stored = (0..<6).map { row in
            (0..<4).map { _ in row == 5 ? "z" : random.pick(["", "", "3", "x"]) }
        }
        var workbook = TestWorkbook(sheets: [TestWorkbook.rows([["a", "b", "c", "d"]] + stored)])
        workbook.parts["xl/s1.xml"]?.replace(/<row r="\d"><\/row>/, with: "")
        if random.oneIn(2) {
            workbook.parts["xl/s1.xml"]?.replace(/<(\/?)(\w)/) { "<\($0.1)x:\($0.2)" }
        }
        let file = try open(workbook)
        for _ in 0..<3 {
            for _ in 0..<5 {
                try file.set(random.number(0...4), random.number(0...3), random.pick(texts))
            }
            try addRow([random.pick(texts), "last"], to: file)
            try file.save { $0.consents = [.changesValueType] }
            #expect(
                try Array(
                    TableSource.opening(path: file.path) {
                        $0.hasHeader = true
                        $0.skippedLines = 0
                    }.table().dropFirst()) == file.table.cells())
        }
    }

    /// The naive way follows each formula's own references until nothing changes.
    @Test(arguments: 0..<40) func staleCellsAreThoseThatANaiveSearchFinds(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var formulas = SheetFormulas()
        var inputs = [CellAddress: CellRange]()
        let shapes = (0..<4).map { _ in
            (
                rows: [random.number(-2...2), random.number(-2...2)], column: random.number(0...3),
                isFixed: random.oneIn(3)
            )
        }
        for row in 2..<8 {
            for column in 1..<4 where !random.oneIn(5) {
                let cell = CellAddress(row: row, column: column)
                let shape = shapes[column]
                let ends = [shape.isFixed ? 3 : row + shape.rows[0], row + shape.rows[1]].map {
                    CellAddress(row: $0, column: shape.column)
                }
                let first =
                    shape.isFixed
                    ? CellAddress.letters(ofColumn: shape.column) + "$4" : "\(ends[0])"
                try formulas.add(
                    FormulaParser.parse("SUM(\(first):\(ends[1]))".utf8, at: cell), at: cell)
                inputs[cell] = CellRange(ends[0], ends[1])
            }
        }
        let edit = CellAddress(row: random.number(0...9), column: random.number(0...3))
        var expected: Set = [edit]
        for _ in inputs {
            expected.formUnion(inputs.filter { expected.contains(where: $1.contains) }.keys)
        }
        var edited = SheetCells()
        edited.insert(edit.row..<edit.row + 1, column: edit.column)
        let found =
            FormulaGraph(WorkbookFormulas(sheets: [0: formulas]), sheetNames: ["S"]).cells(
                dependingOn: [0: edited])[0]?.subtracting(edited) ?? SheetCells()
        #expect(Set(inputs.keys.filter(found.contains)) == expected.subtracting([edit]))
    }

    @Test func aLongRunningTotalAndAnIndirectReferenceAreStale() throws {
        let rows =
            [["n", "total", "far"], ["1", "=A2", "=INDIRECT(\"A\"&9)"]]
            + (3...5000).map { ["1", "=B\($0 - 1)+A\($0)"] }
        let file = try open(TestWorkbook(sheets: [TestWorkbook.rows(rows)]))
        try file.set(10, 0, "2")
        let cells = try file.table.cells()
        #expect(
            cells.map { $0[1] == awaiting } == cells.indices.map { $0 >= 10 }
                && cells[0][2] == awaiting)
    }
}
