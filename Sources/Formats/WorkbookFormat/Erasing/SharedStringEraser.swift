import RowanFiles

/// Some of the numbers by which cells refer to shared texts, as a bit for each.
struct StringIndices {
    /// No workbook that can be read has more texts. Those beyond count as being in the set.
    private static let limit = 1 << 28

    private var words: [UInt64] = []

    func contains(_ index: Int) -> Bool {
        index >= Self.limit
            || index / 64 < words.count && words[index / 64] & (1 << UInt64(index % 64)) != 0
    }

    func isSubset(of other: StringIndices) -> Bool {
        words.indices.allSatisfy {
            words[$0] & ~($0 < other.words.count ? other.words[$0] : 0) == 0
        }
    }

    mutating func insert(_ index: Int) {
        guard index < Self.limit else { return }
        grow(to: index / 64 + 1)
        words[index / 64] |= 1 << UInt64(index % 64)
    }

    mutating func formUnion(_ other: StringIndices) {
        grow(to: other.words.count)
        for (place, word) in other.words.enumerated() { words[place] |= word }
    }

    private mutating func grow(to count: Int) {
        if count > words.count { words += repeatElement(0, count: count - words.count) }
    }
}

/// Empties the shared texts that no cell uses. Each keeps its number, so that no other sheet has to change.
final class SharedStringEraser: XMLReader {
    private let used: StringIndices
    private let splicer: PartSplicer
    private var index = 0
    private var entryStart = 0

    static func erasing(allBut used: StringIndices, from part: String, in archive: ZipArchive)
        throws -> FileSource
    {
        let eraser = try SharedStringEraser(part, in: archive, keeping: used)
        try eraser.readToEnd()
        return try eraser.splicer.finish()
    }

    private init(_ part: String, in archive: ZipArchive, keeping used: StringIndices) throws {
        self.used = used
        splicer = try PartSplicer(part, in: archive)
        try super.init(part, in: archive)
    }

    override func start(_ name: XMLName, _ attributes: XMLAttributes) {
        if "si" ~= name { entryStart = tagRange.lowerBound }
    }

    override func end(_ name: XMLName) throws {
        guard "si" ~= name else { return }
        defer { index += 1 }
        guard !used.contains(index) else { return }
        let prefix = name.prefix
        try splicer.skip(entryStart..<tagRange.upperBound)
        splicer.sink.append("<", prefix, "si><", prefix, "t/></", prefix, "si>")
        try splicer.flushIfFull()
    }
}
