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
        var bytes: [UInt8] = [.doubleQuote]
        for scalar in text.unicodeScalars {
            switch scalar {
            case "\"", "\\": bytes += [.backslash, UInt8(scalar.value)]
            case "\n": bytes += "\\n".utf8
            case "\r": bytes += "\\r".utf8
            case "\t": bytes += "\\t".utf8
            case _ where scalar.value < 0x20 || escapesUnicode && !scalar.isASCII:
                for unit in scalar.utf16 {
                    bytes += ("\\u" + String(0x10000 + Int(unit), radix: 16).dropFirst()).utf8
                }
            default: bytes += scalar.utf8
            }
        }
        return bytes + [.doubleQuote]
    }
}

extension UInt8 {
    package var opensJSON: Bool { self == UInt8(ascii: "{") || self == UInt8(ascii: "[") }
}
