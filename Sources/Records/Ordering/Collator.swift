import CCollation

/// Orders text as people expect: by their language's rules, with "9" before "10". It is for one thread.
final class Collator {
    private let collation = collation_open()
    private var buffer = [UInt8](repeating: 0, count: 256)

    deinit {
        collation.map(collation_close)
    }

    /// Bytes that sort as the text does. Past its first kilobyte, a text counts by its own bytes.
    func key(for text: UnsafeBufferPointer<UInt8>) -> [UInt8] {
        guard let collation else { return Array(text) }
        let length = collation_key(collation, text.baseAddress, text.count, &buffer, buffer.count)
        guard length > buffer.count else {
            var key = Array(buffer.prefix(length))
            key += text.dropFirst(Int(COLLATION_TEXT_LIMIT))
            return key
        }
        buffer = Array(repeating: 0, count: length)
        return key(for: text)
    }

    /// Negative if `left` comes first.
    func compare(_ left: UnsafeBufferPointer<UInt8>, _ right: UnsafeBufferPointer<UInt8>) -> Int {
        collation.map {
            Int(collation_compare($0, left.baseAddress, left.count, right.baseAddress, right.count))
        }
            ?? left.compare(right)
    }
}
