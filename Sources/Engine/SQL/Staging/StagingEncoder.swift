import RowanExport
import RowanSupport
import RowanTables

/// One thread's part in staging a table: it gathers rows column by column, and writes them as row groups.
final class StagingEncoder: BatchEncoder {
    /// What all the threads share.
    struct Job: Sendable {
        let columns: [StagedColumn]
        let numbersRows: Bool
        /// The records by the rows that are scanned.
        let order: IdentityOrder
        let respell: StagedTable.Respeller?
    }

    /// Past this, a group is ended early. Its rows may be much longer than the first ones were.
    private static let mostGroupBytes = 96 << 20

    private(set) var outcome: [StagedColumn]
    private let job: Job
    private let file: StagingFile
    /// The staged columns, and after them those that number the rows or only count them.
    private let values: [ColumnValues]
    private var finished: [RowGroup] = []
    private var spare: RowGroup?

    init(_ job: Job, file: StagingFile) {
        self.job = job
        self.file = file
        outcome = job.columns
        values = file.types.map(ColumnValues.init)
    }

    func add(_ some: ExportedRows) throws {
        for column in values { column.reserve(rowCount: some.rows.count) }
        try Self.write(some, as: &outcome, for: job, to: values)
        let others = values.dropFirst(outcome.count)
        if job.numbersRows, let positions = others.first, let storedRows = others.last {
            for (position, row) in zip(some.firstPosition..., some.scannedRows) {
                positions.add(integer: position)
                RecordID(number: job.order.number(at: row)).storedRow.map(storedRows.add(integer:))
                    ?? storedRows.addNull()
            }
        } else if let padding = others.first {
            for _ in some.rows { padding.addNull() }
        }
        if values.reduce(0, { $0 + $1.values.count }) > Self.mostGroupBytes {
            try prepareDelivery()
        }
    }

    /// `values` must have room for the rows.
    static func write(
        _ some: ExportedRows, as columns: inout [StagedColumn], for job: Job,
        to values: [ColumnValues]
    ) throws {
        let cells = some.cells
        let isASCII = cells.text.reduce(0, |) < 0x80
        let records =
            job.respell == nil
            ? [] : some.scannedRows.map { RecordID(number: job.order.number(at: $0)) }
        var places = some.places[...]
        for index in columns.indices {
            guard !columns[index].isSkipped, let place = places.popFirst() else {
                for _ in some.rows { values[index].addNull() }
                continue
            }
            guard let respell = job.respell else {
                columns[index].write(some, at: place, isASCII: isASCII, to: values[index])
                continue
            }
            for (offset, row) in some.rows.enumerated() {
                guard let field = try respell(index, records[offset], cells[row, place]) else {
                    columns[index].write(
                        cells[row, place], kind: cells.kind(row: row, column: place),
                        notation: cells.notation(row: row, column: place),
                        row: some.scannedRows[offset],
                        to: values[index])
                    continue
                }
                if field.kind == .null {
                    values[index].addNull()
                } else {
                    field.text.withBytes { columns[index].write(text: $0, to: values[index]) }
                }
            }
        }
    }

    func prepareDelivery() throws {
        guard values[0].levels.count > 0 else { return }
        let group = spare.take() ?? RowGroup(isCompact: file.isCompact)
        try group.take(values)
        finished.append(group)
    }

    func deliver() throws {
        try finished.forEach(file.append)
        spare = finished.last ?? spare
        finished = []
    }
}
