import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// Writes text that is lined up with spaces. An edited cell takes the room of the old one, so the rest of its line stays.
final class AlignedRewriter: LineFormat {
    private let reader: DelimitedReader
    private let alignment: Alignment
    private let job: SaveJob
    private let splicer: Splicer
    private var raw = RawRecords()
    private var stored: StoredRecords

    init(_ reader: DelimitedReader, alignment: Alignment, job: SaveJob, splicer: Splicer) {
        self.reader = reader
        self.alignment = alignment
        self.job = job
        self.splicer = splicer
        stored = StoredRecords(job.table.stored)
    }

    func run() throws {
        let start = reader.layout.start
        let size = try reader.text.source.size(upTo: .max)
        let readBack = ReadBack(splicer) { [dialect = reader.layout.dialect] in
            try DelimitedRewriter.digests(in: $0, dialect: dialect)
        }
        try splicer.copy(0..<start)
        try LineWriter(
            self, job: job, splicer: splicer, readBack: readBack, header: nil, start: start
        ).writeRecords(
            upTo: size,
            endsInLineEnd: reader.text.source.bytes(in: max(size - 1, 0)..<size).first?.isLineEnd
                != false)
    }

    func span(ofRow row: Int) throws -> LineSpan {
        if !raw.rows.contains(row) { raw = try reader.rawRecords(containing: row) }
        return raw.span(ofRow: row)
    }

    func isFragile(row: Int) -> Bool { false }

    /// A row with nothing in it is written as an empty line, which is no row.
    func digest(of record: RecordID) throws -> RecordDigest? {
        var digest = RecordDigest()
        try stored.forEachCell(of: record, in: job.table) { digest.add($0, column: $1) }
        return digest.isEmpty ? nil : digest
    }

    func write(_ record: RecordID) throws {
        let content = try record.storedRow.map { try span(ofRow: $0).content }
        let table = job.table
        if let content,
            table.columnIDs.allSatisfy({ table.edits.value(of: record, column: $0) == nil })
        {
            return try splicer.copy(content)
        }
        let old = content.map { reader.text.codePage?.decode(raw[$0]) ?? Array(raw[$0]) } ?? []
        let oldSlots = old.withUnsafeBufferPointer { alignment.slots(in: $0) }
        var line: [UInt8] = []
        var lineWidth = 0
        for (place, column) in table.columnIDs.enumerated() {
            let start = place == 0 ? 0 : alignment.gutters[place - 1].upperBound
            let room =
                place < alignment.gutters.count ? alignment.gutters[place].lowerBound - start : nil
            var cell = place < oldSlots.count ? Array(old[oldSlots[place]]) : []
            if let text = table.edits.value(of: record, column: column)?.text {
                cell = try job.about(record, column: column) {
                    try Self.spell(
                        text, in: room, over: cell, isNumber: table.columns[place].type.isNumber)
                }
            }
            guard !cell.isEmpty else { continue }
            let padding = lineWidth < start || place == 0 ? start - lineWidth : 2
            line += repeatElement(.space, count: padding) + cell
            lineWidth += padding + cell.count { !UTF8.isContinuation($0) }
        }
        try splicer.write(line)
    }

    /// A number ends where the old one did. The last column has no limit to its `room`.
    private static func spell(_ text: String, in room: Int?, over old: [UInt8], isNumber: Bool)
        throws -> [UInt8]
    {
        let width = text.unicodeScalars.count
        guard width <= room ?? .max, !text.contains(where: \.isNewline), text.trimmed == text else {
            throw DataError.refused(
                tr(
                    "The text does not fit its column, which is lined up with spaces. Save the table as CSV"
                ))
        }
        let isLeftAligned = !isNumber || old.first != .space && old.last == .space
        let padding = isLeftAligned || text.isEmpty ? 0 : max((room ?? old.count) - width, 0)
        return [UInt8](repeating: .space, count: padding) + text.utf8
    }
}
