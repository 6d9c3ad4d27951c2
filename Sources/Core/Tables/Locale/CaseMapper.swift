import CCollation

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

    package init(to letterCase: LetterCase, locale: String = Collator.sortingLocale) {
        map = case_map_open(locale)
        kind = letterCase == .upper ? .upper : letterCase == .lower ? .lower : .title
        var mapped: [UInt8] = []
        simpleBytes = (0...UInt8.max).map { byte in
            let isSimple =
                kind != .title && byte < 0x80
                && [byte].withUnsafeBufferPointer { self.map($0, into: &mapped) }
                && mapped.count == 1
            return isSimple ? mapped[0] : 0
        }
    }

    deinit { map.map(case_map_close) }

    /// Replaces what `mapped` holds. Returns false if ICU cannot take the text.
    package func map(_ text: UnsafeBufferPointer<UInt8>, into mapped: inout [UInt8]) -> Bool {
        if mapByteByByte(text, into: &mapped) { return true }
        guard let map, let length = Int32(exactly: text.count), length < 1 << 29,
            (try? UTF8Span(validating: text.span)) != nil || kind != .title
        else {
            return false
        }
        // No character grows to more than three times its length.
        mapped.removeAll(keepingCapacity: true)
        mapped += repeatElement(0, count: 3 * text.count)
        let count = Int(case_map_apply(map, kind, text.baseAddress, length, &mapped, 3 * length))
        guard count >= 0, count <= mapped.count else { return false }
        mapped.removeLast(mapped.count - count)
        if kind == .title, NameCapitals.mayApply(to: text) {
            mapped = Array(
                NameCapitals.restored(
                    in: String(decoding: mapped, as: UTF8.self),
                    from: String(decoding: text, as: UTF8.self)
                ).utf8)
        }
        return true
    }

    private func mapByteByByte(_ text: UnsafeBufferPointer<UInt8>, into mapped: inout [UInt8])
        -> Bool
    {
        mapped.removeAll(keepingCapacity: true)
        mapped.append(contentsOf: text)
        return simpleBytes.withUnsafeBufferPointer { table in
            mapped.withUnsafeMutableBufferPointer { bytes in
                for index in bytes.indices {
                    bytes[index] = table[Int(bytes[index])]
                    if bytes[index] == 0 { return false }
                }
                return true
            }
        }
    }
}
