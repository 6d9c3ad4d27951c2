import FileSupport

/// A stable sort of rows by a word for each, on all cores. It passes over bits that never differ.
enum RadixSort {
    private static let bitsPerPass = 14

    static func sort(
        _ rows: inout SharedBuffer<UInt32>, by keys: SharedBuffer<UInt64>, progress: WorkProgress
    ) throws {
        guard let first = keys.values.first else { return }
        var differing = keys.values.reduce(0) { $0 | ($1 ^ first) }
        var shifts: [Int] = []
        while differing != 0 {
            shifts.append(differing.trailingZeroBitCount)
            differing &= UInt64.max << (differing.trailingZeroBitCount + bitsPerPass)
        }
        var spare = try SharedBuffer<UInt32>(count: rows.values.count)
        let digits = try SharedBuffer<UInt16>(count: rows.values.count)
        for (done, shift) in shifts.enumerated() {
            try progress.report(done, of: shifts.count)
            try pass(from: rows, to: spare, keys: keys, shift: shift, digits: digits)
            swap(&rows, &spare)
        }
    }

    private static func pass(
        from rows: SharedBuffer<UInt32>, to sorted: SharedBuffer<UInt32>,
        keys: SharedBuffer<UInt64>, shift: Int, digits: SharedBuffer<UInt16>
    ) throws {
        var parts = try WorkPool.share(rows.values.indices) { indices in
            let rows = rows.values
            let keys = keys.values
            let digits = digits.values
            // On its own, this loop has many reads under way at once.
            for index in indices {
                digits[index] =
                    UInt16(truncatingIfNeeded: keys[Int(rows[index])] &>> shift)
                    & (1 << bitsPerPass - 1)
            }
            var counts = [UInt32](repeating: 0, count: 1 << bitsPerPass)
            for index in indices { counts[Int(digits[index])] &+= 1 }
            return (indices: indices, starts: counts)
        }
        var total: UInt32 = 0
        for digit in 0..<1 << bitsPerPass {
            for part in parts.indices {
                let count = parts[part].starts[digit]
                parts[part].starts[digit] = total
                total += count
            }
        }
        _ = try WorkPool.share(parts.indices, among: parts.count) { [parts] numbers in
            var (indices, next) = parts[numbers.lowerBound]
            let rows = rows.values
            let sorted = sorted.values
            let digits = digits.values
            for index in indices {
                let digit = Int(digits[index])
                sorted[Int(next[digit])] = rows[index]
                next[digit] &+= 1
            }
        }
    }
}
