import RowanTables

/// Gives records the numbers that they have when the file that was last saved is opened afresh.
struct Renumbering {
    private typealias Piece = (old: Range<Int>, new: Range<Int>, isNew: Bool)

    let rows: [Range<Int>]
    /// Sorted by their new numbers.
    private let pieces: [Piece]

    /// With no `fileRows` the numbers stay. Otherwise the records that the file lacks become blank ones.
    init(_ rows: [Range<Int>], fileRows: [Range<Int>]) {
        var pieces: [Piece] = []
        var nextBlank = RecordID.blanks(0, generation: 1).lowerBound
        func addBlanks(_ numbers: Range<Int>) {
            guard !numbers.isEmpty else { return }
            pieces.append((numbers, nextBlank..<nextBlank + numbers.count, true))
            nextBlank += numbers.count
        }
        let fileOrder = IdentityOrder(fileRows)
        for run in rows {
            guard !fileRows.isEmpty else {
                pieces.append((run, run, false))
                continue
            }
            var placements = [IdentityOrder.Placement]()
            var next = run.lowerBound
            fileOrder.addPlacements(of: run, to: &placements)
            for placement in placements {
                addBlanks(next..<placement.numbers.lowerBound)
                pieces.append((placement.numbers, placement.positions, false))
                next = placement.numbers.upperBound
            }
            addBlanks(next..<run.upperBound)
        }
        self.rows =
            pieces.dropLast().map(\.new)
            + pieces.suffix(1).map {
                min($0.new.lowerBound, RecordID.storedLimit)..<RecordID.storedLimit
            }
        self.pieces = pieces.sorted { $0.new.lowerBound < $1.new.lowerBound }
    }

    /// Leaves out the values of deleted records, and those that a blank record has anyway.
    func apply(to values: ValueRuns) -> ValueRuns {
        var renumbered = ValueRuns()
        guard !values.isEmpty else { return renumbered }
        for piece in pieces {
            values.forEach(in: piece.old) { numbers, value in
                guard let value, !piece.isNew || value != RawField([]) else { return }
                renumbered.append(
                    numbers.shifted(by: piece.new.lowerBound - piece.old.lowerBound), value)
            }
        }
        return renumbered
    }
}
