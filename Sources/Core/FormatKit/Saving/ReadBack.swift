import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// The last guard of a text save. It parses what was written around each splice, as a reader would,
/// and requires it to give the records of the table.
package final class ReadBack {
    /// Gives a digest for each record in some UTF-8 text, which starts where a record does.
    package typealias Parse = ([UInt8]) throws -> [RecordDigest]

    private static let bytesPerCheck = 256 << 10

    private let splicer: Splicer
    private let parse: Parse
    private var expected: [RecordDigest] = []
    /// The table's row that the bytes being recorded start with, and the one that comes next.
    private var rows = 0..<0

    package init(_ splicer: Splicer, parse: @escaping Parse) {
        self.splicer = splicer
        self.parse = parse
    }

    /// Call it just before the first byte of a record. Nil is for one that a reader passes over.
    package func willWrite(_ digest: RecordDigest?) throws {
        if splicer.recordedCount > Self.bytesPerCheck { try check() }
        try splicer.record()
        if let digest { expected.append(digest) }
        rows = rows.lowerBound..<rows.upperBound + 1
    }

    /// Copies stored rows with all that is between them. Only the first and the last lie at a splice,
    /// so only those are read back.
    package func copy(
        _ stored: Range<Int>, digest: (RecordID) throws -> RecordDigest?,
        content: (_ row: Int) throws -> Range<Int>
    ) throws {
        let first = stored.lowerBound
        let last = stored.upperBound - 1
        try willWrite(digest(RecordID(row: first)))
        var copied = try content(first)
        try splicer.copy(copied)
        guard last > first else { return }
        if stored.count > 2 {
            try check()
            rows = rows.shifted(by: stored.count - 2)
        }
        copied = copied.upperBound..<(try content(last).lowerBound)
        try splicer.copy(copied)
        try willWrite(digest(RecordID(row: last)))
        try splicer.copy(content(last))
    }

    /// Call it just before some records that have been read back already.
    func pass(_ count: Int) throws {
        if !rows.isEmpty { try check() }
        rows = rows.shifted(by: count)
    }

    /// Call it after the last record.
    package func check() throws {
        let text = try splicer.takeRecording()
        defer {
            expected = []
            rows = rows.upperBound..<rows.upperBound
        }
        let found = try? parse(text)
        guard found?.elementsEqual(expected, by: { $1.matches($0) }) != true else { return }
        let agreeing = zip(found ?? [], expected).prefix { $1.matches($0) }.count
        throw DataError.refused(
            tr(
                "The rows near row %s would not read back as they are shown",
                min(rows.lowerBound + agreeing + 1, max(rows.upperBound, 1)).grouped))
    }
}
