import CCollation
import CGtkBridge

/// Makes the comparisons that a source's `order` and a sortable column take.
///
/// Text goes in its *natural order*: by the rules of the user's language, with little regard to case and accents, and
/// with “Item 2” before “Item 10”.
@MainActor
public enum Order {
    private static let collation: OpaquePointer? = {
        let name =
            g_get_language_names_with_category("LC_COLLATE")?.pointee.map { String(cString: $0) }
            ?? ""
        let locale = String(name.prefix { $0 != "." && $0 != "@" })
        // The C locale would sort by code point, with all capitals first.
        return collation_open(["C", "POSIX"].contains(locale) ? "" : locale)
    }()

    /// From the least value of each item to the greatest, or the reverse.
    public static func by<Item, Key: Comparable>(
        _ key: @escaping (Item) -> Key, descending: Bool = false
    ) -> (Item, Item) -> Bool {
        let precedes: (Key, Key) -> Bool = comparison()
        return descending ? { precedes(key($1), key($0)) } : { precedes(key($0), key($1)) }
    }

    /// The same by a value that may be missing, which counts as the greatest.
    @_disfavoredOverload
    public static func by<Item, Key: Comparable>(
        _ key: @escaping (Item) -> Key?, descending: Bool = false
    ) -> (Item, Item) -> Bool {
        let precedes: (Key, Key) -> Bool = comparison()
        func ascends(_ left: Item, _ right: Item) -> Bool {
            key(left).map { first in key(right).map { precedes(first, $0) } ?? true } ?? false
        }
        return descending ? { ascends($1, $0) } : ascends
    }

    /// The same by a flag, with false first.
    public static func by<Item>(_ key: @escaping (Item) -> Bool, descending: Bool = false) -> (
        Item, Item
    ) -> Bool {
        by({ key($0) ? 1 : 0 }, descending: descending)
    }

    private static func comparison<Key: Comparable>() -> (Key, Key) -> Bool {
        guard Key.self == String.self else { return { $0 < $1 } }
        return { precedes(unsafeBitCast($0, to: String.self), unsafeBitCast($1, to: String.self)) }
    }

    private static func precedes(_ left: String, _ right: String) -> Bool {
        guard let collation else { return left < right }
        var left = left
        var right = right
        return left.withUTF8 { first in
            right.withUTF8 {
                collation_compare(
                    collation, first.baseAddress, first.count, $0.baseAddress, $0.count) < 0
            }
        }
    }
}
