import CCollation
import CScan

/// Unicode's full case folding, by which "STRASSE" is "Straße", of text with its accents composed.
/// Bytes that are not UTF-8 stay.
enum CaseFolding {
    private static let changesLength = UInt16.max
    private static let composes = UInt16.max - 1

    /// For the first plane: zero for a character that stays, or the one that it becomes.
    private static let table: [UInt16] = (0...0xFFFF).map { value in
        guard value >= 0x80, let scalar = Unicode.Scalar(UInt32(value)) else { return 0 }
        guard collation_is_stable(scalar.value) else { return composes }
        guard let folded = fold(scalar) else { return 0 }
        let scalars = Array(String(decoding: folded, as: UTF8.self).unicodeScalars)
        return scalars.count == 1 && folded.count == scalar.utf8.count
            ? UInt16(scalars[0].value) : changesLength
    }

    /// With `keepsCase` it only composes. `willAppend` gets the range in `text` of each character with
    /// its accents, and how many bytes it becomes.
    static func fold(
        _ text: UnsafeBufferPointer<UInt8>, keepsCase: Bool, into folded: inout [UInt8],
        willAppend: (Range<Int>, Int) -> Void = { _, _ in }
    ) {
        folded.removeAll(keepingCapacity: true)
        var index = 0
        while index < text.count {
            var end = index + (scalar(at: index, in: text)?.utf8.count ?? 1)
            while end < text.count, let next = scalar(at: end, in: text), isComposing(next) {
                end += next.utf8.count
            }
            let character = UnsafeBufferPointer(rebasing: text[index..<end])
            let start = folded.count
            let isOdd =
                character.count > 1
                && (scalar(at: 0, in: character).map {
                    $0.utf8.count < character.count || isComposing($0)
                } ?? true)
            if isOdd, let composed = Composition.composed(character) {
                composed.withUnsafeBufferPointer { append($0, keepsCase: keepsCase, to: &folded) }
            } else {
                append(character, keepsCase: keepsCase, to: &folded)
            }
            willAppend(index..<end, folded.count - start)
            index = end
        }
    }

    private static func isComposing(_ scalar: Unicode.Scalar) -> Bool {
        scalar.value <= 0xFFFF && table[Int(scalar.value)] == composes
    }

    private static func append(
        _ text: UnsafeBufferPointer<UInt8>, keepsCase: Bool, to folded: inout [UInt8]
    ) {
        guard !keepsCase else { return folded.append(contentsOf: text) }
        var index = 0
        while index < text.count {
            let scalar = scalar(at: index, in: text)
            let end = index + (scalar?.utf8.count ?? 1)
            let new = scalar.map { $0.value > 0xFFFF ? changesLength : table[Int($0.value)] } ?? 0
            if new != 0, new < composes, let replacement = Unicode.Scalar(new) {
                for byte in replacement.utf8 { folded.append(byte) }
            } else if new != 0, let bytes = scalar.flatMap(fold) {
                folded += bytes
            } else {
                for byte in text[index..<end] { folded.append(byte.lowercased) }
            }
            index = end
        }
    }

    /// Folds every character that keeps its length, so that offsets still hold, and lists the others and
    /// the combining accents. It passes over those of kana.
    static func foldInPlace(
        _ text: UnsafeBufferPointer<UInt8>, into folded: UnsafeMutablePointer<UInt8>,
        skipped: inout [Int]
    ) {
        guard let start = text.baseAddress else { return }
        let table = table
        let words = (text.count + 63) / 64
        let leads = [UInt64](unsafeUninitializedCapacity: words + 1) { leads, count in
            guard let first = leads.baseAddress else { return }
            scan_lower(scan_best_kernel(), start, text.count, folded, first)
            count = words
        }
        for word in 0..<words {
            var rest = leads[word]
            while rest != 0 {
                let index = word &* 64 &+ rest.trailingZeroBitCount
                rest &= rest &- 1
                guard let scalar = scalar(at: index, in: text) else { continue }
                let new =
                    scalar.value <= 0xFFFF
                    ? table[Int(scalar.value)] : fold(scalar) == nil ? 0 : changesLength
                guard new != 0 else { continue }
                guard new < composes, let replacement = Unicode.Scalar(new) else {
                    skipped.append(index)
                    continue
                }
                for (offset, byte) in replacement.utf8.enumerated() {
                    folded[index + offset] = byte
                }
            }
        }
    }

    /// Returns nil for a character that folding does not change.
    private static func fold(_ scalar: Unicode.Scalar) -> [UInt8]? {
        // Which of these is the capital of which depends on the language, so all are one letter.
        if scalar == "İ" || scalar == "ı" { return [UInt8(ascii: "i")] }
        return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: Int(COLLATION_FOLDED_LIMIT))
        { bytes in
            let length = bytes.baseAddress.map { collation_fold(scalar.value, $0) } ?? 0
            return length == 0 ? nil : Array(bytes.prefix(length))
        }
    }

    /// The character at `index`, if it is valid and not ASCII.
    @inline(__always)
    private static func scalar(at index: Int, in text: UnsafeBufferPointer<UInt8>) -> Unicode
        .Scalar?
    {
        let length = (~text[index]).leadingZeroBitCount
        guard length >= 2, length <= 4, index &+ length <= text.count else { return nil }
        var value = UInt32(text[index] & (0x7F &>> length))
        for offset in 1..<length {
            guard UTF8.isContinuation(text[index &+ offset]) else { return nil }
            value = value &<< 6 | UInt32(text[index &+ offset] & 0x3F)
        }
        return Unicode.Scalar(value).flatMap { UTF8.width($0) == length ? $0 : nil }
    }
}
