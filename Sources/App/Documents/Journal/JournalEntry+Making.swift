import RowanEdits
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

extension JournalEntry {
    /// It reads the stored table for whatever an undo has brought back since a save.
    package init(
        _ table: EditedTable, of source: TableSource, since saved: Edits, file: FileVersion
    ) throws {
        guard table.edits.rows.runs.count <= Limits.journalRuns else {
            throw DataError.refused(
                tr("There are more than %s separate ones", Limits.journalRuns.grouped))
        }
        var reading = Reading(of: source, isCounted: table.extent.isExact)
        // Rows that a save adds to a sheet take the place of some that were below the table.
        if reading.delimiter == nil, !saved.rows.isUnchanged { reading.footerLines = nil }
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
        let fileOrder = file.order ?? saved.rows
        let isAsOpened = saved.isEmpty && fileOrder.isUnchanged
        let columns = table.columnIDs.map { StoredColumn($0, of: table, since: saved) }
        header = Header(
            version: Self.currentVersion, path: StateFile.path(of: file.location),
            stamp: file.stamp?.text, fingerprint: file.fingerprint, owner: .current,
            reading: reading, columns: columns,
            storedColumnCount: saved.columns.count(stored: table.stored.columns.count))
        guard !source.isOnDemand else {
            rows = IdentityOrder.unchanged.runs
            header.serverRows = try ServerRow.all(in: table, since: saved)
            return
        }
        rows = table.edits.rows.runs
        fileRows = isAsOpened ? [] : fileOrder.runs
        var unsaved = isAsOpened ? nil : UnsavedCells(table, saved: saved, fileOrder: fileOrder)
        for id in table.columnIDs {
            let values = try unsaved?.values(in: id) ?? table.edits.values(in: id)
            if !values.isEmpty { cells[id.number] = values }
        }
    }
}

extension JournalEntry.StoredColumn {
    fileprivate init(_ id: ColumnID, of table: EditedTable, since saved: Edits) {
        let index = saved.columns.position(of: id.number)
        let storedName = table.stored.column(id)?.name ?? ""
        let oldName = saved.names[id] ?? storedName
        let name = table.edits.names[id] ?? storedName
        self.init(
            index: index, storedName: oldName,
            newName: index == nil || Field(name) != Field(oldName) ? name : nil, key: id.number,
            type: table.edits.types[id] == saved.types[id] ? nil : table.column(id)?.typeText)
    }
}

/// The cells that the file does not have, once a save has replaced the one that was opened.
private struct UnsavedCells {
    private let table: EditedTable
    private let saved: Edits
    private let present: RangeSet<Int>
    private let notInFile: RangeSet<Int>
    private var stored: StoredRecords
    private var copiedCount = 0

    init(_ table: EditedTable, saved: Edits, fileOrder: IdentityOrder) {
        self.table = table
        self.saved = saved
        stored = StoredRecords(table.stored)
        present = table.edits.rows.allNumbers.subtracting(
            RangeSet(table.stored.rowCount..<RecordID.storedLimit))
        notInFile = present.subtracting(fileOrder.allNumbers)
    }

    mutating func values(in column: ColumnID) throws -> ValueRuns {
        let values = table.edits.values(in: column)
        let isInFile = saved.columns.position(of: column.number) != nil
        guard isInFile || column.storedPlace != nil else { return values }
        let changes = isInFile ? values.changes(since: saved.values(in: column)) : values
        let missing = isInFile ? notInFile : present
        var found = ValueRuns()
        found.assign(changes)
        // Where an edit was taken back, the journal needs the text that the save wrote over.
        let takenBack = changes.numbers.subtracting(found.numbers).intersection(present)
        var copies = ValueRuns()
        for range in missing.union(takenBack).ranges {
            try values.forEach(in: range) { numbers, value in
                guard value == nil else { return copies.append(numbers, value) }
                try copy(numbers, in: column, to: &copies)
            }
        }
        found.assign(copies)
        return found
    }

    private mutating func copy(
        _ numbers: Range<Int>, in column: ColumnID, to copies: inout ValueRuns
    )
        throws
    {
        guard RecordID(number: numbers.lowerBound).storedRow != nil, column.storedPlace != nil
        else {
            return copies.append(numbers, RawField([]))
        }
        copiedCount += numbers.count
        guard copiedCount <= Limits.journalCells else {
            throw DataError.refused(
                tr(
                    "More than %s were brought back after a save",
                    Limits.journalCells.counting(.cells)))
        }
        for number in numbers {
            let field = try stored.field(of: RecordID(number: number), column: column)
            copies.append(number..<number + 1, RawField(field))
        }
    }
}
