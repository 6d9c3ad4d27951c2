import Foundation
import RowanTables

/// Takes the case, the accents, the punctuation and the spacing out of texts. It is for one thread.
final class LooseText {
    private let scratch = Scratch()
    private lazy var collator = Collator.ignoringAccents()
    private var foldings: [Unicode.Scalar: [UInt8]] = [:]
    /// The Latin letters, and pairs of them, by their collation keys. That is how ø is known for an o, and æ for ae.
    private lazy var plainLetters: [[UInt8]: [UInt8]] = {
        let letters = "abcdefghijklmnopqrstuvwxyz".utf8.map { [$0] }
        let texts = letters + letters.flatMap { first in letters.map { first + $0 } }
        return Dictionary(texts.map { ($0.withUnsafeBufferPointer(collator.key), $0) }) {
            first, _ in first
        }
    }()

    /// It lasts until the next call. With `keepsSpaces`, one space stands between words. A text with nothing but punctuation stays
    /// as it is, and so do the sign and the decimal mark of a number.
    func key(of cell: UnsafeBufferPointer<UInt8>, keepsSpaces: Bool = false) -> UnsafeBufferPointer<
        UInt8
    > {
        let text = cell.withoutSpacesAround
        scratch.bytes.removeAll(keepingCapacity: true)
        if text.allSatisfy({ $0 < 0x80 }) {
            add(text, keepsSpaces: keepsSpaces)
        } else if text.isValidUTF8 {
            let folded = String(decoding: text, as: UTF8.self).precomposedStringWithCanonicalMapping
                .unicodeScalars.flatMap(folding)
            folded.withUnsafeBufferPointer { add($0, keepsSpaces: keepsSpaces) }
        }
        return scratch.bytes.isEmpty ? text : scratch.kept
    }

    private func add(_ text: UnsafeBufferPointer<UInt8>, keepsSpaces: Bool) {
        var hasGap = false
        for (index, byte) in text.enumerated() {
            let isKept: Bool =
                switch Unicode.Scalar(byte) {
                case "#", "%", "+", "$", "<", "=", ">", "@": true
                case "-": index == 0 && text.count > 1 && text[1].isDigit
                case ".", ",":
                    index > 0 && index + 1 < text.count && text[index - 1].isDigit
                        && text[index + 1].isDigit && text.count { $0 == byte } == 1
                default: byte.isLetter || byte.isDigit || byte >= 0x80
                }
            guard isKept else {
                hasGap = hasGap || byte != .period && byte != .singleQuote
                continue
            }
            if hasGap, keepsSpaces, !scratch.bytes.isEmpty { scratch.bytes.append(.space) }
            hasGap = false
            scratch.bytes.append(byte == .comma ? .period : byte.lowercased)
        }
    }

    private func folding(of scalar: Unicode.Scalar) -> [UInt8] {
        if scalar.isASCII { return [UInt8(scalar.value)] }
        if let known = foldings[scalar] { return known }
        let text = String(scalar)
        let key = text.withBytes(collator.key)
        let plain = text.decomposedStringWithCompatibilityMapping.uppercased().lowercased()
        // Only the marks of the alphabets, Hebrew and Arabic are accents. Those of later scripts tell letters apart.
        let bare = String(
            String.UnicodeScalarView(
                plain.unicodeScalars.filter {
                    $0.properties.generalCategory != .nonspacingMark || $0.value >= 0x700
                }))
        let folded: [UInt8] =
            if scalar == "’" || scalar.properties.generalCategory == .format {
                [.singleQuote]
            } else if scalar == "−" {
                [UInt8(ascii: "-")]
            } else if Character(scalar).isPunctuation || scalar.properties.isWhitespace {
                [.space]
            } else {
                (Character(scalar).isLetter ? plainLetters[key] : nil)
                    ?? Array((bare.withBytes(collator.key) == key ? bare : plain).utf8)
            }
        foldings[scalar] = folded
        return folded
    }
}
