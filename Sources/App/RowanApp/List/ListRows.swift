import RowKit
import RowKitGtk
import RowanModel
import TableCore
import Translation

/// The one column of the list and the sections.
@MainActor
enum ListRows {
    static func column(for session: TableSession) -> TableColumn<RecordID> {
        let table = session.openTable
        let roles = Dictionary(
            uniqueKeysWithValues: ColumnRole.allCases.map { ($0, session.column(for: $0)) }
        ).compactMapValues { $0 }
        let colourColumn = roles[.colour].flatMap(session.table.column)
        let colours = colourColumn.map(CategoryColours.init)
        return TableColumn(
            rows: .making { record in
                @MainActor func text(_ role: ColumnRole) -> String? {
                    roles[role].flatMap { table.field(of: record, column: $0) }.map {
                        $0.kind == .blob ? $0.placeholder ?? "" : $0.text
                    }
                }
                var row = SubtitleRenderer(title: text(.title) ?? "", subtitle: text(.subtitle))
                row.picture = roles[.picture].flatMap { table.picture(of: record, column: $0) }
                row.tint = text(.colour).flatMap { colours?.colour(of: $0) }
                row.badge = text(.colour).flatMap { badge(for: $0, in: colourColumn) }
                row.showsInitial = true
                let isUnsaved =
                    table.isNew(record)
                    || table.table.columnIDs.prefix(200).contains {
                        table.isUnsaved(record, column: $0)
                    }
                return Numbered(content: row, row: table.table.row(of: record))
                    .markingMatches(with: session.marker(for: nil)).marked(if: isUnsaved)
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
