import RowanSupport
import Translation

/// Stored views have filters in this form, so a change needs a new version of those.
extension Filter: Codable {
    private struct Stored: Codable {
        let column: ColumnID
        let test: String
        var values: [String] = []
        var cells: [[UInt8]]?
    }

    @usableFromInline
    package init(from decoder: any Decoder) throws {
        let stored = try Stored(from: decoder)
        let values = stored.values
        let test: Test? =
            switch (stored.test, values.count) {
            case ("contains", 1): .contains(values[0])
            case ("starts", 1): .starts(values[0])
            case ("ends", 1): .ends(values[0])
            case ("lacks", 1): .lacks(values[0])
            case ("between", 2): .isBetween(values[0], values[1])
            case ("matches", 1): .matches(values[0])
            case ("empty", 0), ("filled", 0): .isEmpty(stored.test == "empty")
            case ("misfit", 0): .isMisfit
            case ("within", 2): .isWithin(values[0], values[1])
            case ("among", 0), ("outside", 0):
                stored.cells.map { .isAmong(Set($0), isInverted: stored.test == "outside") }
            case (let sign, 1): Comparison(rawValue: sign).map { .compares($0, values[0]) }
            default: nil
            }
        guard let test else {
            throw DataError.refused(tr("There is no filter “%s”", stored.test.excerpt))
        }
        self.init(stored.column, test)
    }

    @usableFromInline
    package func encode(to encoder: any Encoder) throws {
        let stored =
            switch test {
            case .compares(let comparison, let value):
                Stored(column: column, test: comparison.rawValue, values: [value])
            case .contains(let value): Stored(column: column, test: "contains", values: [value])
            case .starts(let value): Stored(column: column, test: "starts", values: [value])
            case .ends(let value): Stored(column: column, test: "ends", values: [value])
            case .lacks(let value): Stored(column: column, test: "lacks", values: [value])
            case .isBetween(let start, let end):
                Stored(column: column, test: "between", values: [start, end])
            case .matches(let value): Stored(column: column, test: "matches", values: [value])
            case .isEmpty(let isEmpty): Stored(column: column, test: isEmpty ? "empty" : "filled")
            case .isMisfit: Stored(column: column, test: "misfit")
            case .isWithin(let start, let end):
                Stored(column: column, test: "within", values: [start, end])
            case .isAmong(let ticked, let isInverted):
                Stored(
                    column: column, test: isInverted ? "outside" : "among",
                    cells: ticked.sorted { $0.lexicographicallyPrecedes($1) })
            }
        try stored.encode(to: encoder)
    }
}
