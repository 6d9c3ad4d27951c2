import RowanTables
import Translation

/// One of the ways in which the filter panel can test a column.
package struct FilterCondition: Sendable {
    package static let all: [FilterCondition] = [
        FilterCondition(title: tr("contains"), test: Filter.Test.contains),
        comparing(tr("is"), .equal), comparing(tr("is not"), .notEqual),
        comparing(tr("is less than"), .less),
        comparing(tr("is at most"), .atMost), comparing(tr("is more than"), .greater),
        comparing(tr("is at least"), .atLeast),
        FilterCondition(title: tr("matches pattern"), test: Filter.Test.matches),
        FilterCondition(title: tr("is empty"), takesValue: false) { _ in .isEmpty(true) },
        FilterCondition(title: tr("is not empty"), takesValue: false) { _ in .isEmpty(false) },
        FilterCondition(title: tr("does not fit its type"), takesValue: false) { _ in .isMisfit },
    ]

    package let title: String
    package private(set) var takesValue: Bool = true

    let test: @Sendable (String) -> Filter.Test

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
