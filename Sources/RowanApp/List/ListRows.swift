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
                    roles[role].flatMap { file.cells.field(row: record.row, column: $0) }.map {
                        $0.kind == .blob ? $0.placeholder ?? "" : $0.text
                    }
                }
                row.title = text(.title) ?? ""
                row.subtitle = text(.subtitle)
                row.picture = roles[.picture].flatMap { file.picture(row: record.row, column: $0) }
                row.tint = text(.colour).flatMap { colours?.colour(of: $0) }
                row.badge = text(.colour).flatMap { badge(for: $0, in: colourColumn) }
                row.showsInitial = true
            })
    }

    private static func badge(for text: String, in column: Column?) -> String? {
        switch column?.value(of: text) {
        case .colour?: nil
        case .rating(let stars)? where stars == stars.rounded():
            String(repeating: "★", count: Int(stars))
        default: text
        }
    }
}
