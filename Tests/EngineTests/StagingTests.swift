import Documents
import ParquetFormat
import RowanExecution
import RowanExport
import RowanFiles
import RowanPlans
import RowanSQL
import RowanSteps
import RowanSupport
import RowanTables
import TestSupport
import Testing

/// Tables that are written as Parquet by Rowan itself, and read by DuckDB.
struct StagingTests {
    private func exported(_ table: any Table, as query: Query = Query()) throws -> (
        file: EditedFile, findings: [Finding]
    ) {
        let bytes = Locked<[UInt8]>([])
        let export = Export(
            try Planner(table).answer(Plan(query)), style: ExportStyle(writer: .parquet))
        let findings = try export.run { more in bytes.withLock { $0 += more } }
        return (try EditedFile(bytes: bytes.value, named: "t.parquet"), findings)
    }

    private func answer(_ query: String, over file: EditedFile) throws -> [[String]] {
        try SQLQuery(query, over: [file.source.sqlTable(named: "t")]).run(
            in: DuckDB(), progress: WorkProgress()
        ).table.lines()
    }

    @Test(arguments: [1, 7, 8, 9, 300, 70_000]) func everyTypeComesBackWithItsGaps(count: Int)
        throws
    {
        var random = SeededRandom(seed: count)
        let rows = (0..<count).map { row in
            [
                "\(row * 7919 - 40_000)", "\(random.number(-9...9)).\(random.number(10...99))",
                random.pick(["true", "false"]), "19\(random.number(10...99))-02-28",
                "2024-03-0\(random.number(1...9)) 23:59:\(random.number(10...59))",
                "0\(random.number(0...9)):30:00",
                random.pick(["oak", "Zürich", String(repeating: "x", count: 200)]), "w\(row)",
            ].enumerated().map { $0 > 0 && row > 0 && random.oneIn(5) ? "" : $1 }
        }
        let text =
            (["n,amount,flag,day,time,clock,tree,word"] + rows.map { $0.joined(separator: ",") })
            .joined(separator: "\n")
        let copy = try exported(EditedFile(text + "\n").table).file
        #expect(
            copy.table.columns.map(\.storedType) == [
                "BIGINT", "DECIMAL(18,2)", "BOOLEAN", "DATE", "TIMESTAMP", "TIME", "VARCHAR",
                "VARCHAR",
            ])
        #expect(try Array(copy.table.lines().dropFirst()) == rows)
        // The statistics must not hide a row from a filter.
        #expect(try answer("SELECT count(*) FROM t WHERE n <= -40000", over: copy)[1] == ["1"])
    }

    @Test func aColumnWithNoGapsMayStillHaveThemAndOneThatIsRepeatedIsRenamed() throws {
        let source = try exported(EditedFile("a,b\n1,x\n2,y\n").table).file.table
        var query = Query()
        query.columns = [0, 0, 1].map { source.columnIDs[$0] }
        let copy = try exported(source, as: query).file
        #expect(copy.table.columns.map(\.name) == ["a", "a 2", "b"])
        let schema = try DuckDB().texts(
            "SELECT DISTINCT repetition_type FROM parquet_schema('\(copy.path)') WHERE type IS NOT NULL"
        )
        #expect(schema == [["OPTIONAL"]])
    }

    @Test(arguments: [
        ("1.125", "DECIMAL(18,3)", "2.500"), ("n/a", "VARCHAR", "2.5"),
        ("1234567890123456789.5", "DECIMAL(22,1)", "2.5"),
    ])
    func aCellThatNoSampleHasSeenChangesTheType(odd: String, type: String, first: String) throws {
        let cells = (0..<9000).map { $0 == 7400 ? odd : "2.5" }
        let file = try EditedFile("id,v\n" + cells.enumerated().map { "\($0),\($1)\n" }.joined())
        let copy = try exported(file.table).file
        #expect(copy.table.columns[1].storedType == type)
        #expect(try copy.column(1) == cells.map { $0 == odd ? odd : first })
        #expect(try answer("SELECT v FROM t WHERE id = 7400", over: file)[1] == [odd])
    }

    @Test func sortedRowsKeepTheirOrder() throws {
        let file = try EditedFile(
            "n,w\n" + (0..<500).map { "\($0 * 37 % 500),\($0 % 3 == 0 ? "" : "w\($0)")\n" }.joined()
        )
        var query = Query()
        query.sort = [SortColumn(0)]
        let expected = try file.table.lines().dropFirst().sorted {
            Int($0[0]) ?? 0 < Int($1[0]) ?? 0
        }
        #expect(
            try Array(exported(file.table, as: query).file.table.lines().dropFirst()) == expected)
    }

    @Test func anEditedParquetColumnStaysBesideTheUntouchedOnes() throws {
        let file = try EditedFile(
            bytes: parquet(
                of: "SELECT n, n * 2 AS twice, {'a': n, 'b': 'x'} AS s FROM range(9000) t(n)"),
            named: "t.parquet")
        try file.set(5000, 1, "-1")
        try file.set(8999, 2, "-2")
        #expect(try exported(file.table).file.table.lines() == file.table.lines())
    }

    @Test func aShortNumberIsTheNearestDouble() throws {
        var random = SeededRandom(seed: 27)
        for _ in 0..<20_000 {
            let number = ShortNumber(
                units: random.number(-99_999_999_999_999_999...99_999_999_999_999_999)
                    >> random.number(0...8), places: Int16(random.number(0...17)))
            #expect(
                number.double == number.withText { Double(String(decoding: $0, as: UTF8.self)) })
            let value =
                Double(random.number(-99_999_999...99_999_999))
                / random.pick([1, 3, 100, 1e6, 1e7, 1e12])
            guard let short = ShortNumber(exactly: value) else { continue }
            #expect(
                short.withText { String(decoding: $0, as: UTF8.self) }
                    + (short.places == 0 ? ".0" : "") == value.description)
        }
    }

    @Test func arithmeticGivesWhatDuckDBDoes() throws {
        var random = SeededRandom(seed: 27)
        let rows = (0..<400).map { row in
            "\(random.number(-50...50)),\(random.oneIn(6) ? "" : "\(random.number(-9...9)).5"),\(row == 390 ? "0.125" : "-0.10")\n"
        }
        func term(depth: Int) -> String {
            guard depth > 0 else {
                return random.pick(["a", "B", "\"c d\"", "2", "0.50", ".5", "-a"])
            }
            let sum =
                term(depth: depth - 1) + random.pick([" + ", " - ", "*", " * "])
                + term(depth: random.number(0...depth - 1))
            return random.oneIn(2) ? "(\(sum))" : sum
        }
        for _ in 0..<12 {
            let expression = term(depth: 2) + " + a"
            let file = try EditedFile("a,b,c d\n" + rows.joined())
            #expect(Arithmetic(expression, over: file.table.columns) != nil)
            let own = try file.apply(ComputeColumn(named: "own", as: expression))
            let theirs = try file.apply(
                ComputeColumn(named: "theirs", as: expression + " -- by DuckDB"))
            #expect(try file.column(3) == file.column(4), "\(expression)")
            #expect(file.table.columns[3].type == file.table.columns[4].type)
            #expect(own.summary == theirs.summary)
        }
    }

    @Test(arguments: [("900000000000000000,90", "81000000000000000000"), ("$2,3", "6")])
    func arithmeticLeavesWhatIsNotPlainToDuckDB(row: String, product: String) throws {
        let file = try EditedFile("a,b\n1,1\n\(row)\n")
        try file.apply(ComputeColumn(named: "new", as: "a * 1.0 * b"))
        #expect(try file.column(2) == ["1.0", product + ".0"])
    }
}

extension DuckDB {
    fileprivate func texts(_ query: String) throws -> [[String]] {
        var found: [[String]] = []
        try read(query, progress: WorkProgress()) { found += $0.rows.map($0.cells(inRow:)) }
        return found
    }
}
