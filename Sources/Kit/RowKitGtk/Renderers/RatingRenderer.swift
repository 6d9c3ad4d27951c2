import RowKit
import Translation

/// A row of stars, filled up to the rating.
public struct RatingRenderer: FieldRenderer {
    public var title: String
    public var stars: Double
    public var maximum: Int
    public var text: String
    /// Called with the star that the user clicks. Without it, the stars only show.
    public var onChange: (@MainActor (Int) -> Void)?

    public init(
        title: String, stars: Double, outOf maximum: Int = 5, text: String = "",
        onChange: (@MainActor (Int) -> Void)? = nil
    ) {
        self.title = title
        self.stars = stars
        self.maximum = maximum
        self.text = text
        self.onChange = onChange
    }

    public var accessibleText: String {
        tr(
            "%s: %s of %s stars", title, Int(exactly: stars).map(String.init) ?? String(stars),
            maximum)
    }

    public func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        guard let onChange,
            let star = StarRow(stars, outOf: maximum).star(at: point, in: valueFrame(in: frame))
        else { return nil }
        return .perform { onChange(star) }
    }

    public func drawValue(in frame: Rect, context: DrawingContext) {
        var line = frame.firstLine(context.canvas.typesetter)
        StarRow(stars, outOf: maximum).draw(in: &line, context: context)
        context.canvas.draw(text, in: line.inset(x: 6), colour: context.secondaryTextColour)
    }
}
