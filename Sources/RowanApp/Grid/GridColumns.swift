import Records
import RowKitGtk

/// The table's columns: row numbers, then one for each of the document's.
@MainActor
enum GridColumns {
    /// How many columns come before the document's first.
    static let leadingCount = 1

    static func make(for columns: [Column], cells: CellCache) -> [TableColumn<RecordID>] {
        let numbers = TableColumn<RecordID>(
            "#", alignment: .right, renderer: RowNumberRenderer.init)
        return [numbers]
            + columns.indices.map { index in
                let alignment: TextAlignment =
                    [.integer, .decimal].contains(columns[index].type) ? .right : .left
                return TableColumn(columns.title(at: index), alignment: alignment) { record in
                    TextRenderer(
                        cells.text(row: record.row, column: index) ?? "", alignment: alignment)
                }
            }
    }
}

extension [Column] {
    /// A column's name, or its number if it has none.
    func title(at index: Int) -> String {
        self[index].name.isEmpty ? "Column \(index + 1)" : self[index].name
    }
}
