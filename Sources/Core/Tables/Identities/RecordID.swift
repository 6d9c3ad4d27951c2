/// A record's identity, which lasts through edits, saves and any order that it is shown in.
///
/// A stored record's number is its row in the file as it was opened. Each command that adds records
/// takes a new generation of numbers, within which a copy has its original's place and blank
/// records come after all of those. So a million copies are one range, and need no table.
/// Columns are numbered in the same way.
package struct RecordID: Hashable, Sendable {
    package static let storedLimit = 1 << 36
    package static let generationSize = 2 * storedLimit

    package let number: Int

    package init(number: Int) {
        self.number = number
    }

    package init(row: Int) {
        number = row
    }

    /// The row of the file that this is, or is a copy of.
    package var storedRow: Int? {
        let place = number % Self.generationSize
        return place < Self.storedLimit ? place : nil
    }

    package var isStored: Bool { number < Self.storedLimit }

    package static func blanks(_ count: Int, generation: Int) -> Range<Int> {
        let first = generation * generationSize + storedLimit
        return first..<first + count
    }
}

extension RangeSet<Int> {
    /// The number of one record.
    package init(_ record: RecordID) {
        self.init(record.number..<record.number + 1)
    }
}
