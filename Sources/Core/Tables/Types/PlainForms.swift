extension UnsafeBufferPointer<UInt8> {
    /// The text with the digits of any script, full-width signs and odd spaces written in ASCII. Nil if
    /// it has none of those.
    var withPlainDigits: [UInt8]? {
        guard count <= 160, contains(where: { $0 >= 0xC2 }) else { return nil }
        var plain: [UInt8] = []
        for scalar in String(decoding: self, as: UTF8.self).unicodeScalars {
            switch scalar {
            case ..<"\u{80}": plain.append(UInt8(scalar.value))
            case "\u{FF01}"..."\u{FF5E}": plain.append(UInt8(scalar.value - 0xFEE0))
            // Japanese accounts mark a loss with a triangle.
            case "−", "–", "‐", "▲", "△": plain.append(UInt8(ascii: "-"))
            case "\u{66B}": plain.append(.period)
            case "\u{66C}": plain.append(.comma)
            case "\u{66A}": plain.append(UInt8(ascii: "%"))
            case _ where scalar.properties.isWhitespace: plain.append(.space)
            case _ where scalar.properties.isBidiControl: break
            case _ where scalar.properties.numericType == .decimal:
                plain.append(0x30 + UInt8(scalar.properties.numericValue ?? 0))
            default: plain += scalar.utf8
            }
        }
        return plain.elementsEqual(self) ? nil : plain
    }

}
