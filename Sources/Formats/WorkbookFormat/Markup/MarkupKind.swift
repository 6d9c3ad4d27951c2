import RowanFormatKit

/// The kinds of text that programs send in place of a workbook, often under the name `.xls`.
enum MarkupKind {
    case webPage, webArchive, excelXML

    private static let sampleSize = 256 << 10
    /// Only a page starts with one of these. A cell of delimited text may start with another element.
    private static let pageElements: Set<String> = [
        "!doctype html", "html", "head", "body", "meta", "style", "table", "frameset",
    ]

    /// Nil for anything else. With a delimiter given, the user has said that the file is delimited text.
    init?(of input: SourceInput) throws {
        guard input.options.delimiter == nil else { return nil }
        let start = Self.ascii(input.head).drop { $0 <= .space }
        if MIMEPart.startsArchive(start) {
            self = .webArchive
            return
        }
        let isNamedPage = ["htm", "html", "xls"].contains(input.fileExtension)
        guard start.first ?? UInt8(ascii: "<") == UInt8(ascii: "<") || isNamedPage,
            !input.head.isEmpty
        else { return nil }
        let sample = Self.ascii(try input.bytes.bytes(in: 0..<Self.sampleSize)).map(\.lowercased)
        let element = Self.firstElement(in: sample[...])
        if element.hasSuffix("workbook"), sample.containsText("microsoft-com:office:spreadsheet") {
            self = .excelXML
        } else if Self.pageElements.contains(element)
            || !["csv", "tsv"].contains(input.fileExtension) && sample.containsText("<table")
                && sample.containsText("<tr")
        {
            self = .webPage
        } else {
            return nil
        }
    }

    /// Without a byte order mark and the zeros of UTF-16, markup is the same in every encoding.
    private static func ascii(_ bytes: [UInt8]) -> [UInt8] {
        bytes.drop { [0xEF, 0xBB, 0xBF, 0xFE, 0xFF, 0].contains($0) }.filter { $0 != 0 }
    }

    /// The name of the first element, after any declarations and comments.
    private static func firstElement(in text: ArraySlice<UInt8>) -> String {
        var rest = text.drop { $0 <= .space }
        while rest.starts(with: "<?".utf8) || rest.starts(with: "<!".utf8) {
            if rest.starts(with: "<!doctype html".utf8) { return "!doctype html" }
            let closer = rest.starts(with: "<!--".utf8) ? "-->" : ">"
            guard let end = rest.range(ofText: closer)?.upperBound else { return "" }
            rest = rest[end...].drop { $0 <= .space }
        }
        guard rest.popFirst() == UInt8(ascii: "<") else { return "" }
        return String(
            decoding: rest.prefix { $0 > .space && !"/>".utf8.contains($0) }, as: UTF8.self)
    }
}
