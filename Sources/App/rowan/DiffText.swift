import RowanCompare

/// A comparison for a terminal: a line for each added or removed row, and one more for each changed cell.
struct DiffText {
    private enum Style: Int {
        case bold = 1
        case dim = 2
        case red = 31
        case green = 32
        case yellow = 33
    }

    let comparison: Comparison
    let table: String?
    /// The text outside the table, if that differs.
    let outside: (old: String, new: String)?
    let isKeyGuessed: Bool
    let usesColour: Bool

    /// It writes nothing for tables that are the same.
    func write(to output: ([UInt8]) throws -> Void) throws {
        guard !comparison.isSame || outside != nil else { return }
        let key = comparison.key.map { Self.shown(comparison.name(of: $0)) }.joined(separator: ", ")
        var text = table.map { styled("Table \(Self.shown($0))", .bold) + "\n" } ?? ""
        text +=
            styled(
                key.isEmpty
                    ? "No key: whole rows are matched"
                    : "Key: \(key)\(isKeyGuessed ? " (guessed)" : "")", .dim) + "\n"
        for line in comparison.columnChanges { text += styled(Self.escaped(line), .bold) + "\n" }
        if let outside {
            // Both are shown from a little before where they part.
            let start = max(zip(outside.old, outside.new).prefix(while: ==).count - 40, 0)
            let ends = [outside.old, outside.new].map {
                Self.shown((start > 0 ? "…" : "") + String($0.dropFirst(start)).excerpt(limit: 120))
            }
            text += styled("Outside the table: \(ends[0]) → \(ends[1])", .bold) + "\n"
        }
        text += comparison.differences.isEmpty ? "" : "\n"
        for row in comparison.differences {
            text += try lines(for: row)
            if text.utf8.count > 1 << 16 { try output(Array(exchange(&text, with: "").utf8)) }
        }
        let counts = Comparison.Kind.allCases.map {
            "\(comparison.count(of: $0).grouped) \($0.rawValue)"
        }
        try output(Array((text + "\n" + counts.joined(separator: ", ") + "\n").utf8))
    }

    /// A cell must not be able to move the cursor or turn the line round.
    private static func escaped(_ text: String) -> String {
        guard text.utf8.contains(where: { $0 < .space || $0 >= 0x7F }) else { return text }
        return text.unicodeScalars.map {
            $0.properties.generalCategory == .control || $0.properties.isBidiControl
                ? $0.escaped(asASCII: true) : String($0)
        }.joined()
    }

    /// In quotes where its ends could not be seen otherwise.
    private static func shown(_ text: String) -> String {
        let needsQuotes =
            text.isEmpty || text.first?.isWhitespace == true || text.last?.isWhitespace == true
            || text.utf8.contains(.comma)
        return needsQuotes ? "\"\(escaped(text))\"" : escaped(text)
    }

    private func styled(_ text: String, _ style: Style) -> String {
        usesColour ? "\u{1B}[\(style.rawValue)m\(text)\u{1B}[0m" : text
    }

    private func lines(for row: Comparison.Row) throws -> String {
        let (before, after) = try comparison.cells(of: row)
        func text(of pair: ColumnPairing.Pair) -> String {
            after?.text(at: pair.new) ?? before?.text(at: pair.old) ?? ""
        }
        func field(_ pair: ColumnPairing.Pair) -> String {
            "\(Self.escaped(comparison.name(of: pair))): \(Self.shown(text(of: pair)))"
        }
        let title =
            comparison.key.isEmpty
            ? "row \((row.new ?? row.old ?? 0) + 1)"
            : comparison.key.map(field).joined(separator: ", ")
        guard let before, let after else {
            let cells = comparison.columns.pairs.filter {
                !comparison.key.contains($0) && !text(of: $0).isEmpty
            }.map(field)
            return styled(
                (after == nil ? "- " : "+ ") + title + (cells.isEmpty ? "" : "  ")
                    + cells.joined(separator: ", "), after == nil ? .red : .green) + "\n"
        }
        return comparison.changedColumns(from: before, to: after).reduce(
            styled("~ " + title, .yellow) + "\n"
        ) { lines, pair in
            lines
                + "    \(Self.escaped(comparison.name(of: pair))): \(styled(Self.shown(before.text(at: pair.old)), .red)) → \(styled(Self.shown(after.text(at: pair.new)), .green))\n"
        }
    }
}
