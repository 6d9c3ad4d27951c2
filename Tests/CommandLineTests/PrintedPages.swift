import TestSupport

/// Each page's text, with single spaces between its words.
func pages(of file: String) throws -> [String] {
    try Program(["pdftotext", "-layout", file, "-"]).output.split(separator: "\u{C}").map {
        $0.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }
}
