import RowanCompare
import RowanSupport
import RowanTables

/// A comparison as one JSON object. Programs depend on its keys, so add to them and never rename one.
struct DiffJSON {
    let comparison: Comparison
    let table: String?
    /// The text outside the table, if that differs.
    let outside: (old: String, new: String)?
    let warnings: [Finding]

    func write(to output: ([UInt8]) throws -> Void) throws {
        let pairs = comparison.columns.pairs
        let names = Dictionary(
            uniqueKeysWithValues: zip(
                pairs,
                pairs.map { Column(name: comparison.name(of: $0)) }.distinctNames.map(Self.quoted)))
        func list(_ some: [ColumnPairing.Pair]) -> String {
            "[" + some.compactMap { names[$0] }.joined(separator: ", ") + "]"
        }
        let renamed = comparison.renamedColumns.map {
            "{\"old\": \(Self.quoted(comparison.oldName(of: $0))), \"new\": \(names[$0] ?? "")}"
        }
        let around = outside.map {
            "{\"old\": \(Self.quoted($0.old)), \"new\": \(Self.quoted($0.new))}"
        }
        var text =
            "{\n  \"table\": \(table.map(Self.quoted) ?? "null"),\n  \"key\": \(list(comparison.key)),\n"
        for kind in Comparison.Kind.allCases {
            text += "  \"\(kind.rawValue)\": \(comparison.count(of: kind)),\n"
        }
        text += """
              "columns": {"added": \(list(comparison.addedColumns)), "removed": \(list(comparison.removedColumns)), \
            "renamed": [\(renamed.joined(separator: ", "))], "moved": \(list(comparison.columns.moved))},
              "outside": \(around ?? "null"),
              "warnings": [\(warnings.map { Self.quoted($0.message) }.joined(separator: ", "))],
              "rows": [
            """
        for (index, row) in comparison.differences.enumerated() {
            let (before, after) = try comparison.cells(of: row)
            func object(
                _ some: [ColumnPairing.Pair], of cells: RecordBatch,
                at side: KeyPath<ColumnPairing.Pair, Int?>
            ) -> String {
                "{"
                    + some.filter { $0[keyPath: side] != nil }.map {
                        "\(names[$0] ?? ""): \(Self.quoted(cells.text(at: $0[keyPath: side])))"
                    }.joined(separator: ", ") + "}"
            }
            let shown =
                before.flatMap { before in
                    after.map { comparison.changedColumns(from: before, to: $0) }
                } ?? pairs
            let key =
                after.map { object(comparison.key, of: $0, at: \.new) }
                ?? before.map { object(comparison.key, of: $0, at: \.old) }
            text +=
                "\(index == 0 ? "" : ",")\n    {\"change\": \"\(row.kind.rawValue)\", \"key\": \(key ?? "{}")"
            if let before {
                text +=
                    ", \"oldRow\": \(before.firstRow + 1), \"old\": \(object(shown, of: before, at: \.old))"
            }
            if let after {
                text +=
                    ", \"newRow\": \(after.firstRow + 1), \"new\": \(object(shown, of: after, at: \.new))"
            }
            text += "}"
            if text.utf8.count > 1 << 16 { try output(Array(exchange(&text, with: "").utf8)) }
        }
        try output(Array((text + (comparison.differences.isEmpty ? "]\n}\n" : "\n  ]\n}\n")).utf8))
    }

    private static func quoted(_ text: String) -> String {
        String(decoding: JSONText.quoted(text), as: UTF8.self)
    }
}
