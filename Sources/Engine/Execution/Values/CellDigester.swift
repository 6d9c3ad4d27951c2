import RowanSupport

/// Makes 96 bits that stand for a text, with its accents composed. They are the top of a digest, whose low 32 are the caller's.
///
/// Texts with equal digests are taken for equal. The seeds are drawn anew in each run, so no file can be made to collide, and among
/// a hundred million different texts two share a digest less than once in 10^13 runs.
@usableFromInline
package struct CellDigester: Sendable {
    @usableFromInline let salts: (high: UInt64, low: UInt64)

    package init() { salts = (.random(in: .min ... .max), .random(in: .min ... .max)) }

    /// It is zero for an empty text.
    @inlinable @inline(__always)
    package func digest(of text: UnsafeBufferPointer<UInt8>) -> UInt128 {
        text.withComposed(digestOfBytes)
    }

    /// The same for bytes that are no text.
    @inlinable @inline(__always)
    package func digestOfBytes(_ bytes: UnsafeBufferPointer<UInt8>) -> UInt128 {
        UInt128(bytes.hash(salt: salts.high)) << 64
            | UInt128(bytes.hash(salt: salts.low) & ~0xFFFF_FFFF)
    }
}
