import RowanFiles
import RowanSupport
import Translation

/// Writes a cell's text so that a dialect reads it back.
struct CellSpeller {
    private static let commonDelimiters: [UInt8] = [.comma, .semicolon, .tab, UInt8(ascii: "|")]

    let dialect: Dialect
    /// In a list, any common delimiter is quoted, or the file might next be taken for a table.
    let isList: Bool

    /// `model` is a cell whose quotes and leading spaces to keep. `mustShow` is for a cell that would
    /// be lost if it were nothing at all.
    func spell(_ text: String, like model: ArraySlice<UInt8>, mustShow: Bool) throws -> [UInt8] {
        let bytes = Array(text.utf8)
        let indent = Array(indent(of: model))
        let isInvisible = bytes.isEmpty || dialect.skipsBlankLines && bytes.allSatisfy(\.isBlank)
        let needsQuotes = isInvisible && mustShow || needsQuotes(bytes[...])
        guard let quote = dialect.quote else {
            guard !needsQuotes else {
                throw DataError.refused(
                    tr("The file is read without quotes, and this value would need them"))
            }
            return indent + escaped(bytes, quote: nil)
        }
        let wantsQuotes =
            isQuoted(model) || bytes.contains(quote)
            || bytes.first == .singleQuote && bytes.last == .singleQuote
            || isList && bytes.contains(where: Self.commonDelimiters.contains)
        return needsQuotes || wantsQuotes
            ? indent + [quote] + escaped(bytes, quote: quote) + [quote]
            : indent + escaped(bytes, quote: nil)
    }

    /// A cell of another row as a model: quotes that its own text called for say nothing of the file's habit.
    func habit(in cell: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        let inner = cell.dropFirst(indent(of: cell).count + 1).dropLast()
        return needsQuotes(inner) || inner.contains(dialect.quote ?? 0) ? indent(of: cell) : cell
    }

    /// The first of a column's cells as a model. Its quotes count only if most of the others have them too.
    func habit(among cells: [ArraySlice<UInt8>]) -> ArraySlice<UInt8> {
        let first = habit(in: cells.first ?? [])
        let filled = cells.filter { !$0.isEmpty }
        return filled.isEmpty || filled.count(where: isQuoted) * 2 > filled.count
            ? first : indent(of: first)
    }

    /// Whether a cell that ended its line would swallow a delimiter put after it.
    func endsInEscape(_ cell: ArraySlice<UInt8>) -> Bool {
        dialect.hasBackslashEscapes
            && !cell.reversed().prefix { $0 == .backslash }.count.isMultiple(of: 2)
    }

    private func indent(of cell: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
        dialect.skipsLeadingSpaces ? cell.prefix { $0 == .space } : []
    }

    private func isQuoted(_ cell: ArraySlice<UInt8>) -> Bool {
        dialect.quote != nil && cell.dropFirst(indent(of: cell).count).first == dialect.quote
    }

    private func needsQuotes(_ text: ArraySlice<UInt8>) -> Bool {
        let splits = !(dialect.isOneColumn && isList)
        return text.contains { $0.isLineEnd || splits && $0 == dialect.delimiter }
            || dialect.skipsLeadingSpaces && text.first == .space
            || text.starts(with: TextEncoding.utf8BOM)
    }

    /// A backslash is doubled only where it would be taken for an escape, so `\n` stays as it was.
    private func escaped(_ text: [UInt8], quote: UInt8?) -> [UInt8] {
        var result: [UInt8] = []
        for (index, byte) in text.enumerated() {
            if byte == quote { result.append(dialect.hasBackslashEscapes ? .backslash : byte) }
            if byte == .backslash, dialect.hasBackslashEscapes,
                index + 1 == text.count
                    || [dialect.quote, dialect.delimiter, .backslash].contains(text[index + 1])
            {
                result.append(byte)
            }
            result.append(byte)
        }
        return result
    }
}
