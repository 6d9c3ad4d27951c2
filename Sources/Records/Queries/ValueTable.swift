/// Numbers distinct byte strings in the order first seen, without making a String of any.
struct ValueTable: Sendable {
    private var bytes: [UInt8] = []
    private var bounds: [Int] = [0]
    /// Open addressing. Each slot holds a value's number plus one, or zero.
    private var slots = [UInt32](repeating: 0, count: 256)

    var count: Int { bounds.count - 1 }

    func withValue<Result>(_ number: Int, _ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result
    {
        bytes.withUnsafeBufferPointer {
            body(.init(rebasing: $0[bounds[number]..<bounds[number + 1]]))
        }
    }

    mutating func number(of value: UnsafeBufferPointer<UInt8>) -> UInt32 {
        let slot = slot(for: value)
        if slots[slot] != 0 { return slots[slot] - 1 }
        bytes.append(contentsOf: value)
        bounds.append(bytes.count)
        slots[slot] = UInt32(count)
        if count * 2 > slots.count { grow() }
        return UInt32(count - 1)
    }

    /// The slot that holds `value`, or the free one where it belongs.
    private func slot(for value: UnsafeBufferPointer<UInt8>) -> Int {
        let hash = value.fnvHash
        var slot = Int(truncatingIfNeeded: hash ^ hash >> 32) & (slots.count - 1)
        while slots[slot] != 0, !withValue(Int(slots[slot]) - 1, { $0.elementsEqual(value) }) {
            slot = (slot + 1) & (slots.count - 1)
        }
        return slot
    }

    private mutating func grow() {
        slots = Array(repeating: 0, count: slots.count * 4)
        for number in 0..<count { slots[withValue(number, slot(for:))] = UInt32(number + 1) }
    }
}
