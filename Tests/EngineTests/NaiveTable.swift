import Foundation
import TestSupport

@testable import Documents
@testable import RowanExport
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

/// Rows of strings that answer a query in the plainest way. The engine has to agree with them.
struct NaiveTable {
    static let names = ["id", "name", "amount", "day", "note"]
    /// In the order of the alphabet.
    static let people = ["ada", "Bin 9", "bin 10", "Éclair", "Straße", "zinc", "ΟΔΟΣ", "Юля", "東京"]
    static let notes = [
        "", "", "a,b", "say \"Hi\"", "up\ndown", "back\\slash", "STRASSE 5", "οδος",
    ]

    var rows: [[String]]

    init(count: Int, using random: inout SeededRandom) {
        rows = (0..<count).map { row in
            [String(row)] + (1...4).map { Self.cell($0, using: &random) }
        }
    }

    static func cell(_ column: Int, using random: inout SeededRandom) -> String {
        if random.oneIn(12) { return "" }
        switch column {
        case 0: return String(random.number(0...500))
        case 1: return random.pick(people)
        case 2:
            return random.oneIn(60)
                ? "n/a" : String(format: "%.2f", Double(random.number(-300...900)) / 4)
        case 3:
            return String(
                format: "%02d/%02d/%d", random.number(10...16), random.number(1...3),
                random.number(2023...2024))
        default: return random.pick(notes)
        }
    }

    static func query(using random: inout SeededRandom) -> Query {
        var query = Query()
        if random.oneIn(2) {
            let text = random.pick([
                "N 1", "éCL", "strasse", "ß", "Οδοσ", "юЛ", "京", "\"hi", ",", "p\nd", "k\\s", "5",
                "nowhere", "null", "NULL",
            ])
            query.search = Search(TextPattern(text), column: random.oneIn(4) ? 4 : nil)
        }
        query.filters = (0..<random.number(0...2)).map { _ in filter(using: &random) }
        query.sort = (0...3).shuffled(using: &random).prefix(random.number(0...3)).map {
            SortColumn(ColumnID(place: $0), isDescending: random.oneIn(2))
        }
        if random.oneIn(3) {
            query.group =
                random.oneIn(2)
                ? GroupColumn(random.pick([1, 2, 3]))
                : GroupColumn(3, period: random.pick([.month, .year]))
        }
        if random.oneIn(5) {
            query.offset = random.number(0...30)
            query.limit = random.number(0...90)
        }
        return query
    }

