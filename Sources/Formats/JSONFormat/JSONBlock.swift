import RowanFiles
import RowanFormatKit
import RowanSupport

/// Some consecutive records of a JSON table as they are written.
struct JSONBlock {
    private(set) var rows = 0..<0
    private(set) var firstOffset = 0
    private(set) var bytes: [UInt8] = []
    /// Where each record is. In JSON Lines, a span is the record's whole line.
    private var spans: [LineSpan] = []
    private var isKeyed = false
    private var hasColumnList = false

    init() {}

    init(_ block: JSONIndexer.Block, of source: any ByteSource, form: JSONForm, schema: JSONSchema)
        throws
    {
        rows = block.rows
        firstOffset = block.bytes.lowerBound
        bytes = try source.bytes(in: block.bytes)
        isKeyed = schema.isKeyed
        hasColumnList = schema.hasColumnList
        var schema = schema
        let parser = JSONRecordParser(form: form)
        spans = try bytes.withUnsafeBufferPointer { [firstOffset] bytes in
            var scanner = JSONScanner(bytes: bytes, isFinal: true)
            var spans = [LineSpan]()
            do {
                while form == .lines, case let start = scanner.position, start < bytes.count {
                    guard try parser.read(from: &scanner, schema: &schema).isRecord else {
                        continue
                    }
                    let end =
                        bytes[start..<scanner.position].firstIndex(where: \.isLineEnd)
                        ?? scanner.position
                    spans.append(
                        LineSpan(
                            content: (start..<end).shifted(by: firstOffset),
                            lineEnd: Array(bytes[end..<scanner.position])))
                }
                while try scanner.peekIfAny() != nil {
                    _ = try scanner.skip(",")
                    _ = try scanner.peek()
                    let start = scanner.position
                    if schema.isKeyed { _ = try scanner.takeKey() }
                    try scanner.skipValue()
                    spans.append(
                        LineSpan(
                            content: (start..<scanner.position).shifted(by: firstOffset),
                            lineEnd: []))
                }
            } catch is JSONScanner.Stop {
                throw DataError.fileChanged
            }
            return spans
        }
        guard spans.count == rows.count else { throw DataError.fileChanged }
    }

    func span(ofRow row: Int) -> LineSpan { spans[row - rows.lowerBound] }

    /// Parses a row's record. The node's ranges are offsets in `bytes`.
    func node(ofRow row: Int) throws -> JSONNode { try record(inRow: row).node }

    /// `key` is where a keyed record has that, with its quotes.
    func record(inRow row: Int) throws -> (key: Range<Int>?, node: JSONNode) {
        let content = span(ofRow: row).content.shifted(by: -firstOffset)
        let bomLength = bytes[content].starts(with: TextEncoding.utf8BOM) ? 3 : 0
        return try bytes.withUnsafeBufferPointer { bytes in
            var scanner = JSONScanner(
                bytes: bytes, isFinal: true, position: content.lowerBound + bomLength)
            let key = isKeyed ? try scanner.takeKey().range : nil
            return (
                key.map { $0.lowerBound - 1..<$0.upperBound + 1 },
                try JSONNode(from: &scanner, isRow: hasColumnList)
            )
        }
    }
}
