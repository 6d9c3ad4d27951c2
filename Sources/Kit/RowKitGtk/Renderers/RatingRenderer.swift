import RowKit
import Translation

/// A row of stars, filled up to the rating.
public struct RatingRenderer: FieldRenderer {
    public var title: String
    /// How many are filled, which may be a fraction.
    public var stars: Double
    /// How many there are.
    public var maximum: Int
    public var text: String
    /// Called with the star that the user clicks. Without it, the stars only show.
    public var onChange: (@MainActor (Int) -> Void)?

    /// `text` is written after the stars.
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
        tr("%s: %s of %s stars", title, stars.plainText, maximum)
    }

    public func drawValue(in frame: Rect, context: DrawingContext) {
        CellPart.hStack(spacing: 6) {
            CellPart.stars(stars, outOf: maximum, onChange: onChange)
            CellPart.text(text, isSecondary: true).expanding()
        }.draw(in: frame.firstLine(context.canvas.typesetter), context: context)
    }
}
