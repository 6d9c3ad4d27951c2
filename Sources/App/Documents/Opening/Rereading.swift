import RowanEdits
import RowanExecution
import RowanFormatKit
import RowanSteps
import RowanSupport
import RowanTables

/// A table that has been read again after another program changed its file, and that can take the place of
/// the old one.
package struct Rereading: Sendable {
    package let source: TableSource
    package let status: SourceStatus
    package let table: EditedTable
    /// What takes the place of the old history. Nil if that still holds, since each record has kept its number.
    package let history: EditHistory?

    /// Returns nil if the file has other columns now, or if unsaved edits cannot be carried over. They can be
    /// when the file has only grown at its end.
    package init?(
        _ oldSource: TableSource, table old: EditedTable, history oldHistory: EditHistory,
        version: FileVersion, progress: WorkProgress
    ) throws {
        // A record's number is its place among the files, which any new file may change.
        if case .inSidecars = oldSource.format.saving { return nil }
        // A server's records are numbered as they come, so no number would hold.
        if oldSource.isOnDemand { return nil }
        var source = try Self.reopen(oldSource, version: version)
        _ = try source.stored.whenCounted(progress: progress)
        if oldHistory.saved.isEmpty, source.continues(oldSource) {
            guard
                try Self.hasSameEditedRecords(
                    source, as: old, since: oldHistory.saved, progress: progress)
            else { return nil }
            self.init(source, edits: old.edits, history: nil, like: old)
            return
        }
        let hasGrown = source.starts(with: version.fingerprint)
        // An encoding that was chosen for the old text may not suit the new.
        guard old.edits.columns.isUnchanged, oldHistory.saved.columns.isUnchanged,
            hasGrown || source.options.encoding == nil
        else { return nil }
        var history = EditHistory()
        if oldHistory.hasUnsavedChanges {
            guard hasGrown else { return nil }
            let entry = try JournalEntry(old, of: oldSource, since: oldHistory.saved, file: version)
            let restored = try entry.restore(over: source)
            source = restored.source
            guard
                try Self.hasSameEditedRecords(
                    source, as: old, since: oldHistory.saved, progress: progress)
            else { return nil }
            history.perform(restored.command)
        }
        self.init(source, edits: history.current, history: history, like: old)
        guard table.columns.map(\.name).starts(with: old.columns.map(\.name)), !old.columns.isEmpty
        else { return nil }
    }

    /// Columns that mean the same keep their profiles, so that their widths do not move with each new row.
    private init(_ source: TableSource, edits: Edits, history: EditHistory?, like old: EditedTable)
    {
        var status = source.status
        for (index, column) in zip(status.columns.indices, old.stored.columns)
        where old.stored.rowCount > 0 {
            var same = status.columns[index]
            same.profile = column.profile
            if same == column { status.columns[index] = column }
        }
        self.source = source
        self.status = status
        self.history = history
        table = source.table(with: edits, status: status)
    }

    private static func reopen(_ old: TableSource, version: FileVersion) throws -> TableSource {
        let wasStopped =
            old.status.phase == .stopped(.cancelled) && old.format.saving == .bySplicing
        guard version.stamp != nil, !wasStopped else { return try old.countedAgain() }
        var options = old.options
        options.opensFirstLongArray = false
        if version.isConvertedToUTF8 { options.encoding = nil }
        if version.hasGainedHeader { options.hasHeader = true }
        if options.table == nil, old.summary.table?.isEmpty == false {
            options.table = old.summary.table
        }
        return try TableSource(opening: version.location, options: options, formats: old.formats)
    }

    /// Whether each record with an unsaved edit is as the user saw it. The last one may have been half written,
    /// and a fingerprint sees only parts of a large file.
    private static func hasSameEditedRecords(
        _ source: TableSource, as old: EditedTable, since saved: Edits, progress: WorkProgress
    ) throws -> Bool {
        let before = old.withEdits(saved)
        let edited = old.edits.editedColumns(since: saved).reduce(
            saved.rows.allNumbers.subtracting(old.edits.rows.allNumbers)
        ) {
            $0.union(old.edits.changedRecords(inColumn: $1, since: saved))
        }
        let rows = before.rows(of: edited)
        let status = source.status
        guard rows.ranges.last?.upperBound ?? 0 <= status.rowCount else { return false }
        var now = StoredRecords(source.stored)
        var isSame = true
        try before.forEach(of: rows.ranges.joined()) { row, batch in
            try progress.checkCancellation()
            guard isSame else { return }
            let fields = try now.batch(holding: RecordID(row: row)).fields(
                inRow: row, count: status.columns.count)
            isSame =
                fields.map(\.text)
                == batch.fields(inRow: row, count: status.columns.count).map(\.text)
        }
        return isSame
    }
}
