/// Numbers distinct pairs of numbers in the order first seen. Each of a pair has up to 32 bits.
struct PairTable: Sendable {
    private struct Slot {
        var pair: UInt64 = 0
        /// The pair's number plus one, or zero in a free slot.
        var entry: UInt32 = 0
    }

    private(set) var count = 0
    private var slots = [Slot](repeating: Slot(), count: 256)

    @inline(__always)
    mutating func number(of first: Int, _ second: Int) -> Int {
        let pair = UInt64(truncatingIfNeeded: first &<< 32 | second)
        let entry = slots[slot(for: pair)].entry
        return entry == 0 ? insert(pair) : Int(entry) &- 1
    }

    func knownNumber(of first: Int, _ second: Int) -> Int? {
        let entry = slots[slot(for: UInt64(truncatingIfNeeded: first &<< 32 | second))].entry
        return entry == 0 ? nil : Int(entry) - 1
    }

    @inline(__always)
    private func slot(for pair: UInt64) -> Int {
        let product = pair.multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
        var slot =
            Int(truncatingIfNeeded: ((product.high ^ product.low) &* 0x9E37_79B9_7F4A_7C15) >> 32)
            & (slots.count &- 1)
        while slots[slot].entry != 0, slots[slot].pair != pair {
            slot = (slot &+ 1) & (slots.count &- 1)
        }
        return slot
    }

    private mutating func insert(_ pair: UInt64) -> Int {
        count += 1
        slots[slot(for: pair)] = Slot(pair: pair, entry: UInt32(count))
        // A small table can afford to be nearly empty, which saves steps.
        if count * (slots.count < 1 << 15 ? 8 : 2) > slots.count {
            let old = exchange(&slots, with: [Slot](repeating: Slot(), count: 2 * slots.count))
            for used in old where used.entry != 0 { slots[slot(for: used.pair)] = used }
        }
        return count - 1
    }
}
