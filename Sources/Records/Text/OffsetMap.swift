/// Finds where in a file a place in its UTF-8 copy came from, by converting again up to there. That
/// lets a save copy the file's own bytes, which converting back would not always give.
struct OffsetMap {
    private typealias Place = (text: Int, original: Int)
    private static let stepSize = 32 << 10

    private let original: any ByteSource
    private let transcoder: Transcoder
    private var milestones: [Place]
    private var latest: Place

    init(_ text: ScannableText) throws {
        (original, transcoder) = (text.original, try Transcoder(from: text.encoding.name))
        latest = (0, text.encoding.markLength)
        milestones = [latest]
    }

    /// `offset` is between two characters.
    mutating func originalOffset(of offset: Int) throws -> Int {
        let milestone = milestones[milestones.indices.lastValue { milestones[$0].text <= offset }]
        if latest.text > offset || latest.text < milestone.text { latest = milestone }
        while latest.text < offset {
            let wanted = min(offset - latest.text, Self.stepSize)
            let length = wanted * 4 + 8
            let bytes = try original.bytes(in: latest.original..<latest.original + length)
            let (text, used) = transcoder.convert(
                bytes, isLast: bytes.count < length, limit: wanted)
            guard used > 0 else { throw RecordsError.fileChanged }
            latest = (latest.text + text.count, latest.original + used)
            if latest.text >= milestones[milestones.count - 1].text + Self.stepSize / 2 {
                milestones.append(latest)
            }
        }
        return latest.original
    }
}
