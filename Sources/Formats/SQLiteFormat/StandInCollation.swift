import RowanSupport
import RowanTables
import Translation

/// Takes the place of a collation that only some other program has, such as Android's `LOCALIZED`.
final class StandInCollation {
    private enum Order: CaseIterable {
        case allEqual, backwards, alphabetical
    }

    /// Nil until a statement has needed it.
    var name: String?
    private var order = Order.allEqual
    private var hasCompared = false
    private lazy var collator = Collator()

    func compare(_ left: UnsafeBufferPointer<UInt8>, _ right: UnsafeBufferPointer<UInt8>) -> Int32 {
        hasCompared = true
        switch order {
        case .allEqual: return 0
        case .backwards: return Int32(right.compare(left).signum())
        case .alphabetical: return Int32(collator.compare(left, right).signum())
        }
    }

    /// Makes sure that a view has the same rows under collations that differ as far as they can, and leaves it sorting
    /// alphabetically. Returns what to say of its order, if that is not the program's own.
    func settle(for statement: Statement, ofView view: String) throws -> Finding? {
        guard let name else { return nil }
        var digests = Set<UInt64>()
        for next in Order.allCases {
            order = next
            digests.insert(try Self.digest(of: statement))
            guard hasCompared else { return nil }
        }
        guard digests.count == 1 else {
            throw DataError.refused(
                tr(
                    "The rows of “%s” depend on the collation %s, which only the program that made the database has. Open its tables instead",
                    view.excerpt, name.excerpt))
        }
        return Finding(
            .note,
            tr(
                "“%s” is sorted alphabetically, in place of its program's collation %s",
                view.excerpt, name.excerpt))
    }

    /// It is the same for the same rows in any order.
    private static func digest(of statement: Statement) throws -> UInt64 {
        defer { statement.restart(with: []) }
        var sum: UInt64 = 0
        while try statement.step() {
            var hasher = Hasher()
            for column in 0..<statement.columnCount {
                hasher.combine(Array(statement.text(column).utf8))
            }
            sum &+= UInt64(truncatingIfNeeded: hasher.finalize())
        }
        return sum
    }
}
