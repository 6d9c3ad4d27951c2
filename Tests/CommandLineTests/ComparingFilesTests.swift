import Foundation
import TestSupport
import Testing

/// `diff` and `merge` across formats, and on files that hold more than one table.
struct ComparingFilesTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    /// Each sheet is a Python list of rows. Formulas get no results.
    private func workbook(_ name: String, _ sheets: String...) throws -> String {
        let path = folder.path + "/\(name).xlsx"
        let program = """
            import datetime, openpyxl, sys
            book = openpyxl.Workbook(write_only=True)
            for rows in [\(sheets.joined(separator: ", "))]:
                sheet = book.create_sheet()
                for row in rows: sheet.append(row)
            book.save(sys.argv[1])
            """
        let run = try Program(["/usr/bin/python3", "-c", program, path])
        try #require(run.status == 0, "\(run.errors)")
        return path
    }

    @Test(arguments: [
        ("1.50,31/12/2024,TRUE,7", 0), ("1.51,31/12/2024,TRUE,7", 1), ("1.50,30/12/2024,TRUE,7", 1),
        ("1.50,31/12/2024,FALSE,7", 1), ("1.50,31/12/2024,TRUE,007", 1),
    ])
    func twoFormatsAreComparedByValue(cells: String, status: Int32) throws {
        let book = try workbook(
            "a",
            "[['id', 'price', 'day', 'paid', 'code'], [1, 1.5, datetime.date(2024, 12, 31), True, 7]]"
        )
        let text = try folder.write("id,price,day,paid,code\n1,\(cells)\n", to: "a.csv")
        #expect(try rowan("diff", text, book).status == status)
    }

    @Test func oneFormatIsComparedByText() throws {
        let files = try ["1.50", "1.5"].map {
            try folder.write("id,price\n1,\($0)\n", to: $0 + ".csv")
        }
        #expect(try rowan(["diff"] + files).status == 1)
    }

    @Test func aFormulaWithNoResultIsNoValueAndNoKey() throws {
        let book = try workbook("a", "[['id', 'name'], [2, 'bob'], ['=1', 'ann']]")
        let text = try folder.write("id,name\n2,bob\n1,ann\n", to: "a.csv")
        let run = try rowan("diff", text, book)
        #expect(run.output.hasPrefix("Key: name"))
        #expect(run.status == 1)
        #expect(try rowan("diff", book, book, "--key", "id").errors.contains("no result"))
        let base = try folder.write("id,name\n2,bob\n", to: "base.csv")
        #expect(try rowan("merge", base, base, book).errors.contains("no result to copy"))
    }

    @Test func theirNewFormulaIsRefusedThoughNoResultShowsIt() throws {
        let books = try [2, 3].map {
            try workbook("\($0)", "[['id', 'n', 'twice'], [1, 5, '=B2*\($0)'], [2, 6, '=B3*2']]")
        }
        let run = try rowan("merge", books[0], books[0], books[1], "-o", folder.path + "/out.xlsx")
        #expect(run.errors.contains("=B2*3"))
        #expect(run.status == 2)
    }

    @Test func aSheetTakesTheirOrderAndTheirNewRowAsItIs() throws {
        let base = try workbook("base", "[['id', 'v', 'w'], ['a', 1, '=B2*2'], ['b', 2, '=B3*2']]")
        let theirs = try workbook(
            "theirs", "[['id', 'v', 'w'], ['b', 2, '=B2*2'], ['c', 3], ['a', 1, '=B4*2']]")
        let merged = folder.path + "/out.xlsx"
        #expect(try rowan("merge", base, base, theirs, "--key", "id", "-o", merged).status == 0)
        #expect(
            try OrderBook.python(
                "for row in openpyxl.load_workbook(sys.argv[1]).active.values: print(*row)",
                [merged])
                == "id v w\nb 2 =B2*2\nc 3 None\na 1 =B4*2\n")
    }

    @Test func theKeyAndTheIgnoredColumnsApplyWhereTheyAre() throws {
        let books = try [1, 2].map {
            try workbook(
                "\($0)", "[['id', 'seen'], ['a', \($0)], ['b', 0]]",
                "[['code', 'seen', 'at'], ['x', \($0), \($0)], ['y', 0, 0]]")
        }
        #expect(try rowan(["diff", "--key", "id", "--ignore", "seen,at"] + books).status == 0)
        #expect(
            try rowan(["diff", "--key", "id", "--ignore", "seen"] + books).output.contains(
                "Key: code (guessed)"))
        #expect(try rowan(["diff", "--key", "idd"] + books).status == 2)
        #expect(try rowan(["diff", "--key", "id,code"] + books).status == 2)
        #expect(try rowan(["diff", "--ignore", "seen,att"] + books).status == 2)
    }

    @Test func textOutsideTheTableIsADifference() throws {
        let texts = try ["May", "June"].map {
            try folder.write("Sales in \($0)\n\nid,a,b\n1,2,3\n4,5,6\n", to: $0 + ".csv")
        }
        let run = try rowan(["diff"] + texts)
        #expect(run.output.contains("Outside the table: Sales in May → Sales in June"))
        #expect(run.status == 1)
        let books = try ["May", "June"].map {
            try workbook($0, "[['Sales in \($0)'], [], ['id', 'a', 'b'], [1, 2, 3], [4, 5, 6]]")
        }
        #expect(try rowan(["diff"] + books).status == 1)
        #expect(
            try rowan("merge", books[0], books[0], books[1], "-o", folder.path + "/out.xlsx").status
                == 1)
    }

    @Test(arguments: [
        (#"{ "v" : 1, "a": [{"id":2},{"id":1}], "b": [{"id":4},{"id":3}] }"#, 0),
        (#"{"v":2,"a":[{"id":1},{"id":2}],"b":[{"id":3},{"id":4}]}"#, 1),
    ])
    func aTableIsNotTextOutsideAnother(new: String, status: Int32) throws {
        let old = try folder.write(
            #"{"v":1,"a":[{"id":1},{"id":2}],"b":[{"id":3},{"id":4}]}"#, to: "old.json")
        #expect(try rowan("diff", old, folder.write(new, to: "new.json")).status == status)
    }
}
