import RowanSupport

/// A stable sort of indices by a word for each, on all cores. It passes over bits that never differ.
enum RadixSort {
    /// With no `order`, the indices start in their own.
    static func sort(
        _ order: consuming SharedBuffer<UInt32>?, count: Int, by keys: SharedBuffer<UInt64>,
        progress: WorkProgress
    ) throws -> SharedBuffer<UInt32> {
        let width = count < 1 << 14 ? 8 : 14
        var differing = try WorkPool.share(0..<count, among: WorkPool.cores(for: count)) {
            indices in
            let (keys, first) = (keys.values, count > 0 ? keys.values[0] : 0)
            return indices.reduce(0) { $0 | (keys[$1] ^ first) }
        }.reduce(0, |)
        var shifts: [Int] = []
        repeat {
            shifts.append(differing.trailingZeroBitCount)
            differing &= UInt64.max << (differing.trailingZeroBitCount + width)
        } while differing != 0
        var order = order
        var sorted = try SharedBuffer<UInt32>(count: count)
        let digits = try SharedBuffer<UInt16>(count: count)
        for (done, shift) in shifts.enumerated() {
            try progress.report(done, of: shifts.count)
            if done > 0 {
                sorted = try exchange(&order, with: sorted) ?? SharedBuffer(count: count)
            }
            try fill(digits, from: keys, shift: shift, width: width, in: order, using: sorted)
            try CountingSort.distribute(
                order, to: sorted, by: .init(codes: digits, rankCount: 1 << width))
        }
        return sorted
    }

    /// The digits go to `spare` first, where reading them in any order misses the processor's cache less.
    private static func fill(
        _ digits: SharedBuffer<UInt16>, from keys: SharedBuffer<UInt64>, shift: Int, width: Int,
        in order: SharedBuffer<UInt32>?, using spare: SharedBuffer<UInt32>
    ) throws {
        func inParallel(
            _ work: @escaping @Sendable (Range<Int>, UnsafeMutableBufferPointer<UInt16>) -> Void
        ) throws {
            _ = try WorkPool.share(0..<digits.count, among: WorkPool.cores(for: digits.count)) {
                range in
                spare.values.withMemoryRebound(to: UInt16.self) { work(range, $0) }
            }
        }
        try inParallel { indices, spare in
            let keys = keys.values
            let byIndex = order == nil ? digits.values : spare
            for index in indices {
                byIndex[index] =
                    UInt16(truncatingIfNeeded: keys[index] &>> shift) & (1 &<< width &- 1)
            }
        }
        guard let order else { return }
        try inParallel { positions, byIndex in
            let order = order.values
            let digits = digits.values
            for position in positions { digits[position] = byIndex[Int(order[position])] }
        }
    }
}
