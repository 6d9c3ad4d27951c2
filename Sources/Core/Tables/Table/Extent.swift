/// How many rows a table has, as far as that is known.
package enum Extent: Equatable, Sendable {
    case exactly(Int)
    /// So many have been counted, and more may follow.
    case atLeast(Int)
    /// Counting has not yet found a row.
    case unknown

    /// The number of rows that can be read now.
    package var readableCount: Int {
        switch self {
        case .exactly(let count), .atLeast(let count): count
        case .unknown: 0
        }
    }

    package var isExact: Bool {
        if case .exactly = self { true } else { false }
    }
}
