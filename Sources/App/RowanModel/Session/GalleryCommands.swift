import RowanPlans
import RowanTables

/// What is particular to a session's gallery.
@MainActor
package struct GalleryCommands {
    let session: TableSession

    private static let tileStep = 30

    /// The modes that suit the table. A gallery needs pictures.
    package var modes: [ViewMode] {
        ViewMode.allCases.filter {
            $0 != .gallery || session.mode == .gallery || session.column(for: .picture) != nil
        }
    }

    /// The first column of ratings.
    package var ratingColumn: ColumnID? {
        session.table.columns.firstIndex { $0.type == .rating }.map { session.table.columnIDs[$0] }
    }

    /// The column that the gallery's sections go by, or would if it had any: the chosen one, or else the first of dates.
    package var gallerySectionColumn: ColumnID? { gallerySectionColumn(in: session.state) }

    package func togglePreview() {
        session.showsPreview =
            !session.showsPreview && session.mode == .gallery && session.rows.cursorItem != nil
    }

    package func resizeTiles(by steps: Int) {
        session.change {
            $0.tileWidth = Range(ViewState.tileWidths).clamp($0.tileWidth + steps * Self.tileStep)
        }
    }

    /// A record's stars. Nil if it has not been read, or there is no column for them.
    package func stars(of record: RecordID) -> Double? {
        guard let id = ratingColumn,
            let text = session.openTable.field(of: record, column: id)?.text
        else {
            return nil
        }
        return if case .rating(let stars)? = session.table.column(id)?.value(of: text) {
            stars
        } else { 0 }
    }

    /// What a click on a star does. A click on the rating that is there takes it away.
    package func clickStar(_ star: Int, of record: RecordID) {
        guard let id = ratingColumn, let column = session.table.column(id) else { return }
        session.editor.set(
            Field(
                column.text(forStars: stars(of: record) == Double(star) ? 0 : star, replacing: "")),
            column: id, of: record)
    }

    func galleryGroup(for state: ViewState) -> GroupColumn? {
        guard state.groupsGallery, let column = gallerySectionColumn(in: state) else { return nil }
        return GroupColumn(
            column,
            period: session.table.column(column)?.type.isDate == true ? state.period ?? .month : nil
        )
    }

    private func gallerySectionColumn(in state: ViewState) -> ColumnID? {
        state.roles[.group] != nil
            ? session.column(for: .group, in: state)
            : session.table.columns.firstIndex(where: \.type.isDate).map {
                session.table.columnIDs[$0]
            }
    }
}
