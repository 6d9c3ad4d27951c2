import RowanSupport
import RowanTables

/// A column that numbers the rows in their order, such as 0, 1, 2 or R010, R020, R030.
package struct RowCounter: Hashable, Sendable {
    private static let sampleSize = 500

    private let prefix: String
    private let start: Int
    /// Zero if a table has too few rows to show it.
    private let step: Int
    /// How many digits it pads its numbers to.
    private let width: Int

    /// Nil unless the column numbers every row without a gap, from 0, from 1 or from its step.
    package init?(at place: Int, of table: any Table, progress: WorkProgress) throws {
        let first = try Self.texts(at: place, of: table, count: 2).map(Self.parse)
        guard let one = first.first ?? nil, let two = first.last ?? nil else { return nil }
        prefix = one.prefix
        start = one.number
        step = two.number - one.number
        width = one.width
        guard step > 0 || table.rowCount == 1, start <= 1 || start == step else { return nil }
        var row = 0
        while row < table.rowCount {
            try progress.checkCancellation()
            let batch = try table.read(
                row..<table.rowCount, columns: ColumnSet([table.columnIDs[place]]))
            guard
                (row..<batch.rows.upperBound).allSatisfy({
                    batch.text(row: $0, column: place) == text(at: $0)
                })
            else { return nil }
            row = batch.rows.upperBound
        }
    }

    private init(_ other: RowCounter, step: Int) {
        prefix = other.prefix
        start = other.start
        width = other.width
        self.step = step
    }

    /// The same counter with a step, which it takes from another version if it has none.
    package func stepping(like others: [RowCounter]) -> RowCounter {
        RowCounter(self, step: ([self] + others).map(\.step).first { $0 > 0 } ?? 1)
    }

    package func text(at row: Int) -> String {
        let digits = String(start + row * step)
        return prefix + String(repeating: "0", count: max(width - digits.utf8.count, 0)) + digits
    }

    /// Whether most of a column's first cells count on from the one above, or start again as the lines of an order do.
    static func resembles(columnAt place: Int, of table: any Table) throws -> Bool {
        let texts = try texts(at: place, of: table, count: sampleSize)
        let numbers = texts.compactMap { parse($0)?.number }
        let steps = zip(numbers, numbers.dropFirst()).map { $1 - $0 }.filter { $0 > 0 }
        guard let usual = Dictionary(grouping: steps, by: \.self).values.map(\.count).max() else {
            return false
        }
        let restarts = numbers.dropFirst().count { $0 == numbers[0] }
        return 2 * (usual + restarts) >= texts.count - 1
    }

    /// Whether each of a column's first cells is one more than the one above, or starts again from 0 or 1.
    static func countsByOne(columnAt place: Int, of table: any Table) throws -> Bool {
        guard table.columns[place].type == .integer else { return false }
        let numbers = try texts(at: place, of: table, count: sampleSize).map { parse($0)?.number }
        guard let start = numbers.first ?? nil, start <= 1 else { return false }
        return zip(numbers, numbers.dropFirst()).allSatisfy { above, number in
            number == start || number != nil && number == above.map { $0 + 1 }
        }
    }

    private static func texts(at place: Int, of table: any Table, count: Int) throws -> [String] {
        var texts: [String] = []
        try table.forEach(of: 0..<min(table.rowCount, count), cellLimit: 64) {
            texts.append($1.text(row: $0, column: place))
        }
        return texts
    }

    /// Nine digits at most, so that no arithmetic on them overflows.
    private static func parse(_ text: String) -> (prefix: String, number: Int, width: Int)? {
        let digits = text.drop { !$0.isNumber }
        guard digits.utf8.count <= 9, digits.utf8.allSatisfy(\.isDigit), let number = Int(digits)
        else { return nil }
        return (String(text[..<digits.startIndex]), number, digits.first == "0" ? digits.count : 1)
    }
}
