import Foundation

/// Estimates how many different hashes it has been given, by HyperLogLog. It is nearly always within two percent.
struct DistinctEstimate: Sendable {
    private static let indexBits = 14

    /// For each share of the hashes, the longest run of leading zeros, plus one.
    private var ranks = [UInt8](repeating: 0, count: 1 << indexBits)

    @inline(__always) mutating func add(hash: UInt64) {
        let index = Int(truncatingIfNeeded: hash) & (1 << Self.indexBits - 1)
        let rank = UInt8(truncatingIfNeeded: (hash | 1 << Self.indexBits).leadingZeroBitCount &+ 1)
        if rank > ranks[index] { ranks[index] = rank }
    }

    mutating func add(_ other: DistinctEstimate) { ranks = zip(ranks, other.ranks).map(max) }

    var count: Int {
        let size = Double(ranks.count)
        let estimate =
            0.7213 / (1 + 1.079 / size) * size * size / ranks.reduce(0) { $0 + exp2(-Double($1)) }
        let unused = Double(ranks.count { $0 == 0 })
        return Int(
            (estimate < 2.5 * size && unused > 0 ? size * log(size / unused) : estimate).rounded())
    }
}
