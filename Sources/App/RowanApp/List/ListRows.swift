import RowKit
import RowKitGtk
import RowanModel
import RowanTables
import Translation

/// The one column of the list and the sections.
@MainActor
enum ListRows {
    static func column(for session: TableSession) -> TableColumn<RecordID> {
        let table = session.openTable
        let formatters = Dictionary(
            uniqueKeysWithValues: ColumnRole.allCases.compactMap { role in
                CellFormatter(session.column(for: role), in: session).map { (role, $0) }
            })
        let pictures = session.column(for: .picture)
        let colourID = session.column(for: .colour)
        let colourColumn = formatters[.colour]?.column
        let colours = colourColumn.map(CategoryColours.init)
        return TableColumn(
            rows: .making { record in
                @MainActor func text(_ role: ColumnRole) -> String? {
                    formatters[role]?.text(of: record)
                }
                var row = SubtitleRenderer(title: text(.title) ?? "", subtitle: text(.subtitle))
                row.picture = pictures.flatMap { table.picture(of: record, column: $0) }
                row.tint = colourID.flatMap { table.field(of: record, column: $0) }.flatMap {
                    colours?.colour(of: $0.text)
                }
                row.badge = text(.colour).flatMap { badge(for: $0, in: colourColumn) }
                // Among rows with pictures, one without stays in line.
                row.showsInitial = pictures != nil
                row.value = text(.value)
                return Numbered(
                    content: row, row: session.navigator.rowNumber(of: record)
                )
                .markingMatches(with: session.marker(for: nil)).marked(if: table.isUnsaved(record))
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
