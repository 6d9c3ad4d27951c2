import Foundation

/// The benchmark's table: about 93 bytes a row, with accents, quoted commas, doubled quotes, line
/// breaks in cells, leading zeros and empty cells. The same count always gives the same bytes.
struct OrdersTable {
    private static let givenNames = [
        "Aino", "Bjørn", "Céline", "Dmitry", "Eun-seo", "Farah", "Gwen", "Haruki", "Iñaki", "Jonah",
        "Kiran", "Łukasz", "Marta", "Nour",
    ]
    private static let syllables =
        "an bel cas dun em fal gor hem ir jun kel lom mar nor os pel ran stil tam vor"
        .split(separator: " ")
    private static let notes = [
        "", "ask for the day manager", "\"glass, this side up\"", "\"the 15\"\" version\"",
        "\"back entrance\nknock loudly\"", "wrap each item separately", "phone an hour beforehand",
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

    /// Writes the table unless it is there already, and returns its path.
    static func file(rows: Int, in folder: String) throws -> String {
        let path = "\(folder)/orders-\(rows).csv"
        guard !FileManager.default.fileExists(atPath: path) else { return path }
        try Data().write(to: URL(filePath: path + ".part"))
        let output = try FileHandle(forWritingTo: URL(filePath: path + ".part"))
        var table = OrdersTable()
        var text = "id,customer,city,zip,ordered,amount,quantity,paid,rating,note\n"
        for id in 1...rows {
            text += table.cells(id: id).joined(separator: ",") + "\n"
            if text.utf8.count > 1 << 20 || id == rows {
                try output.write(contentsOf: Data(text.utf8))
                text = ""
            }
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
