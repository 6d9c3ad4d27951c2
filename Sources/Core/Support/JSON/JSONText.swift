/// Checks and spells single JSON values. Cells can hold these whatever the format of their file.
package enum JSONText {
    /// Unless `isFinal`, the start of a value will do.
    package static func isOneValue(_ bytes: ArraySlice<UInt8>, isFinal: Bool) -> Bool {
        bytes.withUnsafeBufferPointer { bytes in
            var scanner = JSONScanner(bytes: bytes, isFinal: isFinal)
            do throws(JSONScanner.Stop) {
                try scanner.skipValue()
                return try scanner.peekIfAny() == nil
            } catch {
                if case .needsMore = error { return true } else { return false }
            }
        }
    }

    /// Whether it has NaN, Infinity or a bare tab, which Rowan reads and a strict reader does not.
    package static func isLax(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        var isInString = false
        var isEscaped = false
        return cell.contains { byte in
            if byte == .doubleQuote, !isEscaped { isInString.toggle() }
            isEscaped = byte == .backslash && !isEscaped
            return isInString
                ? byte == .tab : byte == UInt8(ascii: "N") || byte == UInt8(ascii: "I")
        }
    }

    package static func quoted(_ text: String, escapesUnicode: Bool = false) -> [UInt8] {
        var sink = ByteSink()
        sink.reserve(6 * text.utf8.count + 16)
        text.withBytes { quote($0, to: &sink) }
        guard escapesUnicode else { return Array(sink.bytes) }
        return String(decoding: sink.bytes, as: UTF8.self).utf16.flatMap { unit in
            unit < 0x80
                ? [UInt8(unit)]
                : Array(("\\u" + String(0x10000 + Int(unit), radix: 16).dropFirst()).utf8)
        }
    }

    /// The sink has room for six bytes for each of the text's.
    package static func quote(_ cell: UnsafeBufferPointer<UInt8>, to sink: inout ByteSink) {
        sink.put(.doubleQuote)
        for byte in cell {
            switch Unicode.Scalar(byte) {
            case "\"": sink.put("\\\"")
            case "\\": sink.put("\\\\")
            case "\n": sink.put("\\n")
            case "\r": sink.put("\\r")
            case "\t": sink.put("\\t")
            case ..<" ":
                sink.put("\\u00")
                for digit in [byte].hexadecimal { sink.put(digit) }
            default: sink.put(byte)
            }
        }
        sink.put(.doubleQuote)
    }
}

extension UInt8 {
    package var opensJSON: Bool { self == UInt8(ascii: "{") || self == UInt8(ascii: "[") }
}
