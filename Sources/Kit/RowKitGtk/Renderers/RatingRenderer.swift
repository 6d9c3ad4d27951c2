import Glibc
import RowKit
import Translation

/// A row of stars, filled up to the rating.
public struct RatingRenderer: FieldRenderer {
    private static let pitch = 20.0
    private static let gold = Colour(0xE5A50A)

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
        var value = valueFrame(in: frame)
        let row = value.takeLeft(Double(maximum) * Self.pitch)
        guard let onChange, row.contains(point) else { return nil }
        return .perform { onChange(Int((point.x - row.x) / Self.pitch) + 1) }
    }

    public func drawValue(in frame: Rect, context: DrawingContext) {
        let canvas = context.canvas
        var line = frame.firstLine(canvas.typesetter)
        for number in 0..<max(maximum, 0) where line.width >= Self.pitch {
            var place = line.takeLeft(Self.pitch)
            let star = Self.star(around: place.centre)
            canvas.fill(polygon: star, with: context.textColour.opacity(0.18))
            canvas.clip(to: place.takeLeft(Self.pitch * max(0, min(stars - Double(number), 1)))) {
                canvas.fill(
                    polygon: star, with: context.state.isSelected ? context.textColour : Self.gold)
            }
        }
        canvas.draw(text, in: line.inset(x: 6), colour: context.secondaryTextColour)
    }

    private static func star(around centre: Point) -> [Point] {
        (0..<10).map { corner in
            let radius = corner.isMultiple(of: 2) ? 9.0 : 4.0
            let angle = Double(corner) * .pi / 5
            return Point(x: centre.x + radius * sin(angle), y: centre.y - radius * cos(angle))
        }
    }
}
