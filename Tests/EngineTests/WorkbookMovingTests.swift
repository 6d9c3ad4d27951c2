import Foundation
import RowanExecution
import RowanFiles
import RowanSteps
import TestSupport
import Testing

@testable import RowanEdits
@testable import RowanSupport
@testable import RowanTables
@testable import WorkbookFormat

/// Rows and columns of a workbook are added, deleted and moved, and all that refers to them follows.
@Suite(.serialized)
struct WorkbookMovingTests {
    private typealias Order = (item: String, quantity: Int, price: Double)

    /// Prints a line of figures for each workbook: each order's total and share, the sums, and the summary.
    private static let readingFigures = """
        for path in sys.argv[1:]:
            book = openpyxl.load_workbook(path, data_only=True)
            names, *rows = list(book["Orders"].values)[2:]
            rows = [dict(zip(names, row)) for row in rows if any(row)]
            figures = [row[name] for row in rows[:-1] for name in ("total", "share")] + [rows[-1]["qty"], rows[-1]["total"]]
            print(" ".join("%.6f" % figure for figure in figures + [row[1] for row in list(book["Summary"].values)[2:]]))
        """

    private func figures(of orders: [Order]) -> String {
        let totals = orders.map { Double($0.quantity) * $0.price }
        let sum = totals.reduce(0, +)
        let large = zip(orders, totals).reduce(0) { $0 + ($1.0.quantity > 2 ? $1.1 : 0) }
        let summary = [sum * 2, orders.map(\.price).max() ?? 0, large, Double(orders.count)]
        return
            (totals.flatMap { [$0, $0 / sum] } + [
                Double(orders.reduce(0) { $0 + $1.quantity }), sum,
            ] + summary)
            .map { String(format: "%.6f", $0) }.joined(separator: " ")
    }

    private func edit(_ file: EditedFile, and orders: inout [Order], _ random: inout SeededRandom)
        throws
    {
        let row = random.number(0...orders.count - 1)
        func set(_ row: Int, _ name: String, _ text: String) throws {
            try file.set(row, try file.table.columns.index(of: name), text)
        }
        switch random.number(0...6) {
        case 0, 1:
            let place = random.number(0...orders.count)
            orders.insert(
                ("new", random.number(1...9), Double(random.number(1...99)) / 4), at: place)
            try file.perform { try $0.insertingRow(at: place) }
            try set(place, "item", "new")
            try set(place, "qty", "\(orders[place].quantity)")
            try set(place, "price", "\(orders[place].price)")
        case 2 where orders.count > 2:
            orders.remove(at: row)
            try file.perform { try $0.deleting(file.records(row..<row + 1)) }
        case 3:
            orders.insert(orders[row], at: row)
            try file.perform { try $0.duplicating(file.records(row..<row + 1)) }
        case 4:
            let place = random.number(0...orders.count - 1)
            orders.insert(orders.remove(at: row), at: place)
            try file.perform { try $0.moving(file.records(row..<row + 1), to: place) }
        case 5:
            let place = random.number(1...file.table.columns.count)
            try file.perform { try $0.addingColumn(named: "note \($0.columns.count)", at: place) }
        default:
            orders[row].price = Double(random.number(1...99)) / 4
            try set(row, "price", "\(orders[row].price)")
        }
    }

    @Test func afterRandomEditsOurResultsEqualLibreOfficesAndAModels() throws {
        let folder = try TemporaryFolder()
        var (paths, expected): ([String], [String]) = ([], [])
        for seed in 1...6 {
            var random = SeededRandom(seed: seed)
            var orders = OrderBook.orders
            let file = try EditedFile(
                in: folder, path: folder.write(OrderBook.bytes, to: "\(seed).xlsx"))
            for _ in 0..<2 * seed { try edit(file, and: &orders, &random) }
            #expect(try file.save().warnings.map(\.message) == [])
            paths.append(file.path)
            expected.append(figures(of: orders))
        }
        func read(_ paths: [String]) throws -> [String] {
            try OrderBook.python(Self.readingFigures, paths).split(separator: "\n").map(String.init)
        }
        #expect(try read(paths) == expected)
        // openpyxl drops the results, so that LibreOffice has to work out every one.
        _ = try OrderBook.python(
            "for path in sys.argv[1:]: openpyxl.load_workbook(path).save(path)", paths)
        let output = try OrderBook.resave(paths, in: folder)
        #expect(try read(paths.map { $0.replacing(folder.path, with: output) }) == expected)
    }

