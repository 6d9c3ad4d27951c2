import CZlib

/// The records of a file that is only appended to. Each is its length, its bytes and their CRC-32, so that
/// one which a crash cut short is known.
package enum LogRecord {
    package typealias Output = (UnsafeRawBufferPointer) throws -> Void

    private static let bufferSize = 1 << 20

    /// `encode` is called twice, first to measure. Returns the number of bytes written.
    package static func write(to output: @escaping Output, _ encode: (Output) throws -> Void) throws
        -> Int
    {
        var length = 0
        try encode { length += $0.count }
        var buffer = withUnsafeBytes(of: length.littleEndian, Array.init)
        var checksum = uLong(0)
        try encode { bytes in
            guard !bytes.isEmpty else { return }
            checksum = crc32_z(checksum, bytes.baseAddress, bytes.count)
            buffer.append(contentsOf: bytes.assumingMemoryBound(to: UInt8.self))
            guard buffer.count >= bufferSize else { return }
            try buffer.withUnsafeBytes(output)
            buffer.removeAll(keepingCapacity: true)
        }
        withUnsafeBytes(of: UInt32(checksum).littleEndian) { buffer += $0 }
        try buffer.withUnsafeBytes(output)
        return length + 12
    }

    /// Leaves out a last record that is not whole. Nil if any other is damaged.
    package static func all(in bytes: ArraySlice<UInt8>) -> [ArraySlice<UInt8>]? {
        var records: [ArraySlice<UInt8>] = []
        var rest = bytes
        while rest.count > 12 {
            let length = Int(littleEndian: rest.withUnsafeBytes { $0.loadUnaligned(as: Int.self) })
            guard (1...rest.count - 12).contains(length) else { break }
            let record = rest.dropFirst(8).prefix(length)
            rest = rest.dropFirst(8 + length)
            let expected = rest.withUnsafeBytes { $0.loadUnaligned(as: UInt32.self) }
            rest = rest.dropFirst(4)
            let checksum = record.withUnsafeBufferPointer { crc32_z(0, $0.baseAddress, $0.count) }
            guard checksum == UInt32(littleEndian: expected) else {
                return rest.isEmpty ? records : nil
            }
            records.append(record)
        }
        return records
    }
}
