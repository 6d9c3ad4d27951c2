import Foundation
import TestSupport
import Testing

/// Every command takes hours and minutes for the same lengths of time.
struct DurationTests {
    private static let times = "who,spent\nAnn,07:30\nAnn,08:45\nBob,01:10\nBob,02:00\n"
    private static let spans = "who,spent\nAnn,255:10:10\nAnn,-1:30:00\nBob,9:00:00\nBob,30:00:00\n"

    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    private func lines(_ arguments: String...) throws -> [String] {
        let run = try rowan(arguments)
        try #require(run.status == 0, "\(run.errors)")
        return run.output.split(whereSeparator: \.isNewline).dropFirst().map(String.init)
    }

    private func python(_ program: String, _ file: String) throws -> String {
        let run = try Program([
            "/usr/bin/python3", "-c", "import datetime, openpyxl, sys\n" + program, file,
        ])
        try #require(run.status == 0, "\(run.errors)")
        return run.output
    }

    private func storedCells(of book: String) throws -> String {
        try python(
            """
            for cell in openpyxl.load_workbook(sys.argv[1]).active['B'][1:]:
                print(cell.value.total_seconds(), cell.number_format)
            """, book)
    }

    @Test(arguments: [
        (times, "sum", "19:25"), (times, "mean", "04:51:15"), (times, "median", "04:45"),
        (times, "max", "08:45"),
        (spans, "sum", "292:40:10"), (spans, "mean", "73:10:02.5"), (spans, "median", "19:30:00"),
        (spans, "min", "-1:30:00"), (spans, "max", "255:10:10"),
        ("who,spent\na,-1:30\nb,0:20\n", "sum", "-01:10"),
        ("who,spent\na,\"1 day, 2:00:00\"\nb,-1 days +23:00:00\n", "sum", "25:00:00"),
        (times + "Total,19:25\n", "sum", "19:25"),
        (times + "Eve,20:00\nTotal,39:25\n", "sum", "39:25"),
    ])
    func aPivotTotalsThem(text: String, function: String, figure: String) throws {
        #expect(try lines("pivot", folder.write(text), "--total", function + ":spent") == [figure])
    }

    @Test(arguments: [
        (times, "sum(spent) from t", "19:25"), (spans, "sum(spent) from t", "292:40:10"),
        (spans, "avg(spent) from t", "73:10:02.5"), (spans, "median(spent) from t", "19:30:00"),
        (times, "sum(spent) filter (who = 'Ann') from t", "16:15"),
        (times, "max(s) from (select sum(spent) over () s from t)", "19:25"),
        (times, "who from t group by who having sum(spent) > '10:00'", "Ann"),
        (times, "sum(spent * 2) from t", "38:50"),
        (times, "max(spent) - min(spent) from t", "07:35"),
        (spans, "count(*) from t where spent > '24:00'", "2"),
        (spans + "Eve,ill\n", "sum(spent), count(spent) from t", "292:40:10,5"),
    ])
    func sqlAgrees(text: String, query: String, row: String) throws {
        #expect(try lines("sql", "select " + query, folder.write(text, to: "t.csv")) == [row])
    }

    @Test func timesOfDayDoNotAddUp() throws {
        let file = try folder.write("who,at\na,9:00 AM\nb,1:30 PM\n", to: "t.csv")
        #expect(try rowan("pivot", file, "--total", "sum:at").errors.contains("times of day"))
        #expect(try rowan("sql", "select sum(t.at) from t", file).errors.contains("times of day"))
    }

    @Test func minutesThatMayBeHoursAreNamed() throws {
        let file = try folder.write("who,spent\na,45:30\nb,1:02:10\n")
        #expect(
            try rowan("pivot", file, "--total", "sum:spent").errors.contains(
                "45:30 is read as hours"))
    }

    @Test func theySortAndFilterByValue() throws {
        #expect(
            try lines(
                "export", folder.write(Self.spans), "--sort", "spent", "--where", "spent<100:00")
                == ["Ann,-1:30:00", "Bob,9:00:00", "Bob,30:00:00"])
    }

    @Test func otherFormatsKeepTheirValues() throws {
        let file = try folder.write(Self.spans, to: "t.csv")
        for copy in ["xlsx", "parquet", "json"].map({ folder.path + "/copy." + $0 }) {
            #expect(try rowan("export", file, "-o", copy).status == 0)
            #expect(try lines("pivot", copy, "--total", "sum:spent") == ["292:40:10"])
            #expect(try rowan("diff", file, copy).status == 0)
        }
        #expect(
            try storedCells(of: folder.path + "/copy.xlsx")
                == ["918610.0", "-5400.0", "32400.0", "108000.0"].map { $0 + " [h]:mm:ss\n" }
                .joined())
    }

    @Test func anEditedSheetStoresThemInTheColumnsStyle() throws {
        let book = folder.path + "/book.xlsx"
        _ = try python(
            """
            book = openpyxl.Workbook()
            for row in [['who', 'spent'], ['a', datetime.timedelta(hours=2)], ['b', None], ['c', None]]:
                book.active.append(row)
            book.save(sys.argv[1])
            """, book)
        #expect(
            try rowan("edit", book, "--set", "2:spent=7:30", "--set", "3:spent=30:00").status == 0)
        #expect(
            try storedCells(of: book)
                == ["7200.0", "27000.0", "108000.0"].map { $0 + " [hh]:mm:ss\n" }.joined())
    }
}
