/// A file that has been read again after another program changed it, and that can take the old table's place.
package struct Rereading: Sendable {
    package let table: EditedTable
    /// What takes the place of the old history. Nil if that still holds, since each record has kept its number.
    package let history: EditHistory?

    package var status: DocumentStatus { table.stored }

    /// Nil if the file has other columns now, or if unsaved edits cannot be carried over. They can when the
    /// file has only grown at its end.
    package init?(
        _ old: EditedTable, history oldHistory: EditHistory, version: FileVersion,
        progress: WorkProgress
    ) throws {
        guard old.document.format.kind != .photos else { return nil }
        var options = old.document.options
        options.isHurried = false
        if version.isConvertedToUTF8 { options.encoding = nil }
        if options.table == nil, old.document.format.table?.isEmpty == false {
            options.table = old.document.format.table
        }
        var document =
            try version.stamp == nil
            || old.stored.phase == .stopped(.cancelled) && old.document.format.kind != .sqlite
            ? old.document.countedAgain() : Document(opening: version.location, options: options)
        try document.waitUntilCounted(progress: progress)
        if oldHistory.saved.isEmpty, document.continues(old.document) {
            guard
                try Self.hasSameEditedRecords(
                    document, as: old, since: oldHistory.saved, progress: progress)
            else { return nil }
            (table, history) = (Self.table(document, edits: old.edits, like: old), nil)
            return
        }
        let hasGrown = document.starts(with: version.fingerprint)
        // An encoding that was chosen for the old text may not suit the new.
        guard old.edits.columns.isUnchanged, oldHistory.saved.columns.isUnchanged,
            hasGrown || options.encoding == nil
        else { return nil }
        var history = EditHistory()
        if oldHistory.hasUnsavedChanges {
            guard hasGrown else { return nil }
            let restored = try JournalEntry(old, since: oldHistory.saved, file: version).restore(
                over: document)
            document = restored.document
            guard
                try Self.hasSameEditedRecords(
                    document, as: old, since: oldHistory.saved, progress: progress)
            else { return nil }
            history.perform(restored.command)
        }
        (table, self.history) = (Self.table(document, edits: history.current, like: old), history)
        guard table.columns.map(\.name).starts(with: old.columns.map(\.name)), !old.columns.isEmpty
        else { return nil }
    }

    /// Whether each record with an unsaved edit is as the user saw it. The last one may have been half written,
    /// and a fingerprint sees only parts of a large file.
    private static func hasSameEditedRecords(
        _ document: Document, as old: EditedTable, since saved: Edits, progress: WorkProgress
    ) throws -> Bool {
        let before = EditedTable(old.document, edits: saved, status: old.stored)
        let edited = old.edits.editedColumns(since: saved).reduce(
            saved.rows.allNumbers.subtracting(old.edits.rows.allNumbers)
        ) {
            $0.union(old.edits.changedRecords(inColumn: $1, since: saved))
        }
        let (rows, status) = (before.rows(of: edited), document.status)
        guard rows.ranges.last?.upperBound ?? 0 <= status.rowCount else { return false }
        var (now, isSame) = (StoredRecords(document), true)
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

    /// Columns that mean the same keep their profiles, so that their widths do not move with each new row.
    private static func table(_ document: Document, edits: Edits, like old: EditedTable)
        -> EditedTable
    {
        var status = document.status
        for (index, column) in zip(status.columns.indices, old.stored.columns)
        where old.stored.rowCount > 0 {
            var same = status.columns[index]
            same.profile = column.profile
            if same == column { status.columns[index] = column }
        }
        return EditedTable(document, edits: edits, status: status)
    }
}
