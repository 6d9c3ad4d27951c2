/// The quoting that every dialect of SQL shares.
extension String {
    /// In double quotes, as a statement has a name.
    package var asIdentifier: String { quoted(with: .doubleQuote) }

    /// In single quotes, as a statement has a text.
    package var asStringConstant: String { quoted(with: .singleQuote) }

    /// It goes by bytes, since a quote with an accent after it is one character.
    private func quoted(with quote: UInt8) -> String {
        let inside = utf8.flatMap { $0 == quote ? [quote, quote] : [$0] }
        return String(decoding: [quote] + inside + [quote], as: UTF8.self)
    }
}
