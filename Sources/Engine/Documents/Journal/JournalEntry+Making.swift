import FileSupport
import TableCore
import TableEditing
import Translation

extension JournalEntry {
    /// It reads the stored table for whatever an undo has brought back since a save.
    package init(
        _ table: EditedTable, of source: TableSource, since saved: Edits, file: FileVersion
    ) throws {
        guard
            table.edits.values.values.reduce(table.edits.rows.runs.count, { $0 + $1.runs.count })
                <= Limits.journalRuns
        else {
            throw DataError.refused(
                tr("There are more than %s separate ones", Limits.journalRuns.grouped))
        }
        var reading = Reading(of: source, isCounted: table.extent.isExact)
        if file.isConvertedToUTF8 { reading.encoding = "UTF-8" }
        if file.hasGainedHeader {
            reading.hasHeader = true
            reading.headerRows = 1
        }
        // A save may have made a list into a table.
        if saved.columns.count(stored: table.stored.columns.count) > 1,
            reading.details?.isOneColumn == true
        {
            reading.details?.isOneColumn = false
        }
        var rebasing = Rebasing(table, saved: saved, fileOrder: file.order ?? saved.rows)
        self.init(
            version: Self.currentVersion, path: StateFile.path(of: file.location),
            stamp: file.stamp?.text,
            fingerprint: file.fingerprint, owner: .current,
            reading: reading, rows: rebasing.rows,
            columns: try table.columnIDs.map { try rebasing.column($0) },
            storedColumnCount: saved.columns.count(stored: table.stored.columns.count))
    }
}

/// Renumbers edits from the file that was opened to the one that was last saved.
private struct Rebasing {
    private typealias Piece = (old: Range<Int>, shift: Int, isInFile: Bool)

    private let table: EditedTable
    private let saved: Edits
    private var pieces: [Piece] = []
    private var stored: StoredRecords
    private var copiedCells = 0
    /// Whether the file's rows are still those that copies were made of.
    private let keepsCopies: Bool

    init(_ table: EditedTable, saved: Edits, fileOrder: IdentityOrder) {
        self.table = table
        self.saved = saved
        stored = StoredRecords(table.stored)
        keepsCopies = saved.isEmpty
        var nextBlank = RecordID.blanks(0, generation: table.edits.nextGeneration).lowerBound
        func addNew(_ numbers: Range<Int>) {
            guard !numbers.isEmpty else { return }
            pieces.append((numbers, keepsCopies ? 0 : nextBlank - numbers.lowerBound, false))
            nextBlank += numbers.count
        }
        for run in table.edits.rows.runs {
            var placements = [IdentityOrder.Placement]()
            var next = run.lowerBound
            fileOrder.addPlacements(of: run, to: &placements)
            for placement in placements {
                addNew(next..<placement.numbers.lowerBound)
                pieces.append(
                    (placement.numbers, placement.position - placement.numbers.lowerBound, true))
                next = placement.numbers.upperBound
            }
            addNew(next..<run.upperBound)
        }
    }

    var rows: [Range<Int>] {
        var rows = pieces.map { $0.old.shifted(by: $0.shift) }
        rows.append(rows.removeLast().lowerBound..<RecordID.storedLimit)
        return rows
    }

    mutating func column(_ id: ColumnID) throws -> JournalEntry.StoredColumn {
        let edits = table.edits
        let index = saved.columns.position(of: id.number)
        let storedName =
            table.stored.column(id)?.name ?? ""
        let oldName = saved.names[id] ?? storedName
        let name = edits.names[id] ?? storedName
        let values = edits.values[id] ?? ValueRuns()
        let changed = Array(edits.changedRecords(inColumn: id, since: saved).ranges)
        var found: [JournalEntry.Values] = []
        for piece in pieces {
            let isKnown = piece.isInFile && index != nil
            for range in isKnown
                ? changed.overlapping(piece.old).map({ $0.clamped(to: piece.old) }) : [piece.old]
            {
                for run in values.runs(in: range) {
                    found += try self.values(
                        of: run, column: id, shift: piece.shift, keepsEmpty: isKnown)
                }
            }
        }
        return .init(
            index: index, storedName: oldName,
            newName: index == nil || Field(name) != Field(oldName) ? name : nil,
            values: found)
    }

    private mutating func values(of run: ValueRun, column: ColumnID, shift: Int, keepsEmpty: Bool)
        throws
        -> [JournalEntry.Values]
    {
        func stored(_ field: Field, for numbers: Range<Int>) -> JournalEntry.Values {
            .init(records: numbers.shifted(by: shift), text: field.text, kind: field.kind.rawValue)
        }
        if let field = run.field { return [stored(field, for: run.numbers)] }
        let first = RecordID(number: run.numbers.lowerBound)
        guard !keepsCopies else { return [] }
        guard let row = first.storedRow, column.storedPlace != nil else {
            return keepsEmpty ? [stored(Field(""), for: run.numbers)] : []
        }
        let numbers = run.numbers.prefix(max(table.stored.rowCount - row, 0))
        copiedCells += numbers.count
        guard copiedCells <= Limits.journalCells else {
            throw DataError.refused(
                tr(
                    "More than %s were brought back after a save",
                    Limits.journalCells.counting(.cells)))
        }
        return try numbers.compactMap { number in
            let field = try self.stored.field(of: RecordID(number: number), column: column)
            return keepsEmpty || field != Field("") ? stored(field, for: number..<number + 1) : nil
        }
    }
}
