import CCollation

/// Unicode's normal form C, in which an accented letter is the same bytes however it was typed.
@usableFromInline
package enum Composition {
    /// Nil if the text is composed already, is not UTF-8, or is over a kilobyte long.
    @usableFromInline
    static func composed(_ text: UnsafeBufferPointer<UInt8>) -> [UInt8]? {
        // The combining marks start at U+0300.
        guard text.count <= COLLATION_TEXT_LIMIT, text.contains(where: { $0 >= 0xCC }),
            let start = text.baseAddress
        else { return nil }
        return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 3 * text.count) { buffer in
            let composed = buffer.prefix(
                buffer.baseAddress.map { collation_compose(start, text.count, $0) } ?? 0)
            return composed.isEmpty || composed.elementsEqual(text) ? nil : Array(composed)
        }
    }

    /// Negative if `left` comes first by its composed bytes.
    package static func compare(
        _ left: UnsafeBufferPointer<UInt8>, _ right: UnsafeBufferPointer<UInt8>
    )
        -> Int
    {
        guard left.compare(right) != 0 else { return 0 }
        return (composed(left) ?? Array(left)).withUnsafeBufferPointer { left in
            (composed(right) ?? Array(right)).withUnsafeBufferPointer(left.compare)
        }
    }
}

extension UnsafeBufferPointer<UInt8> {
    @inlinable @inline(__always)
    package func withComposed<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        guard reduce(0, |) >= 0x80, let composed = Composition.composed(self) else {
            return body(self)
        }
        return composed.withUnsafeBufferPointer(body)
    }
}

extension [UInt8] {
    package func withComposed<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        withUnsafeBufferPointer { $0.withComposed(body) }
    }
}
