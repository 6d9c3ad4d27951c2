import CScan
import RowanSupport

/// A stable sort of indices by small keys, in one pass on all cores.
enum CountingSort {
    struct Keys<Code: FixedWidthInteger & Sendable>: Sendable {
        var codes: SharedBuffer<Code>
        /// What each code sorts by. Empty if that is the code itself.
        var ranks: [UInt32] = []
        let rankCount: Int
    }

    /// The keys are by index. With no `order`, the indices start in their own.
    static func sort(_ order: SharedBuffer<UInt32>?, by keys: Keys<UInt32>) throws -> SharedBuffer<
        UInt32
    > {
        var inOrder = keys
        if let order { inOrder.codes = try keys.codes.gathered(at: order) }
        let sorted = try SharedBuffer<UInt32>(count: inOrder.codes.count)
        try distribute(order, to: sorted, by: inOrder)
        return sorted
    }

    /// Here the keys are by position in `order`. Returns where each rank ends.
    @discardableResult
    static func distribute<Code>(
        _ order: SharedBuffer<UInt32>?, to sorted: SharedBuffer<UInt32>, by keys: Keys<Code>
    ) throws -> SharedBuffer<UInt32> {
        let parts = try counts(of: keys, among: sorted.count)
        let starts = parts.map(\.counts.values)
        var total: UInt32 = 0
        for rank in 0..<keys.rankCount {
            for part in starts { total &+= exchange(&part[rank], with: total) }
        }
        _ = try WorkPool.share(parts.indices, among: parts.count) { numbers in
            let (positions, counts) = parts[numbers.lowerBound]
            let next = counts.values
            let sorted = sorted.values
            let order = order?.values
            keys.forEachRun(in: positions, indexing: next) { start, slots in
                for index in slots.indices {
                    let rank = slots[index]
                    slots[index] = Int(next[rank])
                    next[rank] &+= 1
                    scan_prefetch(sorted.baseAddress?.advanced(by: slots[index]))
                }
                for index in slots.indices {
                    sorted[slots[index]] =
                        order?[start &+ index] ?? UInt32(truncatingIfNeeded: start &+ index)
                }
            }
        }
        return parts[parts.count - 1].counts
    }

    /// How often each code occurs.
    static func histogram(of codes: SharedBuffer<UInt32>, size: Int) throws -> [UInt32] {
        var totals = [UInt32](repeating: 0, count: size)
        for part in try counts(of: Keys(codes: codes, rankCount: size), among: codes.count) {
            let counts = part.counts.values
            totals.withUnsafeMutableBufferPointer {
                for code in $0.indices { $0[code] &+= counts[code] }
            }
        }
        return totals
    }

    private static func counts<Code>(of keys: Keys<Code>, among count: Int) throws -> [(
        positions: Range<Int>, counts: SharedBuffer<UInt32>
    )] {
        // Each core has counts of its own, which should not outgrow the rows.
        let cores = min(WorkPool.cores(for: count), max(count / max(keys.rankCount, 1), 2))
        return try WorkPool.share(0..<count, among: cores) { positions in
            let counts = try SharedBuffer<UInt32>(count: keys.rankCount)
            let values = counts.values
            keys.forEachRun(in: positions, indexing: values) { _, ranks in
                for rank in ranks { values[rank] &+= 1 }
            }
            return (positions, counts)
        }
    }
}

extension CountingSort.Keys {
    /// Hands over the ranks of a few positions at a time. Their places in `table` are asked for first, so that
    /// the waits for memory overlap.
    @inline(__always)
    fileprivate func forEachRun(
        in positions: Range<Int>, indexing table: UnsafeMutableBufferPointer<UInt32>,
        _ visit: (_ start: Int, _ ranks: UnsafeMutableBufferPointer<Int>) -> Void
    ) {
        let codes = codes.values
        let length = 128
        withUnsafeTemporaryAllocation(of: Int.self, capacity: length) { room in
            ranks.withUnsafeBufferPointer { ranks in
                for start in stride(
                    from: positions.lowerBound, to: positions.upperBound, by: length)
                {
                    let run = UnsafeMutableBufferPointer(
                        rebasing: room[..<min(length, positions.upperBound - start)])
                    for index in run.indices {
                        run[index] = Int(truncatingIfNeeded: codes[start &+ index])
                    }
                    if !ranks.isEmpty {
                        if ranks.count > 1 << 16 {
                            for code in run { scan_prefetch(ranks.baseAddress?.advanced(by: code)) }
                        }
                        for index in run.indices { run[index] = Int(ranks[run[index]]) }
                    }
                    if table.count > 1 << 16 {
                        for rank in run { scan_prefetch(table.baseAddress?.advanced(by: rank)) }
                    }
                    visit(start, run)
                }
            }
        }
    }
}
