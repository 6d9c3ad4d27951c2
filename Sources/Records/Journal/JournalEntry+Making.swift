import Translation

/// The file as the last save left it, or as it was opened.
package struct FileVersion: Sendable {
    package var location: FileLocation
    package var stamp: FileStamp?
    package private(set) var isConvertedToUTF8: Bool = false
    private(set) var order: IdentityOrder?
    private(set) var fingerprint: Fingerprint?

    package init(of document: Document) {
        (location, stamp) = (document.location, document.stamp)
        fingerprint = document.origin?.file?.fingerprint
    }

    package mutating func didSave(_ request: SaveRequest, receipt: SaveReceipt) {
        (location, stamp, order) = (request.destination, receipt.stamp, receipt.fileOrder)
        (isConvertedToUTF8, fingerprint) = (request.convertsToUTF8, receipt.fingerprint)
    }
}

extension JournalEntry {
    /// It reads the document for whatever an undo has brought back since a save.
    package init(_ table: EditedTable, since saved: Edits, file: FileVersion) throws {
        guard
            table.edits.values.values.reduce(table.edits.rows.runs.count, { $0 + $1.runs.count })
                <= Limits.journalRuns
        else {
            throw RecordsError.refused(
                tr("There are more than %s separate ones", Limits.journalRuns.grouped))
        }
        var reading = Reading(table.document.format, isCounted: table.stored.phase == .complete)
        if file.isConvertedToUTF8 { reading.encoding = "UTF-8" }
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
            columns: try table.columnNumbers.map { try rebasing.column($0) },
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
        (self.table, self.saved, stored, keepsCopies) = (
            table, saved, StoredRecords(table.document), saved.isEmpty
        )
        var nextBlank = RecordID.blanks(0, generation: table.edits.nextGeneration).lowerBound
        func addNew(_ numbers: Range<Int>) {
            guard !numbers.isEmpty else { return }
            pieces.append((numbers, keepsCopies ? 0 : nextBlank - numbers.lowerBound, false))
            nextBlank += numbers.count
        }
        for run in table.edits.rows.runs {
            var (placements, next) = ([IdentityOrder.Placement](), run.lowerBound)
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

    mutating func column(_ number: Int) throws -> JournalEntry.StoredColumn {
        let (edits, index) = (table.edits, saved.columns.position(of: number))
        let storedName =
            number < table.stored.columns.count ? table.stored.columns[number].name : ""
        let (oldName, name) = (saved.names[number] ?? storedName, edits.names[number] ?? storedName)
        let values = edits.values[number] ?? ValueRuns()
        let changed = Array(edits.changedRecords(inColumn: number, since: saved).ranges)
        var found: [JournalEntry.Values] = []
        for piece in pieces {
            let isKnown = piece.isInFile && index != nil
            for range in isKnown
                ? changed.overlapping(piece.old).map({ $0.clamped(to: piece.old) }) : [piece.old]
            {
                for run in values.runs(in: range) {
                    found += try self.values(
                        of: run, column: number, shift: piece.shift, keepsEmpty: isKnown)
                }
            }
        }
        return .init(
            index: index, storedName: oldName,
            newName: index == nil || Field(name) != Field(oldName) ? name : nil,
            values: found)
    }

    private mutating func values(of run: ValueRun, column: Int, shift: Int, keepsEmpty: Bool) throws
        -> [JournalEntry.Values]
    {
        func stored(_ field: Field, for numbers: Range<Int>) -> JournalEntry.Values {
            .init(records: numbers.shifted(by: shift), text: field.text, kind: field.kind.rawValue)
        }
        if let field = run.field { return [stored(field, for: run.numbers)] }
        let first = RecordID(number: run.numbers.lowerBound)
        guard !keepsCopies else { return [] }
        guard let row = first.storedRow, column < RecordID.storedLimit else {
            return keepsEmpty ? [stored(Field(""), for: run.numbers)] : []
        }
        let numbers = run.numbers.prefix(max(table.stored.rowCount - row, 0))
        copiedCells += numbers.count
        guard copiedCells <= Limits.journalCells else {
            throw RecordsError.refused(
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
