/// A buffer that grows only when it is asked to, so that filling it takes no checks.
@usableFromInline
package struct ByteSink: ~Copyable {
    @usableFromInline var start = UnsafeMutablePointer<UInt8>.allocate(capacity: 1)
    @usableFromInline var capacity = 1
    @usableFromInline package var count = 0

    package init() {}

    deinit {
        start.deallocate()
    }

    @inlinable package var bytes: UnsafeBufferPointer<UInt8> { .init(start: start, count: count) }

    /// Where the next byte goes.
    @inlinable package var end: UnsafeMutablePointer<UInt8> {
        get { start + count }
        set { count = newValue - start }
    }
    /// Where its room ends.
    @inlinable package var limit: UnsafeMutablePointer<UInt8> { start + capacity }

    @inlinable @inline(__always)
    package mutating func reserve(_ more: Int) {
        if count &+ more > capacity { grow(to: 2 * (count + more)) }
    }

    @inlinable @inline(__always)
    package mutating func put(_ byte: UInt8) {
        assert(count < capacity)
        start[count] = byte
        count &+= 1
    }

    @inlinable @inline(__always)
    package mutating func put(_ text: StaticString) {
        put(UnsafeBufferPointer(start: text.utf8Start, count: text.utf8CodeUnitCount))
    }

    /// Appends the digits of a number that is not negative.
    @inlinable
    package mutating func put(decimal number: Int) {
        let first = count
        var rest = number
        repeat {
            put(0x30 + UInt8(rest % 10))
            rest /= 10
        } while rest > 0
        var digits = UnsafeMutableBufferPointer(start: start + first, count: count - first)
        digits.reverse()
    }

    /// For text that is likely to be longer than a cell.
    @inlinable @inline(__always)
    package mutating func copy(_ text: UnsafeBufferPointer<UInt8>) {
        assert(count + text.count <= capacity)
        if let source = text.baseAddress { (start + count).update(from: source, count: text.count) }
        count &+= text.count
    }

    /// Appends a part of `whole`. It needs room for 32 more bytes, since copying a fixed length and taking some back needs no loop.
    @inlinable @inline(__always)
    package mutating func put(
        _ text: UnsafeBufferPointer<UInt8>, within whole: UnsafeBufferPointer<UInt8>
    ) {
        guard text.count <= 32, text.isFollowed(by: 32 &- text.count, within: whole) else {
            return copy(text)
        }
        put(
            value: UnsafeRawPointer(text.baseAddress.unsafelyUnwrapped).loadUnaligned(
                as: SIMD32<UInt8>.self))
        count &-= 32 &- text.count
    }

    /// Appends a value's own bytes.
    @inlinable @inline(__always)
    package mutating func put<Value: BitwiseCopyable>(value: Value) {
        assert(count + MemoryLayout<Value>.stride <= capacity)
        UnsafeMutableRawPointer(start + count).storeBytes(of: value, as: Value.self)
        count &+= MemoryLayout<Value>.stride
    }

    /// What `put(value:)` has appended, if that was all of one type.
    @inlinable
    package func values<Value: BitwiseCopyable>(of type: Value.Type) -> UnsafeBufferPointer<Value> {
        UnsafeRawBufferPointer(bytes).assumingMemoryBound(to: type)
    }

    /// Returns all the bits that `classes` has for the bytes. Most cells are too short for memcpy to pay.
    @inlinable @inline(__always) @discardableResult
    package mutating func put(
        _ text: UnsafeBufferPointer<UInt8>, classes: UnsafePointer<UInt8>? = nil
    )
        -> UInt8
    {
        assert(count + text.count <= capacity)
        var next = start + count
        var found = UInt8(0)
        for byte in text {
            next.pointee = byte
            next += 1
            found |= classes?[Int(byte)] ?? 0
        }
        count &+= text.count
        return found
    }

    @usableFromInline
    mutating func grow(to newCapacity: Int) {
        let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: newCapacity)
        larger.update(from: start, count: count)
        start.deallocate()
        start = larger
        capacity = newCapacity
    }
}
