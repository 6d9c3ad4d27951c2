import CCollation

/// The raw values are as `--case` spells them.
package enum LetterCase: String, Codable, CaseIterable, Sendable {
    case upper, lower, title
}

/// Changes the case of text by the rules of the user's language. It is for one thread.
package final class CaseMapper {
    private let map: OpaquePointer?
    private let kind: CaseMapKind

    package init(to letterCase: LetterCase, locale: String = Collator.sortingLocale) {
        map = case_map_open(locale)
        kind = letterCase == .upper ? .upper : letterCase == .lower ? .lower : .title
    }

    deinit { map.map(case_map_close) }

    /// Replaces what `mapped` holds. Returns false if ICU cannot take the text.
    package func map(_ text: UnsafeBufferPointer<UInt8>, into mapped: inout [UInt8]) -> Bool {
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
}
