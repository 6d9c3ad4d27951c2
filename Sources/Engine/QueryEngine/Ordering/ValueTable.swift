import CScan
import Glibc
import TableCore

/// Byte strings in one buffer.
struct ByteStrings: Sendable {
    fileprivate var bytes: [UInt8] = []
    fileprivate var bounds: [Int] = [0]

    var count: Int { bounds.count - 1 }

    mutating func append(_ value: UnsafeBufferPointer<UInt8>) {
        bytes.append(contentsOf: value)
        bounds.append(bytes.count)
    }

    @inline(__always)
    func withValue<Result>(_ number: Int, _ body: (UnsafeBufferPointer<UInt8>) throws -> Result)
        rethrows -> Result
    {
        try bytes.withUnsafeBufferPointer {
            try body(.init(rebasing: $0[bounds[number]..<bounds[number + 1]]))
        }
    }
}

/// Numbers distinct byte strings in the order first seen, without making a String of any.
struct ValueTable: Sendable {
    private(set) var values = ByteStrings()
    /// Open addressing. A slot has the top half of a value's hash and its number plus one, or is zero.
    private var slots = [UInt64](repeating: 0, count: 256)

    mutating func number(of value: UnsafeBufferPointer<UInt8>) -> Int {
        let tag = value.quickHash >> 32
        let slot = slot(for: value, tag: tag)
        if slots[slot] != 0 { return Int(slots[slot] & 0xFFFF_FFFF) - 1 }
        values.append(value)
        slots[slot] = tag << 32 | UInt64(values.count)
        if values.count * 2 > slots.count { grow() }
        return values.count - 1
    }

    /// Readies the processor's cache for numbering a column's cells. A look-up waits for memory three times
    /// in a row; here the waits of all of them overlap.
    func prefetch(rows: [Int], column: Int, of cells: BatchCells) {
        guard values.count > 4096 else { return }
        withUnsafeTemporaryAllocation(of: Int.self, capacity: rows.count) { places in
            slots.withUnsafeBufferPointer { slots in
                for index in places.indices {
                    places[index] =
                        Int(cells[rows[index], column].quickHash >> 32) & (slots.count &- 1)
                    scan_prefetch(slots.baseAddress?.advanced(by: places[index]))
                }
                values.bounds.withUnsafeBufferPointer { bounds in
                    for index in places.indices {
                        places[index] = max(Int(slots[places[index]] & 0xFFFF_FFFF) &- 1, 0)
                        scan_prefetch(bounds.baseAddress?.advanced(by: places[index]))
                    }
                    values.bytes.withUnsafeBufferPointer { bytes in
                        for number in places {
                            scan_prefetch(bytes.baseAddress?.advanced(by: bounds[number]))
                        }
                    }
                }
            }
        }
    }

    func contains(_ value: UnsafeBufferPointer<UInt8>) -> Bool {
        slots[slot(for: value, tag: value.quickHash >> 32)] != 0
    }

    /// The slot that holds `value`, or the free one where it belongs.
    @inline(__always)
    private func slot(for value: UnsafeBufferPointer<UInt8>, tag: UInt64) -> Int {
        var slot = Int(tag) & (slots.count &- 1)
        while case let entry = slots[slot], entry != 0,
            entry >> 32 != tag
                || values.withValue(Int(entry & 0xFFFF_FFFF) &- 1, { $0.compare(value) != 0 })
        {
            slot = (slot &+ 1) & (slots.count &- 1)
        }
        return slot
    }

    private mutating func grow() {
        var larger = [UInt64](repeating: 0, count: slots.count * 2)
        for entry in slots where entry != 0 {
            var slot = Int(entry >> 32) & (larger.count - 1)
            while larger[slot] != 0 { slot = (slot + 1) & (larger.count - 1) }
            larger[slot] = entry
        }
        slots = larger
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// Hashes eight bytes at a time.
    @inline(__always)
    fileprivate var quickHash: UInt64 {
        var hash = UInt64(truncatingIfNeeded: count) &* 0xD6E8_FEB8_6659_FD93
        func mix(_ word: UInt64) {
            let product = (hash ^ word).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
            hash = product.high ^ product.low
        }
        let raw = UnsafeRawBufferPointer(self)
        if count >= 8 {
            for offset in stride(from: 0, to: count &- 8, by: 8) {
                mix(raw.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
            }
            mix(raw.loadUnaligned(fromByteOffset: count &- 8, as: UInt64.self))
        } else {
            mix(reduce(0) { $0 &<< 8 | UInt64($1) })
        }
        mix(0)
        return hash
    }
}