    private static func filter(using random: inout SeededRandom) -> Filter {
        let comparison = random.pick(Filter.Comparison.allCases)
        switch random.number(0...7) {
        case 0: return Filter(1, .compares(comparison, random.pick(people)))
        case 1: return Filter(2, .compares(comparison, String(random.number(-20...200))))
        case 2: return Filter(3, .compares(comparison, random.pick(["2024-02-13", "13/01/2024"])))
        case 3:
            return Filter(
                random.pick([1, 4]),
                random.pick([
                    .contains("A"), .contains("bin"), .lacks("a"), .starts("a"), .ends("A"),
                ]))
        case 4: return Filter(1, .matches(random.pick([#"\d$"#, "^[a-z]+$", #"^\p{Lu}"#])))
        case 5: return Filter(random.pick([1, 2, 3, 4]), .isEmpty(random.oneIn(2)))
        case 6: return Filter(2, random.pick([.isWithin("0", "100"), .isBetween("0", "100")]))
        default:
            return Filter(
                1,
                .isAmong(
                    Set(["", "ada", "東京"].map { Array($0.utf8) }), isInverted: random.oneIn(2)))
        }
    }

    /// The rows that a query shows, in its order.
    func answer(_ query: Query) -> [[String]] {
        let keys = rows.filter { passes(query, $0) }.map { row in
            let group = query.group.map { group in
                let isDescending =
                    query.sort.contains(SortColumn(group.column, isDescending: true))
                return Self.key(
                    group.period == nil ? row[group.column.number] : title(of: row, in: group),
                    group.column.number, isDescending)
            }
            return (
                row,
                (group ?? [])
                    + query.sort.flatMap {
                        Self.key(row[$0.column.number], $0.column.number, $0.isDescending)
                    }
            )
        }
        let sorted = keys.sorted { $0.1.lexicographicallyPrecedes($1.1) }.map(\.0)
        return Array(sorted.dropFirst(query.offset).prefix(query.limit ?? .max))
    }

    func title(of row: [String], in group: GroupColumn) -> String {
        guard let period = group.period, !row[3].isEmpty else { return row[group.column.number] }
        return row[3].split(separator: "/").reversed().prefix(period == .year ? 1 : 2).joined(
            separator: "-")
    }

    private func passes(_ query: Query, _ row: [String]) -> Bool {
        let isFound = query.search.map { search in
            (search.column.map { [row[$0.number]] } ?? row).contains {
                Self.contains($0, search.pattern.text)
            }
        }
        return isFound != false
            && query.filters.allSatisfy { Self.passes($0, row[$0.column.number]) }
    }

    private static func passes(_ filter: Filter, _ cell: String) -> Bool {
        let value = number(cell, filter.column.number)
        switch filter.test {
        case .compares(let comparison, let text):
            guard let value, let other = number(text, filter.column.number) else {
                return comparison == .notEqual
            }
            let tests: [Filter.Comparison: (Double, Double) -> Bool] = [
                .equal: (==), .notEqual: (!=), .less: (<), .atMost: (<=), .greater: (>),
                .atLeast: (>=),
            ]
            return tests[comparison]!(value, other)
        case .contains(let text): return contains(cell, text)
        case .matches(let pattern):
            return cell.range(of: pattern, options: .regularExpression) != nil
        case .lacks(let text): return !contains(cell, text)
        case .starts(let text):
            return cell.trimmed.uppercased().utf8.starts(with: text.uppercased().utf8)
        case .ends(let text):
            return cell.trimmed.uppercased().utf8.reversed().starts(
                with: text.uppercased().utf8.reversed())
        case .isBetween(let start, let end):
            return value.map((Double(start)!...Double(end)!).contains) ?? false
        case .isMisfit: preconditionFailure("The random queries have none")
        case .isEmpty(let isEmpty): return cell.isEmpty == isEmpty
        case .isWithin(let start, let end):
            return value.map((Double(start)!..<Double(end)!).contains) ?? false
        case .isAmong(let values, let isInverted):
            return values.contains(Array(cell.utf8)) != isInverted
        }
    }

    private static func contains(_ cell: String, _ text: String) -> Bool {
        cell.uppercased().utf8.firstRange(of: text.uppercased().utf8) != nil
    }

    /// Values come first, then what does not fit, then what is empty.
    private static func key(_ cell: String, _ column: Int, _ isDescending: Bool) -> [Double] {
        number(cell, column).map { [0, isDescending ? -$0 : $0] } ?? [cell.isEmpty ? 2 : 1, 0]
    }

    private static func number(_ cell: String, _ column: Int) -> Double? {
        switch column {
        case 1: people.firstIndex(of: cell).map(Double.init)
        case 3: Double(cell.split(separator: "/").reversed().joined().replacing("-", with: ""))
        default: Double(cell)
        }
    }
}

extension NaiveTable {
    enum FileKind: CaseIterable {
        case csv, jsonl, sqlite
    }

    /// The same rows as a file of this kind. Where the kind has nulls, every other empty cell is one.
    func file(as kind: FileKind) throws -> EditedFile {
        let folder = try TemporaryFolder()
        func lines(_ spell: ([String?]) -> String) -> String {
            rows.indices.map { row in
                spell(Self.names.indices.map { isNull(row: row, column: $0) ? nil : rows[row][$0] })
                    + "\n"
            }.joined()
        }
        let path =
            switch kind {
            case .sqlite:
                try TestDatabase(
                    in: folder,
                    "BEGIN; CREATE TABLE t(id INTEGER, name, amount, day, note);"
                        + "CREATE INDEX a ON t(id); CREATE INDEX b ON t(name); CREATE INDEX c ON t(amount);"
                        + lines {
                            "INSERT INTO t VALUES("
                                + $0.map { $0.map { "'\($0)'" } ?? "NULL" }.joined(separator: ",")
                                + ");"
                        }
                        + "COMMIT"
                ).path
            case .jsonl:
                try folder.write(
                    lines {
                        "{"
                            + zip(Self.names, $0).map {
                                "\"\($0)\":\($1?.debugDescription ?? "null")"
                            }.joined(separator: ",") + "}"
                    },
                    to: "data.jsonl")
            case .csv:
                try folder.write(
                    Self.names.joined(separator: ",") + "\n"
                        + lines { $0.map { Self.quoted($0 ?? "") }.joined(separator: ",") })
            }
        return try EditedFile(in: folder, path: path) {
            $0.types = [("id", "integer"), ("amount", "decimal:point"), ("day", "date:dmy")]
                .compactMap(TypeChoice.init)
        }
    }

    func isNull(row: Int, column: Int) -> Bool {
        rows[row][column].isEmpty && !row.isMultiple(of: 2)
    }

    private static func quoted(_ cell: String) -> String {
        cell.contains(where: ",\"\n".contains) ? "\"\(cell.replacing("\"", with: "\"\""))\"" : cell
    }
}

extension Export {
    func text() throws -> String {
        let collected = Locked<[UInt8]>([])
        try run { more in collected.withLock { $0 += more } }
        return String(decoding: collected.value, as: UTF8.self)
    }
}
