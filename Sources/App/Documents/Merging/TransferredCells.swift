import RowanEdits
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// The new cells of a transfer, by column.
struct TransferredCells {
    private let keepsNulls: Bool
    private let keepsNotations: Bool
    private(set) var notations: CellNotations = [:]
    /// Each column's number in the writer.
    private var numbers: [ColumnID: Int] = [:]
    private var writer = CellWriter()

    /// Without `keepsNotations`, a member that a record lacks becomes null.
    init(keepsNulls: Bool, keepsNotations: Bool) {
        self.keepsNulls = keepsNulls
        self.keepsNotations = keepsNotations
    }

    mutating func copy(
        _ batch: RecordBatch, row: Int, place: Int, to record: RecordID, column: ColumnID
    ) throws {
        try batch.withCells { cells in
            guard !cells[row, place].isUnavailable else {
                throw DataError.refused(
                    tr(
                        "Row %s has a formula with no result to copy. Calculate and save the workbook first",
                        (row + 1).grouped))
            }
            let notation = cells.notation(row: row, column: place)
            var kind = keepsNulls ? cells.kind(row: row, column: place) : .text
            if keepsNotations {
                notations[column, default: [:]][record] = notation == .unknown ? .absent : notation
            } else if keepsNulls, notation == .absent {
                kind = .null
            }
            try set(cells[row, place], kind: kind, to: record, column: column)
        }
    }

    mutating func set(_ text: String, to record: RecordID, column: ColumnID) throws {
        try text.withBytes { try set($0, kind: .text, to: record, column: column) }
    }

    func finish() -> [Edit] {
        let values = NewCells([writer]).values
        return numbers.sorted(by: <).map { .patch(column: $0, values[$1]) }
    }

    private mutating func set(
        _ cell: UnsafeBufferPointer<UInt8>, kind: Field.Kind, to record: RecordID,
        column: ColumnID
    ) throws {
        let number = numbers[column] ?? numbers.count
        numbers[column] = number
        guard writer.set(cell, kind: kind, of: record, column: number) else {
            throw DataError.refused(
                tr(
                    "A cell has bytes that are not valid text, and cannot be copied as it is: “%s”",
                    String(decoding: cell, as: UTF8.self).excerpt))
        }
        try Limits.requireOneStep(cells: writer.written.cells, bytes: writer.written.bytes)
    }
}

extension BatchCells {
    /// In a format with notations, whether a record has the member, be it null.
    func hasMember(row: Int, column: Int) -> Bool {
        kind(row: row, column: column) == .null
            || [.string, .bare].contains(notation(row: row, column: column))
    }
}
