import Documents
import Foundation
import RowanEdits
import RowanExecution
import RowanExport
import RowanPlans
import RowanTables
import TestSupport
import Testing

/// Each executor answers random plans about typed columns with gaps, before and after edits. It must agree with a naive table.
extension OddCellTests {
    enum Store: CaseIterable {
        case engine, duckDB, sqlite, postgres
    }

    private struct Row {
        var id: Int
        var city: String?
        var cents: Int?
        var rate: Double?
        var day: String?

        var cells: [String?] {
            [String(id), city, cents.map(Self.money), rate.map { "\($0)" }, day]
        }

        static func money(_ cents: Int) -> String { String(format: "%.2f", Double(cents) / 100) }

        init(id: Int, using random: inout SeededRandom) {
            self.id = id
            city = random.pick(["Oslo", "Oslo", "Bern", "Zürich", "Los Angeles", "it's", nil])
            cents = random.oneIn(6) ? nil : random.number(-500...2000)
            rate = random.pick([0.1, 0.25, -3.5, 1e-7, 2e20, nil])
            day = random.pick(["2023-12-31", "2024-01-01", "2024-02-29", "2024-03-01", nil])
        }
    }

    private static let conditions: [(Filter, @Sendable (Row) -> Bool)] = [
        (Filter(0, .compares(.atLeast, "0")), { _ in true }),
        (Filter(0, .compares(.equal, "7")), { $0.id == 7 }),
        (Filter(0, .isWithin("10", "40.5")), { (10...40).contains($0.id) }),
        (Filter(1, .compares(.equal, "Oslo")), { $0.city == "Oslo" }),
        (Filter(1, .compares(.notEqual, "it's")), { $0.city != "it's" }),
        (Filter(1, .contains("LO")), { $0.city?.lowercased().contains("lo") == true }),
        (Filter(1, .contains("Ü")), { $0.city == "Zürich" }),
        (Filter(1, .matches("^[BZ]")), { $0.city == "Bern" || $0.city == "Zürich" }),
        (
            Filter(1, .isAmong([Array("Bern".utf8), []], isInverted: true)),
            { $0.city != "Bern" && $0.city != nil }
        ),
        (Filter(1, .isEmpty(true)), { $0.city == nil }),
        (Filter(2, .compares(.greater, "4.995")), { $0.cents ?? 0 > 499 }),
        (Filter(2, .isEmpty(false)), { $0.cents != nil }),
        (Filter(3, .compares(.atMost, "0.1")), { $0.rate ?? 1 <= 0.1 }),
        (Filter(3, .compares(.notEqual, "0.25")), { $0.rate != 0.25 }),
        (Filter(4, .compares(.equal, "2024")), { $0.day?.hasPrefix("2024") == true }),
        (Filter(4, .compares(.greater, "2024-02")), { $0.day == "2024-03-01" }),
        (Filter(4, .compares(.less, "2024-01-01")), { $0.day == "2023-12-31" }),
    ]

    @Test(arguments: Store.allCases) func eachExecutorAgrees(store: Store) throws {
        var random = SeededRandom(seed: 26)
        var rows = (0..<300).map { Row(id: $0, using: &random) }
        let folder = try TemporaryFolder()
        let values = rows.map {
            "(" + $0.cells.map { $0?.asStringConstant ?? "NULL" }.joined(separator: ", ") + ")"
        }.joined(separator: ", ")
        let definition =
            "CREATE TABLE t(id INTEGER PRIMARY KEY, city TEXT, amount DECIMAL(9,2), rate FLOAT8, day DATE); INSERT INTO t VALUES \(values);"
        let server = try store == .postgres ? PostgresCluster(definition) : nil
        defer { server?.stop() }
        let path =
            switch store {
            case .engine:
                try folder.write(
                    "id,city,amount,rate,day\n"
                        + rows.map { $0.cells.map { $0 ?? "" }.joined(separator: ",") + "\n" }
                        .joined())
            case .sqlite:
                try TestDatabase(in: folder, definition + "CREATE INDEX i ON t(city)").path
            case .postgres: server?.address ?? ""
            case .duckDB:
                try folder.write(
                    parquet(
                        of:
                            "SELECT a::INT id, b city, c::DECIMAL(9,2) amount, d::DOUBLE rate, e::DATE \"day\" FROM (VALUES \(values)) t(a, b, c, d, e)"
                    ), to: "t.parquet")
            }
        let file = try EditedFile(in: folder, path: path)
        try checkPlans(in: file, against: rows, store: store, using: &random)
        // A server answers without the edits, and says so.
        guard store != .postgres else { return }
        for _ in 0..<12 {
            let row = random.number(0...rows.count - 1)
            rows[row] = Row(id: rows[row].id, using: &random)
            for (column, cell) in rows[row].cells.enumerated().dropFirst() {
                try file.set(row, column, cell ?? "")
            }
        }
        rows.removeSubrange(100..<130)
        try file.perform { try $0.deleting(file.records(100..<130)) }
        rows.insert(Row(id: 1000, using: &random), at: 5)
        try file.perform { try $0.insertingRow(at: 5) }
        for (column, cell) in rows[5].cells.enumerated() { try file.set(5, column, cell ?? "") }
        try checkPlans(in: file, against: rows, store: store, using: &random)
    }

