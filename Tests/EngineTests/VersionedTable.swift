import RowanExecution
import TestSupport

@testable import Documents
@testable import RowanFormatKit

/// A small table with an `id`, which can be edited at random and written in any format.
struct VersionedTable {
    enum Form: CaseIterable {
        case commas, quotedWithSemicolons, tabs, jsonLines, json, database
    }

    enum Change: Hashable {
        case set(id: String, column: String, to: String)
        case remove(id: String)
        case add([String: String])

        var id: String {
            switch self {
            case .set(let id, _, _), .remove(let id): id
            case .add(let record): record["id"] ?? ""
            }
        }
    }

    private static let texts = [
        "ash", "elm", "a, b", "say \"so\"", "two\nlines", " é ", "00420", "x;y", "日本", "oak", "",
    ]

    var names = ["id", "name", "note", "place"]
    var rows: [[String]]

    init(using random: inout SeededRandom) {
        rows = (1...random.number(4...14)).map {
            ["k\($0)", "name \($0)", random.pick(Self.texts), "town \(random.number(1...4))"]
        }
    }

    var records: Set<[String: String]> {
        Set(rows.map { Dictionary(uniqueKeysWithValues: zip(names, $0)) })
    }

    static func records(in path: String) throws -> Set<[String: String]>? {
        let table = try TableSource.opening(path: path).table()
        let records = table.dropFirst().map { Dictionary(uniqueKeysWithValues: zip(table[0], $0)) }
        return Set(records).count == records.count ? Set(records) : nil
    }

    /// Each record is changed at most once, and only if `isFree` allows.
    func edited(
        using random: inout SeededRandom, idsFrom first: Int,
        where isFree: (Int) -> Bool = { _ in true }
    ) -> (table: VersionedTable, changes: [Change]) {
        var changes: [Change] = []
        for (index, row) in rows.enumerated() where isFree(index) && random.oneIn(3) {
            let column = random.number(1...3)
            let text = random.pick(Self.texts)
            if index > 1, random.oneIn(3) {
                changes.append(.remove(id: row[0]))
            } else if row[column] != text {
                changes.append(.set(id: row[0], column: names[column], to: text))
            }
        }
        for id in first..<first + random.number(0...2) {
            changes.append(
                .add([
                    "id": "k\(id)", "name": "new \(id)", "note": random.pick(Self.texts),
                    "place": "village \(id)",
                ]))
        }
        return (applying(changes), changes)
    }

    func applying(_ changes: [Change]) -> VersionedTable {
        var table = self
        for change in changes {
            switch change {
            case .remove(let id): table.rows.removeAll { $0[0] == id }
            case .add(let record):
                if !table.records.contains(record) {
                    table.rows.append(names.map { record[$0] ?? "" })
                }
            case .set(let id, let column, let text):
                for row in table.rows.indices where table.rows[row][0] == id {
                    table.rows[row][names.firstIndex(of: column) ?? 0] = text
                }
            }
        }
        return table
    }

    func file(_ form: Form) throws -> EditedFile {
        func delimited(by delimiter: String, lineEnd: String, quotesAll: Bool = false) -> String {
            ([names] + rows).map { row in
                row.map {
                    quotesAll || $0.contains(/[,;"\n]/)
                        ? "\"\($0.replacing("\"", with: "\"\""))\"" : $0
                }.joined(separator: delimiter) + lineEnd
            }.joined()
        }
        let objects = rows.map {
            "{" + zip(names, $0).map { "\"\($0)\": \($1.debugDescription)" }.joined(separator: ", ")
                + "}"
        }
        switch form {
        case .commas: return try EditedFile(delimited(by: ",", lineEnd: "\n"))
        case .quotedWithSemicolons:
            return try EditedFile("\u{FEFF}" + delimited(by: ";", lineEnd: "\r\n", quotesAll: true))
        case .tabs: return try EditedFile(delimited(by: "\t", lineEnd: "\n"), named: "data.tsv")
        case .jsonLines:
            return try EditedFile(objects.joined(separator: "\n") + "\n", named: "data.jsonl")
        case .json:
            return try EditedFile(
                "[\n  " + objects.joined(separator: ",\n  ") + "\n]\n", named: "data.json")
        case .database:
            let folder = try TemporaryFolder()
            let values = rows.map { "('\($0.joined(separator: "', '"))')" }.joined(separator: ", ")
            let path = try TestDatabase(
                in: folder,
                "CREATE TABLE t(id TEXT PRIMARY KEY, name TEXT, note TEXT, place TEXT); INSERT INTO t VALUES \(values)"
            ).path
            return try EditedFile(in: folder, path: path)
        }
    }
}
