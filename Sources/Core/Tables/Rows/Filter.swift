/// A condition on one column.
@usableFromInline
package struct Filter: Equatable, Sendable {
    @usableFromInline
    package enum Comparison: String, CaseIterable, Sendable {
        case equal = "="
        case notEqual = "!="
        case less = "<"
        case atMost = "<="
        case greater = ">"
        case atLeast = ">="

        /// `order` is negative if the cell comes before the value.
        @inlinable package func holds(_ order: Int) -> Bool {
            switch self {
            case .equal: order == 0
            case .notEqual: order != 0
            case .less: order < 0
            case .atMost: order <= 0
            case .greater: order > 0
            case .atLeast: order >= 0
            }
        }
    }

    package enum Test: Equatable, Sendable {
        case compares(Comparison, String)
        /// In any letter case.
        case contains(String)
        /// A regular expression.
        case matches(String)
        case isEmpty(Bool)
        /// The cell is filled, and is not of its column's type.
        case isMisfit
        /// From the first value up to, but without, the second.
        case isWithin(String, String)
        /// The cell's bytes are one of these, or with `isInverted` none of them.
        case isAmong(Set<[UInt8]>, isInverted: Bool)

        /// Whether the column's type decides which cells pass.
        package var dependsOnType: Bool {
            switch self {
            case .compares, .isWithin, .isMisfit: true
            case .contains, .matches, .isEmpty, .isAmong: false
            }
        }
    }

    package var column: ColumnID
    package var test: Test

    package init(_ column: ColumnID, _ test: Test) {
        self.column = column
        self.test = test
    }
}
