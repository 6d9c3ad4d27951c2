import RowanPlans
import RowanTables

/// Passes over records that cannot match a search, without parsing them.
struct Prefilter {
    private let text: String
    private let finder: PlainFinder
    private let source: any RawTextSearching

    init?(for search: Search?, in table: any Table) {
        guard let pattern = search?.pattern, !pattern.isRegex,
            let source = table.capability((any RawTextSearching).self)
        else { return nil }
        text = pattern.text
        finder = PlainFinder(pattern)
        self.source = source
    }

    func firstRowToRead(from row: Int) throws -> Int {
        guard let (rows, bytes) = try source.rawText(containing: row, toFind: text) else {
            return row
        }
        var hits = [0]
        RecordBatch(firstRow: 0, text: bytes, spans: [bytes.indices], recordBounds: [0, 1])
            .withCells { finder.narrow(&hits, in: $0, column: nil) }
        return hits.isEmpty ? rows.upperBound : row
    }
}