    private func checkPlans(
        in file: EditedFile, against rows: [Row], store: Store, using random: inout SeededRandom
    ) throws {
        let table = file.table
        for first in Self.conditions {
            let chosen = [first] + (random.oneIn(2) ? [random.pick(Self.conditions)] : [])
            var query = Query()
            query.filters = chosen.map(\.0)
            var matches = rows.filter { row in chosen.allSatisfy { $0.1(row) } }
            if random.oneIn(3) {
                let either = random.pick(Self.conditions)
                let unless = random.pick(Self.conditions)
                query.expression = .any([.passes(either.0), .not(.passes(unless.0))])
                matches.removeAll { !either.1($0) && unless.1($0) }
            }
            let pivot = Pivot(
                keys: [GroupColumn(4, period: .month)],
                totals: [.count, Total(.count, of: 1), Total(.sum, of: 2), Total(.max, of: 0)])
            let expected = Dictionary(grouping: matches) { String($0.day?.prefix(7) ?? "") }
                .mapValues { group in
                    let cents = group.compactMap(\.cents)
                    return [
                        group.count, group.count { $0.city != nil },
                        cents.isEmpty ? nil : cents.reduce(0, +), group.map(\.id).max(),
                    ]
                }
            let found = try EditedTable(
                Planner(table).answer(Plan(query, aggregate: .pivot(pivot))).table
            ).cells().map { cells in
                (
                    cells[0],
                    [
                        Int(cells[1]), Int(cells[2]),
                        Double(cells[3]).map { Int(($0 * 100).rounded()) }, Int(cells[4]),
                    ]
                )
            }
            #expect(Dictionary(uniqueKeysWithValues: found) == expected, "\(query.conditions)")
            #expect(
                try Planner(table).answer(Plan(query, aggregate: .count)).rows.count
                    == matches.count, "\(query.conditions)")
            query.sort = [SortColumn(0, isDescending: true)]
            query.columns = [0]
            var style = ExportStyle(.tsv)
            style.hasHeader = false
            let listed = try Export(Planner(table).answer(Plan(query)), style: style).text()
            #expect(
                listed.split(separator: "\n").map { Int($0) } == matches.map(\.id).sorted(by: >),
                "\(query.conditions)")
            guard store == .duckDB, query.expression == nil else { continue }
            let request = TotalsRequest(
                pivot, among: query.matching, limit: 1000, columns: table.stored.columns)
            #expect(try table.executor?.totals(for: request) != nil, "\(query.conditions)")
        }
    }

    @Test func duckDBLeavesAFilterThatMeetsNaNToTheEngine() throws {
        let file = try EditedFile(
            bytes: parquet(of: "FROM (VALUES (1, 0.5::DOUBLE), (2, 'NaN'), (4, 2)) t(n, rate)"),
            named: "t.parquet")
        let totals = try file.table.pivot(
            Pivot(totals: [Total(.sum, of: 0)]),
            shownBy: Query(filter: Filter(1, .compares(.greater, "1"))))
        #expect(try EditedTable(totals).cells() == [["4"]])
        #expect(totals.findings.map(\.example) == ["nan"])
    }
}
