/// Where a number, a date, a time or a toggle sorts in its column.
@usableFromInline
package struct TypedKey: Comparable, Sendable {
    /// A head takes 62 bits. These come after all of them: other text, and then cells with no value.
    package static let text: UInt64 = 1 << 62
    package static let empty: UInt64 = 2 << 62

    @usableFromInline package let head: UInt64
    /// They are zero unless a number has more than twelve digits, or a time has nanoseconds.
    @usableFromInline package let middle: Int64
    @usableFromInline package let low: Int64

    package init(head: UInt64, middle: Int64 = 0, low: Int64 = 0) {
        self.head = head
        self.middle = middle
        self.low = low
    }

    @inlinable package static func < (left: TypedKey, right: TypedKey) -> Bool {
        (left.head, left.middle, left.low) < (right.head, right.middle, right.low)
    }

}
