import RowKit
import RowKitGtk
import RowanModel
import RowanTables
import Translation

/// The tiles of the gallery.
@MainActor
enum GalleryTiles {
    /// The room under a picture, in pixels at the normal size of text.
    private static let captionHeight = 34.0

    private static let starsHeight = 22.0

    static func size(for session: TableSession) -> Size {
        let width = Double(session.state.tileWidth)
        let caption = captionHeight * Double(session.tab?.zoom.percent ?? 100) / 100
        return Size(
            width: width,
            height: (width * 0.75 + caption
                + (session.gallery.ratingColumn == nil ? 0 : starsHeight)).rounded())
    }

    static func column(for session: TableSession) -> TableColumn<RecordID> {
        let tile = maker(for: session)
        return TableColumn(
            rows: .making {
                tile($0).markingMatches(with: session.marker(for: nil)).marked(
                    if: session.openTable.isUnsaved($0))
            })
    }

    /// Returns what makes a record's tile, with the columns that the session has now.
    static func maker(for session: TableSession) -> (RecordID) -> any RowRenderer {
        let titles = CellFormatter(session.column(for: .title), in: session)
        let pictures = session.column(for: .picture)
        return { record in
            let tile = TileRenderer(
                title: titles?.text(of: record) ?? "",
                picture: pictures.flatMap { session.openTable.picture(of: record, column: $0) })
            guard let stars = session.gallery.stars(of: record) else { return tile }
            return RatedTile(tile: tile, stars: stars) { session.gallery.clickStar($0, of: record) }
        }
    }
}

/// A tile over a row of stars, which a click sets.
private struct RatedTile: ComposedRenderer {
    let tile: TileRenderer
    let stars: Double
    let rate: @MainActor (Int) -> Void

    var body: CellPart {
        CellPart.vStack(spacing: 0, alignment: .centre) {
            CellPart.renderer(tile).expanding()
            CellPart.stars(stars, onChange: rate).described(
                as: trn("%s star", "%s stars", count: Int(stars), Int(stars)))
        }
    }

    /// The tile has margins of its own.
    func draw(in context: DrawingContext) {
        body.draw(in: context.frame.inset(y: 3).offset(y: -3), context: context)
    }
}
