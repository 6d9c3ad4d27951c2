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

extension ColumnType {
    package var title: String {
        switch self {
        case .text: tr("Text")
        case .integer: tr("Integer")
        case .decimal: tr("Decimal")
        case .toggle: tr("Yes/No")
        case .date: tr("Date")
        case .datetime: tr("Date and time")
        case .time: tr("Time")
        case .duration: tr("Duration")
        case .rating: tr("Rating")
        case .link: tr("Link")
        case .image: tr("Picture")
        case .colour: tr("Colour")
        case .nested: tr("Nested")
        }
    }
}
