extension ReadOptions {
    /// With the format that `other` gives, wherever these leave it to be detected.
    package func completed(by other: ReadOptions) -> ReadOptions {
        var options = self
        options.delimiter = delimiter ?? other.delimiter
        options.quote = quote ?? other.quote
        options.encoding = encoding ?? other.encoding
        options.hasHeader = hasHeader ?? other.hasHeader
        options.headerRows = headerRows ?? (hasHeader == nil ? other.headerRows : nil)
        options.skippedLines = skippedLines ?? other.skippedLines
        options.footerLines = footerLines ?? other.footerLines
        options.keepsTotals = keepsTotals || other.keepsTotals
        options.aliases = other.aliases.filter { !aliases.contains($0) } + aliases
        options.files.patterns = files.patterns.nonEmpty ?? other.files.patterns
        options.files.paths = files.paths ?? other.files.paths
        options.files.leftOut =
            other.files.leftOut.filter { !files.leftOut.contains($0) } + files.leftOut
        return options
    }
}
