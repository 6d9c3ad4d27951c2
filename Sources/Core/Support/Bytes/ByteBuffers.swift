import Glibc

extension UnsafeBufferPointer<UInt8> {
    /// Negative if these bytes come first.
    @inlinable package func compare(_ other: Self) -> Int {
        guard let mine = baseAddress, let theirs = other.baseAddress else {
            return count - other.count
        }
        let order = Int(memcmp(mine, theirs, Swift.min(count, other.count)))
        return order != 0 ? order : count - other.count
    }

    @inlinable package var isValidUTF8: Bool {
        reduce(0, |) < 0x80 || (try? UTF8Span(validating: span)) != nil
    }

    /// Whether so many bytes after it can be read too, because `whole` has both.
    @inlinable @inline(__always)
    package func isFollowed(by more: Int, within whole: Self) -> Bool {
        Int(bitPattern: baseAddress) >= Int(bitPattern: whole.baseAddress)
            && Int(bitPattern: baseAddress) &+ count &+ more <= Int(bitPattern: whole.baseAddress)
                &+ whole.count
    }

    /// Without the spaces and tabs that pad it.
    @inlinable @inline(__always)
    package var trimmed: UnsafeBufferPointer<UInt8> {
        var start = 0
        var end = count
        while start < end, self[start].isBlank { start &+= 1 }
        while start < end, self[end &- 1].isBlank { end &-= 1 }
        return UnsafeBufferPointer(rebasing: self[start..<end])
    }
}

extension Collection<UInt8> {
    /// Two capital digits for each byte.
    @inlinable package var hexadecimal: [UInt8] {
        var digits: [UInt8] = []
        digits.reserveCapacity(2 * count)
        func add(_ half: UInt8) { digits.append(half + (half < 10 ? 0x30 : 0x37)) }
        for byte in self {
            add(byte >> 4)
            add(byte & 15)
        }
        return digits
    }
}

extension [UInt64] {
    /// For a large table that is read in no order, and would otherwise miss the processor's cache of addresses at every step.
    package init(zerosOnHugePages count: Int) {
        self.init(unsafeUninitializedCapacity: count) { words, initialized in
            let pageSize = 2 << 20
            let start = (Int(bitPattern: words.baseAddress) / pageSize + 1) * pageSize
            let length =
                (Int(bitPattern: words.baseAddress) + 8 * count - start) / pageSize * pageSize
            if length > 0 { madvise(.init(bitPattern: start), length, MADV_HUGEPAGE) }
            words.initialize(repeating: 0)
            initialized = count
        }
    }
}
