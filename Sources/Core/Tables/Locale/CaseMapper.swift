import CCollation
import RowanSupport

/// The raw values are as `--case` spells them.
package enum LetterCase: String, Codable, CaseIterable, Sendable {
    case upper, lower, title
}

/// Changes the case of text by the rules of the user's language. It is for one thread.
package final class CaseMapper {
    private let map: OpaquePointer?
    private let kind: CaseMapKind
    /// What each byte becomes by itself, or zero where ICU has to see the whole text, as for a Turkish i.
    @exclusivity(unchecked) private var simpleBytes = [UInt8](repeating: 0, count: 256)

    @exclusivity(unchecked) private var result = ByteSink()

    package init(to letterCase: LetterCase, locale: String = Collator.sortingLocale) {
        map = case_map_open(locale)
        kind = letterCase == .upper ? .upper : letterCase == .lower ? .lower : .title
        simpleBytes = (0...UInt8.max).map { byte in
            guard kind != .title, byte < 0x80,
                let mapped = [byte].withUnsafeBufferPointer(self.mapped), mapped.count == 1
            else { return 0 }
            return mapped[0]
        }
    }

    deinit { map.map(case_map_close) }

    /// It is valid until the next call. Nil if ICU cannot take the text.
    package func mapped(_ text: UnsafeBufferPointer<UInt8>) -> UnsafeBufferPointer<UInt8>? {
        // No character grows to more than three times its length.
        result.count = 0
        result.reserve(3 * text.count)
        if mapByteByByte(text) { return result.bytes }
        guard let map, let length = Int32(exactly: text.count), length < 1 << 29,
            kind != .title || (try? UTF8Span(validating: text.span)) != nil
        else { return nil }
        let count = Int(case_map_apply(map, kind, text.baseAddress, length, result.end, 3 * length))
        guard count >= 0, count <= 3 * text.count else { return nil }
        result.count = count
        if kind == .title, NameCapitals.mayApply(to: text) {
            let restored = NameCapitals.restored(
                in: String(decoding: result.bytes, as: UTF8.self),
                from: String(decoding: text, as: UTF8.self))
            result.count = 0
            result.reserve(restored.utf8.count)
            restored.withBytes { result.copy($0) }
        }
        return result.bytes
    }

    private func mapByteByByte(_ text: UnsafeBufferPointer<UInt8>) -> Bool {
        let mapped = result.end
        let isSimple = simpleBytes.withUnsafeBufferPointer { table in
            text.indices.allSatisfy { index in
                mapped[index] = table[Int(text[index])]
                return mapped[index] != 0
            }
        }
        if isSimple { result.count = text.count }
        return isSimple
    }
}
