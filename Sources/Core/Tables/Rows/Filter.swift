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
        /// These take no account of letter case, or of the spaces around a cell.
        case starts(String)
        case ends(String)
        /// The opposite of `contains`.
        case lacks(String)
        /// A regular expression.
        case matches(String)
        case isEmpty(Bool)
        /// The cell is filled, and is not of its column's type.
        case isMisfit
        /// From the first value up to, but without, the second.
        case isWithin(String, String)
        /// From the first value to the second, with both.
        case isBetween(String, String)
        /// The cell's bytes are one of these, or with `isInverted` none of them.
        case isAmong(Set<[UInt8]>, isInverted: Bool)

        /// Whether the column's type decides which cells pass.
        package var dependsOnType: Bool {
            switch self {
            case .compares, .isWithin, .isBetween, .isMisfit: true
            case .contains, .starts, .ends, .lacks, .matches, .isEmpty, .isAmong: false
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

extension Filter.Test {
    /// The dates of today and the days before it. It stays relative, so a view that is kept moves with the calendar.
    package static func inLast(days: Int) -> Filter.Test {
        .isBetween("today-\(days - 1)", "today")
    }

    /// The number of days, if it is such a test.
    package var lastDays: Int? {
        guard case .isBetween(let start, "today") = self, start.hasPrefix("today-") else {
            return nil
        }
        return UInt32(start.dropFirst("today-".count)).map { Int($0) + 1 }
    }
}
