import RowKit
import RowKitGtk
import RowanModel
import Translation

/// A tile over a row of stars, which a click sets.
struct RatedTile: WrappingRenderer {
    static let starsHeight = 22.0

    let content: any RowRenderer
    let stars: Double
    let rate: @MainActor (Int) -> Void

    var accessibleText: String {
        content.accessibleText + ", " + trn("%s star", "%s stars", count: Int(stars), Int(stars))
    }

    func draw(in context: DrawingContext) {
        var above = context
        above.frame.height -= Self.starsHeight
        content.draw(in: above)
        var line = starsFrame(in: context.frame)
        StarRow(stars).draw(in: &line, context: context)
    }

    func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        StarRow(stars).star(at: point, in: starsFrame(in: frame)).map { star in
            .perform { rate(star) }
        }
    }

    private func starsFrame(in frame: Rect) -> Rect {
        Rect(
            x: frame.x, y: frame.maxY - Self.starsHeight - 4, width: frame.width,
            height: Self.starsHeight
        )
        .centred(width: StarRow(stars).width)
    }
}
