import Translation

/// The value that a filter compares cells with, read as the column's type. It is for one thread.
final class Operand {
    private enum Meaning {
        case typed(TypedKey)
        /// A date with no time, which takes in the whole of its day.
        case day(Int)
        case text
    }

    private let bytes: [UInt8]
    private let meaning: Meaning
    private let reader: TypedKey.Reader
    private let collator = Collator()

    /// Text that does not fit the column can still be equal to a cell, but has no place in the `order`.
    init(_ text: String, in column: Column, needsOrder: Bool) throws {
        (bytes, reader) = (Array(text.utf8), TypedKey.Reader(column))
        if let date = text.withBytes(reader.date), date.microseconds == nil {
            meaning = .day(date.dayNumber)
        } else if let key = Self.key(for: text, in: column) {
            meaning = .typed(key)
        } else if needsOrder, let noun = reader.noun {
            throw RecordsError.refused(
                tr(
                    "“%s” is not %s, as the cells of “%s” are", text.prefix(60), noun,
                    column.name.prefix(60))
            )
        } else {
            meaning = .text
        }
    }

    func equals(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        if cell.elementsEqual(bytes) { return true }
        if case .text = meaning { return false }
        return order(of: cell) == 0
    }

    /// Negative for a cell that comes before this. Nil for one that is empty or does not fit the type.
    func order(of cell: UnsafeBufferPointer<UInt8>) -> Int? {
        switch meaning {
        case .typed(let key): reader.key(for: cell).map { $0 < key ? -1 : $0 == key ? 0 : 1 }
        case .day(let day): reader.date(in: cell).map { $0.dayNumber - day }
        case .text:
            cell.isEmpty ? nil : bytes.withUnsafeBufferPointer { collator.compare(cell, $0) }
        }
    }

    /// Of a number such as 1.234, which two spellings read differently, an integer column takes its own.
    private static func key(for text: String, in column: Column) -> TypedKey? {
        var plain = column
        plain.spelling.hasDecimalComma = false
        let isPlainFirst = column.type != .integer && !text.utf8.contains(.comma)
        return (isPlainFirst ? [plain, column] : [column, plain]).lazy.compactMap {
            text.withBytes(TypedKey.Reader($0).key)
        }.first
    }
}
