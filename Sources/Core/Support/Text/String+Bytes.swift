extension String {
    @inlinable package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result)
        rethrows
        -> Result
    {
        var copy = self
        return try copy.withUTF8(body)
    }

    /// Without white space at either end.
    package var trimmed: Substring {
        var rest = drop(while: \.isWhitespace)
        while rest.last?.isWhitespace == true { rest.removeLast() }
        return rest
    }

    /// Its start, on one line, to go in a message.
    package var excerpt: String { excerpt(limit: 60) }

    package func excerpt(limit: Int) -> String {
        let scalars = unicodeScalars
        let start = scalars.prefix(limit).map { $0 < " " ? " " : $0 }
        return String(String.UnicodeScalarView(start))
            + (scalars.dropFirst(limit).isEmpty ? "" : "…")
    }
}
