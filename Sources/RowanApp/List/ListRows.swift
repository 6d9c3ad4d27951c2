import Records
import RowKit
import RowKitGtk

/// The one column of the list and the sections.
@MainActor
enum ListRows {
    static func column(for file: OpenDocument, roles: ColumnRoles) -> TableColumn<RecordID> {
        let colourColumn = roles[.colour].map { file.status.columns[$0] }
        let colours = colourColumn.map(CategoryColours.init)
        return TableColumn(
            rows: .configuring(SubtitleRenderer()) { row, record in
                @MainActor func text(_ role: ColumnRole) -> String? {
                    roles[role].flatMap { file.cells.text(row: record.row, column: $0) }
                }
                row.title = text(.title) ?? ""
                row.subtitle = text(.subtitle)
                row.picture = text(.picture).flatMap(file.picture)
                row.tint = text(.colour).flatMap { colours?.colour(of: $0) }
                row.badge = colourColumn?.type == .colour ? nil : text(.colour)
                row.showsInitial = true
            })
    }
}
