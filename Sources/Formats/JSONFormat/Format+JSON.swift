import RowanFiles
import RowanFormatKit

extension Format {
    /// One JSON document, or one on each line.
    package static let json: Format = Format(
        name: "JSON", fileExtensions: ["json", "jsonl", "ndjson"], settings: [.encoding],
        saving: .bySplicing,
        recognizes: { try $0.options.delimiter == nil && JSONForm(of: $0) != nil },
        open: { input in
            var text = try input.text()
            // The scanner needs UTF-8, so a code page cannot be decoded cell by cell.
            if text.codePage != nil {
                text = try ScannableText(
                    input.bytes, encoding: text.encoding, allowsCodePage: false)
            }
            return try JSONReader(
                text, form: JSONForm(of: input) ?? .document, options: input.options)
        })
}

extension JSONForm {
    fileprivate init?(of input: SourceInput) throws {
        try self.init(of: input.text(), fileExtension: input.fileExtension)
    }
}
