/// Bytes that any thread can read at any offset.
protocol ByteSource: Sendable {
    var size: Int { get }

    /// Fills all of `buffer`, or throws.
    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws
}

extension ByteSource {
    /// The bytes of `range` that exist.
    func bytes(in range: Range<Int>) throws -> [UInt8] {
        let range = range.clamped(to: 0..<size)
        return try Array(unsafeUninitializedCapacity: range.count) { buffer, count in
            let wanted = UnsafeMutableRawBufferPointer(
                start: buffer.baseAddress, count: range.count)
            try read(into: wanted, at: range.lowerBound)
            count = range.count
        }
    }
}
