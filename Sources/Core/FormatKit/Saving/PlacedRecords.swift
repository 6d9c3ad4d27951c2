import RowanFiles
import RowanSupport
import RowanTables

/// Spells the records that are new or have moved, for a writer that asks for them in their new order.
///
/// After a sort, each would cost a block of the old file. So when there are many, they are spelled
/// beforehand in the old order.
package struct PlacedRecords {
    /// Writes a record, and returns its line end.
    package typealias Spell = (RecordID) throws -> [UInt8]

    /// What follows a record's bytes and its line end in the spool.
    private struct Trailer: BitwiseCopyable {
        let digest: RecordDigest?
        let lineEndLength: Int
    }

    private let splicer: Splicer
    private let readBack: ReadBack
    private let digest: (RecordID) throws -> RecordDigest?
    private let spell: Spell
    private var spool: OrderedSpool?

    package init(
        in stretches: [RowPlan.Stretch], splicer: Splicer, readBack: ReadBack,
        progress: WorkProgress,
        digest: @escaping (RecordID) throws -> RecordDigest?, spell: @escaping Spell
    ) throws {
        self.splicer = splicer
        self.readBack = readBack
        self.digest = digest
        self.spell = spell
        var placed = [IdentityOrder.Placement]()
        var count = 0
        for case .placed(let numbers) in stretches {
            placed.append(.init(position: count, numbers: numbers))
            count += numbers.count
        }
        guard placed.count > IdentityOrder.scatteredRuns else { return }
        placed.sort { $0.numbers.lowerBound < $1.numbers.lowerBound }
        for (done, placement) in placed.enumerated() {
            try progress.report(done, of: placed.count)
            for (number, position) in zip(placement.numbers, placement.positions) {
                let piece = try piece(for: RecordID(number: number))
                spool = spool ?? OrderedSpool(count: count, usualSize: max(piece.count, 100))
                try piece.withUnsafeBufferPointer { try spool?.add($0, at: position) }
            }
        }
    }

    /// Whether each has to be asked for, since they were spelled beforehand.
    var isSpooled: Bool { spool != nil }

    /// Writes the next of them, and returns its line end.
    package func write(_ record: RecordID) throws -> [UInt8] {
        guard let spool else {
            try readBack.willWrite(digest(record))
            return try spell(record)
        }
        return try spool.withNext { piece in
            let line = piece.dropLast(MemoryLayout<Trailer>.size)
            let trailer = UnsafeRawBufferPointer(piece).loadUnaligned(
                fromByteOffset: line.count, as: Trailer.self)
            try readBack.willWrite(trailer.digest)
            try splicer.write(captured: .init(rebasing: line.dropLast(trailer.lineEndLength)))
            return Array(line.suffix(trailer.lineEndLength))
        }
    }

    private func piece(for record: RecordID) throws -> [UInt8] {
        var lineEnd: [UInt8] = []
        var piece = try splicer.capture { lineEnd = try spell(record) }
        piece += lineEnd
        withUnsafeBytes(of: Trailer(digest: try digest(record), lineEndLength: lineEnd.count)) {
            piece += $0
        }
        return piece
    }
}
