import RowanSupport
import RowanTables
import Translation

/// One of the ways in which the filter panel can test a column.
package struct FilterCondition: Sendable {
    package static let all: [FilterCondition] = [
        FilterCondition(title: tr("contains"), test: Filter.Test.contains),
        FilterCondition(title: tr("does not contain"), test: Filter.Test.lacks),
        FilterCondition(title: tr("starts with"), test: Filter.Test.starts),
        FilterCondition(title: tr("ends with"), test: Filter.Test.ends),
        comparing(tr("is"), .equal), comparing(tr("is not"), .notEqual),
        comparing(tr("is less than"), .less),
        comparing(tr("is at most"), .atMost), comparing(tr("is more than"), .greater),
        comparing(tr("is at least"), .atLeast),
        FilterCondition(title: tr("matches pattern"), test: Filter.Test.matches),
        FilterCondition(title: tr("is empty"), takesValue: false) { _ in .isEmpty(true) },
        FilterCondition(title: tr("is not empty"), takesValue: false) { _ in .isEmpty(false) },
        FilterCondition(title: tr("does not fit its type"), takesValue: false) { _ in .isMisfit },
    ]

    /// The filter panel has room for these as well.
    package static let between: FilterCondition = FilterCondition(title: tr("is between")) {
        .compares(.atLeast, $0)
    }
    package static let lastDays: FilterCondition = FilterCondition(
        title: tr("is in the last … days")
    ) { .inLast(days: Int($0.trimmed) ?? 0) }

    package let title: String
    package private(set) var takesValue: Bool = true

    let test: @Sendable (String) -> Filter.Test

    /// Those of the filter panel.
    package static func all(for type: ColumnType) -> [FilterCondition] {
        all + [between] + (type.isDate ? [lastDays] : [])
    }

    /// Dates are before and after each other.
    package func title(for type: ColumnType) -> String {
        guard type.isDate, !takesEnd, !takesDays, case .compares(let comparison, _) = test("")
        else { return title }
        return [
            .less: tr("is before"), .atMost: tr("is on or before"), .greater: tr("is after"),
            .atLeast: tr("is on or after"),
        ][comparison] ?? title
    }

    package var takesEnd: Bool { title == Self.between.title }
    package var takesDays: Bool { title == Self.lastDays.title }

    /// `end` is the second value, for one that takes it.
    func test(_ value: String, end: String) throws -> Filter.Test {
        guard !takesDays || (1...100_000).contains(Int(value.trimmed) ?? 0) else {
            throw DataError.refused(tr("Type a number of days, such as 30"))
        }
        guard takesEnd, !end.isEmpty else { return test(value) }
        return value.isEmpty ? .compares(.atMost, end) : .isBetween(value, end)
    }

    /// The index in `all` of the one that is likeliest for a type.
    package static func suggestion(for type: ColumnType) -> Int {
        let wanted: Filter.Test =
            type.isMeasured
            ? .compares(.atLeast, "") : type == .toggle ? .compares(.equal, "") : .contains("")
        return all.firstIndex { $0.test("") == wanted } ?? 0
    }

    private static func comparing(_ title: String, _ comparison: Filter.Comparison)
        -> FilterCondition
    {
        FilterCondition(title: title) { .compares(comparison, $0) }
    }
}
