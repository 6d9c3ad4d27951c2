import Foundation
import TestSupport

/// A table whose records know who they are, so that a merge of it needs no guessing.
struct NaiveLedger {
    enum Form: String, CaseIterable {
        case csv, jsonl, json
    }

    /// Cells are JSON, or in a CSV their text. A member that is missing has no cell.
    typealias Record = [String: String]

    private static let texts = ["ash", "elm", "oak", "7", "007", "1.50", ""]
    private static let literals = [
        #""ash""#, #""7""#, "7", "7.0", #""""#, "null", "true", #""true""#, "[1]", #""[1]""#,
    ]

    let form: Form
    /// The name of a first column that numbers the rows, if there is one.
    let counter: String?
    /// Without the counter and `sku`, which comes before them.
    var columns = ["a", "b", "c"]
    var order: [String] = []
    var records: [String: Record] = [:]

    init(_ form: Form, counter: String?, using random: inout SeededRandom) {
        self.form = form
        self.counter = counter
        for number in 1...random.number(6...12) {
            insert("k\(number)", at: order.count, using: &random)
        }
    }

    /// The names of what it adds start with `side`. The first record keeps its cells, so that no member dies out.
    func edited(by side: String, using random: inout SeededRandom) -> NaiveLedger {
        var table = self
        for number in 0..<random.number(1...4) {
            let row = random.number(0...table.order.count - 1)
            let name = table.order[row]
            switch random.number(0...11) {
            case 0...4 where name != "k1":
                let column = random.pick(table.columns)
                table.records[name]?[column] =
                    form != .csv && random.oneIn(4) ? nil : value(using: &random)
            case 5...6:
                table.insert("\(side)\(number)", at: row + random.number(0...1), using: &random)
            case 7 where name != "k1":
                table.order.remove(at: row)
                table.records[name] = nil
            case 8:
                table.order.remove(at: row)
                table.order.insert(name, at: random.number(0...table.order.count))
            case 9 where random.oneIn(2): table.order.shuffle(using: &random)
            case 10 where !table.columns.contains(side):
                table.columns.append(side)
                for name in table.order {
                    table.records[name]?[side] = quoted("\(side) of \(name)")
                }
            case 11 where table.columns.contains("c") && random.oneIn(2):
                table.columns.removeAll { $0 == "c" }
                for name in table.order { table.records[name]?["c"] = nil }
            case 11 where form == .csv: table.columns.swapAt(0, 1)
            default: break
            }
        }
        return table
    }

    var text: String {
        let names = (counter.map { [$0] } ?? []) + ["sku"] + columns
        let rows = order.enumerated().map { row, name in
            (counter == nil ? [] : ["\(row + 1)"]) + [quoted(name)]
                + columns.map { records[name]?[$0] }
        }
        let objects = rows.map { row in
            "{"
                + zip(names, row).compactMap { name, cell in cell.map { "\"\(name)\":\($0)" } }
                .joined(separator: ",") + "}"
        }
        return switch form {
        case .csv:
            ([names] + rows).map { $0.map { $0 ?? "" }.joined(separator: ",") + "\n" }.joined()
        case .jsonl: objects.joined(separator: "\n") + "\n"
        case .json: "[\n" + objects.joined(separator: ",\n") + "\n]\n"
        }
    }

    /// Reads a text of the same form, without Rowan. No cell has a comma.
    func reading(_ text: String) -> (table: NaiveLedger, numbers: [String]) {
        let lines = text.split(separator: "\n").filter { $0.count > 1 }.map {
            $0.split(separator: ",", omittingEmptySubsequences: form != .csv).map(String.init)
        }
        let rows: [Record] =
            form == .csv
            ? lines.dropFirst().map {
                Dictionary(uniqueKeysWithValues: zip(lines[0], $0).filter { !$1.isEmpty })
            }
            : lines.map { members in
                Dictionary(
                    uniqueKeysWithValues: members.compactMap {
                        $0.wholeMatch(of: /\{?"(.*?)":(.*?)\}?/)
                    }.map { (String($0.1), String($0.2)) })
            }
        var table = self
        table.columns = form == .csv ? lines[0].filter { $0 != "sku" && $0 != counter } : []
        table.order = rows.map { $0["sku", default: ""].replacing("\"", with: "") }
        table.records = Dictionary(
            zip(table.order, rows.map { $0.filter { $0.key != "sku" && $0.key != counter } })
        ) { $1 }
        return (table, rows.compactMap { $0[counter ?? "none"] })
    }

    private mutating func insert(_ name: String, at row: Int, using random: inout SeededRandom) {
        order.insert(name, at: row)
        records[name] = [:]
        for column in columns {
            let cell = value(using: &random)
            records[name]?[column] = cell
        }
    }

    private func value(using random: inout SeededRandom) -> String? {
        let value = random.pick(form == .csv ? Self.texts : Self.literals)
        return value.isEmpty ? nil : value
    }

    private func quoted(_ text: String) -> String { form == .csv ? text : "\"\(text)\"" }
}

/// What a merge has to give, cell by cell.
struct NaiveMerge {
    private(set) var records: [String: NaiveLedger.Record] = [:]
    private(set) var hasClash = false
    /// Each pair of records that all three have, in the order that a side has changed it to, or else in the base's.
    private(set) var precedences: [(first: String, second: String)] = []
    private(set) var bothReorder = false

    /// Where the sides clash, the `winner` has its way.
    init(base: NaiveLedger, winner: NaiveLedger, loser: NaiveLedger) {
        let dropped = base.columns.filter {
            !winner.columns.contains($0) || !loser.columns.contains($0)
        }
        func kept(_ record: NaiveLedger.Record?) -> NaiveLedger.Record? {
            record?.filter { !dropped.contains($0.key) }
        }
        for side in [winner, loser] {
            for column in dropped where side.columns.contains(column) {
                if side.records.contains(where: { $1[column] != base.records[$0]?[column] }) {
                    hasClash = true
                }
            }
        }
        for name in Set(winner.order + loser.order) {
            let versions = [base, winner, loser].map { kept($0.records[name]) }
            guard let old = versions[0], let own = versions[1], let other = versions[2] else {
                let record = pick(versions[0], versions[1], versions[2])
                records[name] = record
                continue
            }
            records[name] = [:]
            for column in Set(own.keys).union(other.keys) {
                let cell = pick(old[column], own[column], other[column])
                records[name]?[column] = cell
            }
        }
        let shared = base.order.filter { winner.records[$0] != nil && loser.records[$0] != nil }
        let orders = [winner, loser].map { $0.order.filter(shared.contains) }
        bothReorder = !orders.contains(shared)
        for (index, first) in shared.enumerated() {
            for second in shared[(index + 1)...] {
                let isTurned = orders.contains {
                    $0.first { $0 == first || $0 == second } == second
                }
                precedences.append(isTurned ? (second, first) : (first, second))
            }
        }
    }

    private mutating func pick<Value: Equatable>(_ base: Value?, _ winner: Value?, _ loser: Value?)
        -> Value?
    {
        if winner != base, loser != base, winner != loser { hasClash = true }
        return winner == base ? loser : winner
    }
}
