/// Works out how a delimited file is written, from its first records.
enum LayoutDetector {
    private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]
    private static let sampleBytes = 256 << 10
    private static let sampleRecords = 200
    private static let nameLimit = 64 << 10

    static func layout(of source: any ByteSource, fileExtension: String) throws -> DelimitedLayout {
        let start = try source.bytes(in: 0..<3) == byteOrderMark ? 3 : 0
        let candidates: [UInt8] = fileExtension == "tsv" ? [.tab, .comma] : [.comma, .tab]
        let sample = start..<min(start + sampleBytes, source.size)
        var dialect = Dialect()
        var bestFit = 0.0
        for delimiter in candidates {
            let fit = try fit(of: Dialect(delimiter: delimiter), to: source, in: sample)
            if fit > bestFit { (dialect.delimiter, bestFit) = (delimiter, fit) }
        }

        let header = try RecordSplitter.leadingRecords(
            1, of: source, in: start..<source.size, dialect: dialect, cellLimit: nameLimit)
        let names = header.batch.rows.flatMap(header.batch.cells(inRow:))
        return DelimitedLayout(
            dialect: dialect, columns: names.map { Column(name: $0) },
            records: header.end..<source.size)
    }

    /// How well a dialect explains the sample: the share of rows as wide as the first.
    private static func fit(of dialect: Dialect, to source: any ByteSource, in sample: Range<Int>)
        throws -> Double
    {
        let batch = try RecordSplitter.leadingRecords(
            sampleRecords, of: source, in: sample, dialect: dialect, cellLimit: 0
        ).batch
        let widths = batch.rows.map(batch.cellCount(inRow:))
        guard let first = widths.first, first > 1 else { return 0 }
        return Double(widths.count { $0 == first }) / Double(widths.count)
    }
}
