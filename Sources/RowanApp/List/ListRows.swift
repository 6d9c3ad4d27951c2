import Records
import RowKit
import RowKitGtk
import Translation

/// The one column of the list and the sections.
@MainActor
enum ListRows {
    static func column(for file: OpenDocument, roles: ColumnRoles, marks: MatchMarks)
        -> TableColumn<RecordID>
    {
        let numbers = file.table.columnNumbers
        let colourColumn = roles[.colour].map { file.table.columns[$0] }
        let colours = colourColumn.map(CategoryColours.init)
        return TableColumn(
            rows: .making { record in
                @MainActor func text(_ role: ColumnRole) -> String? {
                    roles[role].flatMap { file.field(of: record, column: numbers[$0]) }.map {
                        $0.kind == .blob ? $0.placeholder ?? "" : $0.text
                    }
                }
                var row = SubtitleRenderer(title: text(.title) ?? "", subtitle: text(.subtitle))
                row.picture = roles[.picture].flatMap {
                    file.picture(of: record, column: numbers[$0])
                }
                row.tint = text(.colour).flatMap { colours?.colour(of: $0) }
                row.badge = text(.colour).flatMap { badge(for: $0, in: colourColumn) }
                row.showsInitial = true
                return marks.applied(
                    to: Numbered(content: row, row: file.table.row(of: record)), column: nil
                ).marked(
                    if: file.isNew(record)
                        || numbers.prefix(200).contains { file.isUnsaved(record, column: $0) })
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

    /// A screen reader would otherwise count the few rows that GTK knows of.
    private struct Numbered: WrappingRenderer {
        let content: any RowRenderer
        let row: Int?

        var accessibleText: String {
            tr("%s, row %s", content.accessibleText, ((row ?? 0) + 1).grouped)
        }
    }
}
