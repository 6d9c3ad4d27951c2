import CSQLite
import Foundation

/// The benchmark's table: about 93 bytes a row, with accents, quoted commas, doubled quotes, line
/// breaks in cells, leading zeros and empty cells. The same count always gives the same bytes.
struct OrdersTable {
    static let names = [
        "id", "customer", "city", "zip", "ordered", "amount", "quantity", "paid", "rating", "note",
    ]
    private static let givenNames = [
        "Aino", "Bjørn", "Céline", "Dmitry", "Eun-seo", "Farah", "Gwen", "Haruki", "Iñaki", "Jonah",
        "Kiran", "Łukasz", "Marta", "Nour",
    ]
    private static let syllables =
        "an bel cas dun em fal gor hem ir jun kel lom mar nor os pel ran stil tam vor"
        .split(separator: " ")
    private static let notes = [
        "", "ask for the day manager", "glass, this side up", "the 15\" version",
        "back entrance\nknock loudly", "wrap each item separately", "phone an hour beforehand",
        "sent again after a wrong address", "受付に預けてください", "bill the regional warehouse",
    ]

    private let surnames: [String]
    private var state: UInt64 = 1

    private init() {
        let parts = Self.syllables
        surnames = parts.flatMap { a in
            parts.flatMap { b in parts.map { (a + b + $0).capitalized } }
        }
    }

    /// Writes the table unless it is there already, and returns its path. Each `revision` has its own 1% of the rows changed, added or removed.
    static func file(rows: Int, as format: Format, in folder: String, revision: Int? = nil) throws
        -> String
    {
        let path = "\(folder)/orders-\(rows)\(revision.map { "-r\($0)" } ?? "").\(format)"
        guard !FileManager.default.fileExists(atPath: path) else { return path }
        try Data().write(to: URL(filePath: path + ".part"))
        let output = try FileHandle(forWritingTo: URL(filePath: path + ".part"))
        var database: OpaquePointer?
        if format == .sqlite { sqlite3_open(path + ".part", &database) }
        defer { sqlite3_close(database) }

        var table = OrdersTable()
        var text = format.start
        for id in 1...rows {
            let cells = table.cells(id: id)
            switch revision.map({ (id + $0) % 300 }) {
            case 0: text += format.line(for: cells.dropLast() + ["revised"])
            case 100:
                text +=
                    format.line(for: cells)
                    + format.line(for: [String(rows + id)] + cells.dropFirst())
            case 200: break
            default: text += format.line(for: cells)
            }
            guard text.utf8.count > 1 << 20 || id == rows else { continue }
            if database == nil {
                try output.write(contentsOf: Data(text.utf8))
            } else if sqlite3_exec(database, "BEGIN;\(text)COMMIT", nil, nil, nil) != SQLITE_OK {
                throw BenchmarkFailure(description: String(cString: sqlite3_errmsg(database)))
            }
            text = ""
        }
        try output.synchronize()
        try FileManager.default.moveItem(atPath: path + ".part", toPath: path)
        return path
    }

    private mutating func cells(id: Int) -> [String] {
        [
            String(id), Self.givenNames[draw(14)] + " " + surnames[draw(8000)],
            surnames[draw(500) * 16] + "ham", padded(draw(100_000), to: 5),
            "\(2015 + draw(10))-\(padded(1 + draw(12), to: 2))-\(padded(1 + draw(28), to: 2))",
            "\(draw(10_000)).\(padded(draw(100), to: 2))", String(1 + draw(40)),
            draw(5) > 0 ? "true" : "false", String(1 + draw(5)), Self.notes[draw(10)],
        ]
    }

    private mutating func draw(_ limit: Int) -> Int {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return Int(state >> 33) % limit
    }

    private func padded(_ number: Int, to length: Int) -> String {
        let digits = String(number)
        return String(repeating: "0", count: length - digits.utf8.count) + digits
    }
}

extension OrdersTable {
    enum Format {
        case csv, jsonl, sqlite

        private static let isText = [
            false, true, true, true, true, false, false, false, false, true,
        ]

        fileprivate var start: String {
            switch self {
            case .csv: OrdersTable.names.joined(separator: ",") + "\n"
            case .jsonl: ""
            case .sqlite:
                "CREATE TABLE orders(id INTEGER PRIMARY KEY, \(OrdersTable.names.dropFirst().joined(separator: ", ")));"
            }
        }

        fileprivate func line(for cells: [String]) -> String {
            let spelled = cells.indices.map { index in
                let cell = cells[index]
                let isAwkward = cell.utf8.contains { ",\"\n".utf8.contains($0) }
                switch self {
                case .csv: return isAwkward ? "\"\(cell.replacing("\"", with: "\"\""))\"" : cell
                case .jsonl:
                    return "\"\(OrdersTable.names[index])\": "
                        + (isAwkward
                            ? cell.debugDescription : Self.isText[index] ? "\"\(cell)\"" : cell)
                case .sqlite: return Self.isText[index] ? "'\(cell)'" : cell
                }
            }
            switch self {
            case .csv: return spelled.joined(separator: ",") + "\n"
            case .jsonl: return "{\(spelled.joined(separator: ", "))}\n"
            case .sqlite: return "INSERT INTO orders VALUES(\(spelled.joined(separator: ",")));"
            }
        }
    }
}
