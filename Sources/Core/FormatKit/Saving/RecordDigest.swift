import RowanEdits
import RowanTables

/// A hash of a record's cells. Empty cells do not count, and neither does how accents are encoded.
package struct RecordDigest: Equatable, BitwiseCopyable {
    /// For a record that has to be there, but whose cells cannot be foretold.
    package static let anything = RecordDigest(value: .min)

    package private(set) var value = 0

    package init() {}

    private init(value: Int) { self.value = value }

    package var isEmpty: Bool { value == 0 }

    package mutating func add(_ cell: UnsafeBufferPointer<UInt8>, column: Int) {
        guard !cell.isEmpty else { return }
        var hasher = Hasher()
        hasher.combine(column)
        if cell.reduce(0, |) < 0x80 {
            hasher.combine(bytes: UnsafeRawBufferPointer(cell))
        } else {
            hasher.combine(String(decoding: cell, as: UTF8.self))
        }
        value &+= hasher.finalize()
    }

    package func matches(_ found: RecordDigest) -> Bool { self == .anything || self == found }
}

extension StoredRecords {
    /// Visits a record's cells as the table shows them, each with its place.
    package mutating func forEachCell(
        of record: RecordID, in table: EditedTable,
        _ visit: (_ cell: UnsafeBufferPointer<UInt8>, _ place: Int) -> Void
    ) throws {
        let batch = try batch(holding: record)
        for (place, column) in table.columnIDs.enumerated() {
            if let field = table.edits.value(of: record, column: column) {
                field.text.withBytes { visit($0, place) }
            } else if let row = record.storedRow, let storedPlace = column.storedPlace {
                batch.withBytes(row: row, column: storedPlace) { visit($0, place) }
            }
        }
    }
}
