import RowanSupport

/// Finds where in a file a place in its UTF-8 copy came from, by converting again up to there. That
/// lets a save copy the file's own bytes, which converting back would not always give.
///
/// It is only for encodings without shift states, which are those that `TextEncoder` takes.
struct OffsetMap {
    private typealias Place = (text: Int, original: Int)
    private static let stepSize = 8 << 10
    /// No character takes more bytes for each of its UTF-8, and no byte gives more.
    private static let widestRatio = 4

    private let original: any ByteSource
    private let decoder: any TextDecoder
    private var milestones: [Place]
    private var latest: Place

    init(_ text: ScannableText) throws {
        original = text.original
        decoder = try text.encoding.makeDecoder()
        latest = (0, text.encoding.bomLength)
        milestones = [latest]
    }

    /// `offset` is between two characters.
    mutating func originalOffset(of offset: Int) throws -> Int {
        let milestone = milestones[milestones.indices.lastValue { milestones[$0].text <= offset }]
        if latest.text > offset || latest.text < milestone.text { latest = milestone }
        while latest.text < offset {
            // A step on the way is bounded by its input. Bounding its output could stop it between the
            // two characters that some codes stand for.
            let wanted = offset - latest.text
            let isOnTheWay = wanted > Self.stepSize * Self.widestRatio
            let length = isOnTheWay ? Self.stepSize : wanted * Self.widestRatio + 8
            let bytes = try original.bytes(in: latest.original..<latest.original + length)
            let (text, used) = decoder.convert(bytes, isLast: bytes.count < length, limit: wanted)
            guard used > 0 else { throw DataError.fileChanged }
            latest = (latest.text + text.count, latest.original + used)
            if latest.text >= milestones[milestones.count - 1].text + Self.stepSize {
                milestones.append(latest)
            }
        }
        return latest.original
    }
}
