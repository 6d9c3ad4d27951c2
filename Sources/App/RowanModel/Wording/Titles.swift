import RowanTables
import Translation

extension [Column] {
    /// A column's caption or name, or its number if it has neither.
    package func title(at index: Int) -> String {
        self[index].caption ?? self[index].name.nonEmpty ?? tr("Column %s", index + 1)
    }
}

extension Field {
    /// What is shown in place of a field that is not text.
    package var placeholder: String? {
        switch kind {
        case .text: nil
        case .null: text.isEmpty ? "NULL" : text
        case .blob: pictureFormat.map { tr("%s picture", $0) } ?? tr("Binary data")
        }
    }
}

extension Table {
    /// A column's title, cut to go in a sentence. It is empty if the table does not have the column.
    package func shortTitle(of column: ColumnID) -> String {
        place(of: column).map { columns.title(at: $0).shortened(to: 80) } ?? ""
    }
}
