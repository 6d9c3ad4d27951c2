/// Counting lines, each of which LF, CR or CRLF ends.
extension ByteSource {
    package func offset(afterLines count: Int, from start: Int) throws -> Int {
        var offset = start
        var left = count
        var previous = UInt8(0)
        while count > 0 {
            let bytes = try bytes(in: offset..<offset + (64 << 10))
            guard !bytes.isEmpty else { break }
            for byte in bytes {
                let endsPair = byte == .lineFeed && previous == .carriageReturn
                guard left > 0 || endsPair else { return offset }
                if byte.isLineEnd, !endsPair { left -= 1 }
                offset = offset + 1
                previous = byte
            }
        }
        return offset
    }

    /// Empty lines at the very end do not count. It is `start` if there are not so many.
    package func offset(beforeLastLines count: Int, after start: Int) throws -> Int {
        var offset = try size(upTo: .max)
        var left = count
        var following = UInt8(0)
        var hasText = false
        while offset > start {
            for byte in try bytes(in: max(offset - (64 << 10), start)..<offset).reversed() {
                hasText = hasText || !byte.isLineEnd
                if hasText, byte.isLineEnd, byte == .lineFeed || following != .lineFeed {
                    left -= 1
                }
                guard left > 0 else { return offset }
                offset = offset - 1
                following = byte
            }
        }
        return start
    }

    /// The number that `offset(beforeLastLines:after:)` would find this offset by.
    package func lineCount(from start: Int) throws -> Int {
        var count = 0
        var pendingCount = 1
        var previous = UInt8(0)
        for offset in try stride(from: start, to: size(upTo: .max), by: 1 << 20) {
            for byte in try bytes(in: offset..<offset + (1 << 20)) {
                if !byte.isLineEnd {
                    count += exchange(&pendingCount, with: 0)
                } else if byte != .lineFeed || previous != .carriageReturn {
                    pendingCount += 1
                }
                previous = byte
            }
        }
        return count
    }
}
