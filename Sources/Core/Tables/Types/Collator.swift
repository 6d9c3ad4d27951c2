import CCollation
import Glibc

/// Orders text as people expect: by their language's rules, with "9" before "10", and without regard to
/// the blanks that pad it. It is for one thread.
package final class Collator {
    package static let sortingLocale: String = locale(in: { getenv($0).map { String(cString: $0) } }
    )

    private let collation: OpaquePointer?
    @exclusivity(unchecked) private var buffer = [UInt8](repeating: 0, count: 256)

    /// Nil is the locale of the user's messages.
    package init(locale: String? = sortingLocale) {
        collation = collation_open(locale)
    }

    /// One whose keys are the same for texts that differ only in case, accents or width, in any language.
    package static func ignoringAccents() -> Collator {
        let collator = Collator(locale: "")
        collator.collation.map(collation_ignore_accents)
        return collator
    }

    /// The locale that POSIX takes for sorting, without its encoding.
    static func locale(in environment: (String) -> String?) -> String {
        let chosen =
            ["LC_ALL", "LC_COLLATE", "LANG"].lazy.compactMap(environment).first { !$0.isEmpty }
            ?? ""
        let name = String(chosen.prefix { $0 != "." && $0 != "@" })
        return ["C", "POSIX"].contains(name) ? "" : name
    }

    deinit {
        collation.map(collation_close)
    }

    /// Bytes that sort as the text does. Past its first kilobyte, a text counts by its own bytes.
    package func key(for padded: UnsafeBufferPointer<UInt8>) -> [UInt8] {
        var key: [UInt8] = []
        withKey(for: padded) { key += $0 }
        return key
    }

    /// The same, with no array for each text.
    package func withKey(
        for padded: UnsafeBufferPointer<UInt8>, _ body: (UnsafeBufferPointer<UInt8>) -> Void
    ) {
        let text = padded.trimmed
        guard let collation else { return body(text) }
        let length = collation_key(collation, text.baseAddress, text.count, &buffer, buffer.count)
        guard length <= buffer.count else {
            buffer = Array(repeating: 0, count: length)
            return withKey(for: text, body)
        }
        guard text.count > COLLATION_TEXT_LIMIT else {
            return buffer[..<length].withUnsafeBufferPointer(body)
        }
        (buffer[..<length] + text.dropFirst(Int(COLLATION_TEXT_LIMIT))).withUnsafeBufferPointer(
            body)
    }

    /// Negative if `left` comes first.
    package func compare(_ left: UnsafeBufferPointer<UInt8>, _ right: UnsafeBufferPointer<UInt8>)
        -> Int
    {
        let left = left.trimmed
        let right = right.trimmed
        return collation.map {
            Int(collation_compare($0, left.baseAddress, left.count, right.baseAddress, right.count))
        }
            ?? left.compare(right)
    }
}
