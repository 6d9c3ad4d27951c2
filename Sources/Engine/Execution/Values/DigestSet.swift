import CScan
import RowanSupport

/// One core's share of a set of digests. Every core goes through all of them and takes only its own, so none waits for another,
/// and nothing has to be merged.
@usableFromInline
package struct DigestSet {
    @usableFromInline let slots: UnsafeMutableBufferPointer<UInt128>
    @usableFromInline let share: Int
    @usableFromInline let shareCount: Int

    /// Runs `work` on each share of a set with room for so many digests.
    package static func withShares<Result: Sendable>(
        capacity: Int, _ work: @escaping @Sendable (DigestSet) throws -> Result
    ) throws -> [Result] {
        let cores = WorkPool.cores(for: capacity)
        return try WorkPool.share(0..<cores, among: cores) { numbers in
            let slots = try SharedBuffer<UInt128>(count: capacity / cores * 4 / 3 + 4096)
            defer { withExtendedLifetime(slots) {} }
            return try work(
                DigestSet(slots: slots.values, share: numbers.lowerBound, shareCount: cores))
        }
    }

    /// Adds those of so many digests that are its own, in their order, and passes over any that is zero. `visit` gets each one's
    /// low bits, and those of the first that was like it, if there was one.
    @inlinable @inline(__always)
    package func insert(
        count: Int, digest: (Int) -> UInt128, visit: (_ own: UInt32, _ first: UInt32?) -> Void
    ) throws {
        let length = 256
        try withUnsafeTemporaryAllocation(of: UInt128.self, capacity: length) { taken in
            for start in stride(from: 0, to: count, by: length) {
                if start & 0xFFFF == 0 { try Self.checkCancellation() }
                var takenCount = 0
                for index in start..<min(start &+ length, count) {
                    let entry = digest(index)
                    let owner = (Int(UInt32(truncatingIfNeeded: entry >> 32)) &* shareCount) >> 32
                    taken[takenCount] = entry
                    takenCount &+= (owner == share ? 1 : 0) & (entry != 0 ? 1 : 0)
                }
                for entry in taken[..<takenCount] {
                    scan_prefetch(slots.baseAddress?.advanced(by: home(of: entry)))
                }
                for entry in taken[..<takenCount] {
                    var slot = home(of: entry)
                    while slots[slot] != 0, slots[slot] >> 32 != entry >> 32 {
                        slot = slot &+ 1 == slots.count ? 0 : slot &+ 1
                    }
                    let first = slots[slot]
                    if first == 0 { slots[slot] = entry }
                    visit(
                        UInt32(truncatingIfNeeded: entry),
                        first == 0 ? nil : UInt32(truncatingIfNeeded: first))
                }
            }
        }
    }

    @inlinable @inline(__always)
    func home(of entry: UInt128) -> Int {
        Int(
            truncatingIfNeeded: UInt64(truncatingIfNeeded: entry >> 64).multipliedFullWidth(
                by: UInt64(slots.count)
            ).high)
    }

    @usableFromInline static func checkCancellation() throws { try WorkProgress.checkCurrent() }
}
