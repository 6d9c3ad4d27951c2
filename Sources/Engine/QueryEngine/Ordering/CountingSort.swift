import FileSupport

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

    /// Here the keys are by position in `order`.
    static func distribute<Code>(
        _ order: SharedBuffer<UInt32>?, to sorted: SharedBuffer<UInt32>, by keys: Keys<Code>
    ) throws {
        let parts = try counts(of: keys, among: sorted.count)
        let starts = parts.map(\.counts.values)
        var total: UInt32 = 0
        for rank in 0..<keys.rankCount {
            for part in starts { total &+= exchange(&part[rank], with: total) }
        }
        _ = try WorkPool.share(parts.indices, among: parts.count) { numbers in
            let (positions, counts) = parts[numbers.lowerBound]
            let (next, sorted, order) = (counts.values, sorted.values, order?.values)
            keys.forEach(in: positions) { position, rank in
                sorted[Int(next[rank])] = order?[position] ?? UInt32(truncatingIfNeeded: position)
                next[rank] &+= 1
            }
        }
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
            keys.forEach(in: positions) { [values = counts.values] _, rank in values[rank] &+= 1 }
            return (positions, counts)
        }
    }
}

extension CountingSort.Keys {
    @inline(__always)
    fileprivate func forEach(
        in positions: Range<Int>, _ visit: (_ position: Int, _ rank: Int) -> Void
    ) {
        let codes = codes.values
        guard !ranks.isEmpty else {
            for position in positions { visit(position, Int(truncatingIfNeeded: codes[position])) }
            return
        }
        ranks.withUnsafeBufferPointer { ranks in
            for position in positions {
                visit(position, Int(ranks[Int(truncatingIfNeeded: codes[position])]))
            }
        }
    }
}
