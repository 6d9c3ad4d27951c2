/// Passes over records that cannot match a search, without parsing them.
struct Sieve {
    private let text: String
    private let finder: PlainFinder
    private let reader: any RecordReader

    init?(for search: Search?, in table: EditedTable) {
        guard let pattern = search?.pattern, !pattern.isRegular, table.edits.isEmpty else {
            return nil
        }
        (text, finder, reader) = (pattern.text, PlainFinder(pattern), table.document.reader)
    }

    func firstRowToRead(from row: Int) throws -> Int {
        guard let (rows, bytes) = try reader.sieve(containing: row, for: text) else { return row }
        var hits = [0]
        RecordBatch(firstRow: 0, text: bytes, spans: [bytes.indices], recordBounds: [0, 1])
            .withCells { finder.narrow(&hits, in: $0, column: nil) }
        return hits.isEmpty ? rows.upperBound : row
    }
}
