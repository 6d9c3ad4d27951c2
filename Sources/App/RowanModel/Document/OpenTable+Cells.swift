import RowKit
import RowanTables

/// What renderers ask of a table while they draw.
extension OpenTable {
    /// Nil until the record has been read. A long text from the file is cut short.
    package func field(of record: RecordID, column: ColumnID) -> Field? {
        if let typedCell, typedCell.record == record, typedCell.column == column {
            return typedCell.field
        }
        return table.editedValue(of: record, column: column)
            ?? storedField(of: record, column: column)
    }

    package func isUnsaved(_ record: RecordID, column: ColumnID) -> Bool {
        history.hasUnsavedChanges
            && history.current.value(of: record, column: column)
                != history.saved.value(of: record, column: column)
    }

    /// Whether a record is new, or any of its first cells has been edited.
    package func isUnsaved(_ record: RecordID) -> Bool {
        isNew(record)
            || history.hasUnsavedChanges
                && table.columnIDs.prefix(200).contains { isUnsaved(record, column: $0) }
    }

    package func isNew(_ record: RecordID) -> Bool {
        history.hasUnsavedChanges && history.saved.rows.position(of: record.number) == nil
    }

    /// The name of the record that a cell refers to. Nil until it has been looked up, and if there is none.
    package func keyName(of record: RecordID, by key: ForeignKey) -> String? {
        let value = key.columns.compactMap { field(of: record, column: ColumnID(place: $0)) }
        return value.count == key.columns.count && !value.contains(.null)
            ? keyNames.name(by: key, of: value) : nil
    }

    /// The picture that a cell holds or names.
    package func picture(of record: RecordID, column: ColumnID) -> ImageSource? {
        guard let field = field(of: record, column: column) else { return nil }
        guard field.pictureFormat != nil, let row = record.storedRow,
            let place = column.storedPlace,
            table.edits.value(of: record, column: column) == nil
        else { return picture(in: field) }
        // The cache has only the start of a blob.
        return ImageSource(key: "cell \(row) \(place) \(source.stamp?.text ?? "")") { [source] in
            try? source.stored.batch(containing: row).field(row: row, column: place).blobBytes
        }
    }

    /// The picture that a whole field holds, or names by a path from the file's folder. An address is never
    /// fetched.
    func picture(in field: Field) -> ImageSource? {
        guard field.kind != .blob else {
            return field.pictureFormat == nil
                ? nil : ImageSource(key: "blob \(field.text.hashValue)") { field.blobBytes }
        }
        guard !field.text.isEmpty, !field.text.contains("://") else { return nil }
        return .file(
            field.text.hasPrefix("/")
                ? field.text : source.baseFolder.appending(field.text).description)
    }

    /// What the file holds for a cell, whatever the edits.
    func storedField(of record: RecordID, column: ColumnID) -> Field? {
        guard let row = record.storedRow, let place = column.storedPlace else { return Field("") }
        return cellCache.field(row: row, place: place)
    }
}
