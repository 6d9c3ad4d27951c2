import CCollation

/// Makes keys that sort text as people expect: by their language's rules, with "9" before "10".
final class Collator {
    private let collation = collation_open()
    private var buffer = [UInt8](repeating: 0, count: 256)

    deinit { collation.map(collation_close) }

    func key(for text: UnsafeBufferPointer<UInt8>) -> [UInt8] {
        guard let collation else { return Array(text) }
        let length = collation_key(collation, text.baseAddress, text.count, &buffer, buffer.count)
        guard length > buffer.count else { return Array(buffer.prefix(length)) }
        buffer = Array(repeating: 0, count: length)
        return key(for: text)
    }
}

/// Where a value sorts in its column: typed values first, then other text, then empty cells.
enum SortKey: Comparable {
    case number(ExactNumber)
    case date(Timestamp)
    case text(CollatedText)
    case empty

    struct CollatedText: Comparable {
        let key: [UInt8]

        static func < (left: CollatedText, right: CollatedText) -> Bool {
            left.key.lexicographicallyPrecedes(right.key)
        }
    }

    init(_ bytes: UnsafeBufferPointer<UInt8>, in column: Column, collator: Collator) {
        if bytes.isEmpty {
            self = .empty
        } else if [.integer, .decimal, .rating].contains(column.type),
            let number = NumberParser.parse(bytes, hasDecimalComma: column.spelling.hasDecimalComma)
        {
            self = .number(number.value)
        } else if [.date, .datetime].contains(column.type),
            let date = DateParser.parse(bytes, order: column.spelling.dateOrder)
        {
            self = .date(date)
        } else {
            self = .text(CollatedText(key: collator.key(for: bytes)))
        }
    }
}