    @Test func allThatRefersToCellsFollowsThem() throws {
        let file = try EditedFile(bytes: OrderBook.bytes, named: "book.xlsx")
        try file.perform { try $0.deleting(file.records(0..<1)) }
        for _ in 0..<3 { try file.perform { try $0.insertingRow(at: 99) } }
        try file.perform { try $0.addingColumn(named: "note", at: 1) }
        try file.save { $0.recalculates = false }
        let found = try OrderBook.python(
            """
            book = openpyxl.load_workbook(sys.argv[1])
            sheet = book["Orders"]
            print(sheet["E11"].value, sheet["F11"].value, sheet["F11"].number_format, sheet["E12"].value, book["Summary"]["B3"].value)
            print(sheet.merged_cells, book.defined_names["Prices"].value, str(sheet.print_area).split("!")[-1].strip("[']"))
            print(sheet["A6"].comment.text, sheet["A7"].hyperlink.target, sheet.data_validations.dataValidation[0].sqref)
            print(*[f"{each.sqref} {each.rules[0].formula[0]}" for each in sheet.conditional_formatting])
            print(sheet._charts[0].series[0].val.numRef.f, sheet._charts[0].anchor._from.row + 1)
            """, [file.path])
        #expect(
            found == """
                =C11*D11 =E11/$E$12 0% =SUM(E4:E11) =Orders!E12*B2
                A1:F1 Orders!$D$4:$D$11 $A$1:$F$12
                Late https://example.org/yew C4:C11
                E4:E11 $C4>2
                Orders!$E$4:$E$11 15

                """)
        for name in ["xl/styles.xml", "docProps/app.xml"] {
            #expect(
                try TestWorkbook.part(name, in: file.bytes)
                    == TestWorkbook.part(name, in: OrderBook.bytes))
        }
    }

    @Test func aResultThatLibreOfficeDoesNotReproduceIsNotTakenFromIt() throws {
        let editor = try ArchiveEditor(MemorySource(bytes: OrderBook.bytes))
        try editor.edit("xl/worksheets/sheet2.xml") { sheet in
            for value in sheet.all("v") where value.text == "20" { sheet.setText("21", of: value) }
        }
        let altered = try OpenFile.temporary()
        try editor.write(to: altered)
        let file = try EditedFile(
            bytes: altered.contents().bytes(in: 0..<Int.max), named: "book.xlsx")
        try file.set(0, 2, "100")
        #expect(try file.save().warnings.map(\.message).joined().contains("1 formula may depend"))
        let summary = try TableSource.opening(path: file.path) { $0.table = "Summary" }.table()
        #expect(summary.suffix(4).map { $0[1] } == ["731", Field.awaiting.text, "329.5", "6"])
    }

    /// A workbook with nothing but one sheet, which LibreOffice has calculated.
    private func plainBook(_ rows: String) throws -> [UInt8] {
        let folder = try TemporaryFolder()
        let path = folder.path + "/book.xlsx"
        _ = try OrderBook.python(
            "book = openpyxl.Workbook()\nfor row in \(rows): book.active.append(row)\nbook.save(sys.argv[1])",
            [path])
        return Array(
            try Data(contentsOf: URL(filePath: OrderBook.resave([path], in: folder) + "/book.xlsx"))
        )
    }

    @Test func aRunningTotalStartsInWhicheverRowIsFirst() throws {
        let bytes = try plainBook(
            "[['paid', 'balance'], [10, '=A2']] + [[10 * n, f'=B{n}+A{n + 1}'] for n in range(2, 6)]"
        )
        let edits: KeyValuePairs<String, (EditedFile) throws -> Void> = [
            "20 50 60 100 150": { file in
                try file.perform { try $0.moving(file.records(0..<1), to: 2) }
            },
            "20 50 90 140": { file in try file.perform { try $0.deleting(file.records(0..<1)) } },
            "0 10 20 40 70 110 160": { file in
                try file.perform { try $0.duplicating(file.records(0..<1)) }
                try file.perform { try $0.insertingRow(at: 0) }
            },
        ]
        for (balances, edit) in edits {
            let file = try EditedFile(bytes: bytes, named: "book.xlsx")
            try edit(file)
            #expect(try file.save().warnings.map(\.message) == [])
            #expect(
                try TableSource.opening(path: file.path).table().suffix(
                    balances.split(separator: " ").count
                ).map { $0[1] }.joined(separator: " ") == balances)
        }
    }

    @Test func aFunctionThatLibreOfficeLacksGetsNoResultEvenIfItsErrorIsHidden() throws {
        let file = try EditedFile(
            bytes: plainBook(
                "[['a', 'b', 'c'], [1, '=IFERROR(NOSUCH(A2),-1)', '=A2*2'], [2, 5, 6]]"),
            named: "book.xlsx")
        try file.set(0, 0, "7")
        try file.save()
        #expect(
            try TableSource.opening(path: file.path).table().suffix(2).first == [
                "7", Field.awaiting.text, "14",
            ])
    }

    @Test func arraysOfOneCellRangesThatNameTheirSheetTwiceAndBreaksFollow() throws {
        let rows = (2...4).map {
            #"<row r="\#($0)"><c r="A\#($0)"><v>1</v></c><c r="B\#($0)"><f t="array" ref="B\#($0)">A\#($0)*2</f><v>2</v></c></row>"#
        }
        let workbook = TestWorkbook(
            sheets: [
                TestWorkbook.rows([["a", "b"]]) + rows.joined(),
                TestWorkbook.rows([["=SUM(S1!A2:S1!A4)→3"]]),
            ],
            after:
                #"<rowBreaks count="2" manualBreakCount="2"><brk id="2" man="1"/><brk id="3" man="1"/></rowBreaks>"#
        )
        let file = try EditedFile(bytes: workbook.bytes(), named: "book.xlsx")
        try file.perform { try $0.deleting(file.records(1..<2)) }
        for _ in 0..<2 { try file.perform { try $0.insertingRow(at: 9) } }
        try file.save { $0.recalculates = false }
        let sheet = try #require(try TestWorkbook.part("xl/s1.xml", in: file.bytes))
        #expect(sheet.contains(#"<f t="array" ref="B5">A5*2</f>"#))
        #expect(
            sheet.contains(
                #"<rowBreaks count="1" manualBreakCount="1"><brk id="2" man="1"/></rowBreaks>"#))
        #expect(
            try TestWorkbook.part("xl/s2.xml", in: file.bytes)?.contains("SUM(S1!A2:A5)") == true)
    }

    @Test func whatWouldQuietlyChangeAResultIsRefused() throws {
        let rows = [
            ["a", "b", "c"], ["1", "2", "5"], ["2", "3", "=C2+B3→8"], ["3", "4", "=C3+B4→12"],
        ]
        let workbook = TestWorkbook(sheets: [
            TestWorkbook.rows(rows), TestWorkbook.rows([["=VLOOKUP(1,S1!A:C,3,0)→5"]]),
        ])
        let file = try EditedFile(bytes: workbook.bytes(), named: "book.xlsx")
        try file.perform { try $0.addingColumn(named: "new", at: 1) }
        #expect(failure { try file.save() }.contains("counts columns"))
        file.undoAll()
        try file.perform { try $0.moving(file.records(2..<3), to: 0) }
        #expect(failure { try file.save() }.contains("below cell C2"))
    }

    @Test func libreOfficeIsStoppedWithItsChildrenAtTheLimitOrOnCancelling() throws {
        let folder = try TemporaryFolder()
        let program = try folder.write(
            "#!/bin/sh\nsleep 100 &\necho $! >\(folder.path)/child\nwait\n", to: "soffice")
        chmod(program, 0o700)
        var office = try #require(LibreOffice(searching: folder.path))
        let books = [try ArchiveEditor(MemorySource(bytes: TestWorkbook(sheets: [""]).bytes()))]
        let progress = WorkProgress()
        office.timeLimit = .seconds(2)
        #expect(
            failure { _ = try office.calculate(books, progress: progress) }.contains(
                "more than 2 seconds"))
        let child = try String(contentsOfFile: folder.path + "/child", encoding: .utf8).trimmed
        #expect(
            (try? String(contentsOfFile: "/proc/\(child)/stat", encoding: .utf8))?.contains(") S ")
                != true)
        office.timeLimit = .seconds(100)
        DispatchQueue.global().asyncAfter(deadline: .now() + 0.2) { progress.cancel() }
        #expect(throws: DataError.cancelled) { try office.calculate(books, progress: progress) }
        #expect(LibreOffice(searching: folder.path + "/none") == nil)
    }
}
