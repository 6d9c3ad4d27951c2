/// Spells the records that are new or have moved, for a writer that asks for them in their new order.
///
/// After a sort, each would cost a block of the old file. So when there are many, they are spelled
/// beforehand in the old order.
struct PlacedRecords {
    /// Writes a record, and returns its line end.
    typealias Spell = (RecordID) throws -> [UInt8]

    private let splicer: Splicer
    private var spool: OrderedSpool?

    init(in stretches: [RowPlan.Stretch], splicer: Splicer, progress: WorkProgress, spell: Spell)
        throws
    {
        self.splicer = splicer
        var (placed, count) = ([IdentityOrder.Placement](), 0)
        for case .placed(let numbers) in stretches {
            placed.append(.init(position: count, numbers: numbers))
            count += numbers.count
        }
        guard placed.count > IdentityOrder.scatteredRuns else { return }
        placed.sort { $0.numbers.lowerBound < $1.numbers.lowerBound }
        for (done, placement) in placed.enumerated() {
            try progress.report(done, of: placed.count)
            for (number, position) in zip(placement.numbers, placement.positions) {
                var lineEnd: [UInt8] = []
                var piece = try splicer.capture { lineEnd = try spell(RecordID(number: number)) }
                piece += lineEnd + [UInt8(lineEnd.count)]
                spool = spool ?? OrderedSpool(count: count, usualSize: max(piece.count, 100))
                try piece.withUnsafeBufferPointer { try spool?.add($0, at: position) }
            }
        }
    }

    /// Writes the next of them, and returns its line end.
    func write(_ record: RecordID, spell: Spell) throws -> [UInt8] {
        try spool?.withNext { piece in
            let length = Int(piece[piece.count - 1])
            try splicer.write(captured: .init(rebasing: piece.dropLast(length + 1)))
            return Array(piece.dropLast().suffix(length))
        } ?? spell(record)
    }
}
