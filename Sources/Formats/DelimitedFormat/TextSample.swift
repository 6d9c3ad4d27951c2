import RowanFiles
import RowanFormatKit

/// The first rows from some offset on, in the dialect that fits them best.
struct TextSample {
    let offset: Int
    let bytes: [UInt8]
    let dialect: Dialect
    /// Another delimiter that fits as well.
    let rival: UInt8?
    let detector: HeaderDetector
    let titles: (count: Int, isDoubtful: Bool)

    init(
        at offset: Int, in source: any ByteSource, fileExtension: String, options: ReadOptions,
        region: TableRegion
    ) throws {
        // Enough bytes for several rows, even very long ones.
        var length = 32 << 10
        var bytes = try source.bytes(in: offset..<offset + length)
        while bytes.count == length, bytes.lineEndCount <= 12, length < 2 << 20 {
            length *= 4
            bytes = try source.bytes(in: offset..<offset + length)
        }
        let isWhole = bytes.count < length
        self.offset = offset
        self.bytes = bytes
        (dialect, rival) = DialectDetector(
            bytes: bytes, isWhole: isWhole, fileExtension: fileExtension, options: options
        ).detect()
        detector = SampleRows(bytes, isWhole: isWhole, dialect: dialect, region: region).detector
        titles = options.skippedLines == nil ? detector.titles : (0, false)
    }

    /// The rows below any title lines.
    var rows: ArraySlice<SampleRow> { detector.rows.dropFirst(titles.count) }

    /// The offset in `bytes` at which `rows` start.
    var tableStart: Int { rows.first?.start ?? bytes.count }
}
