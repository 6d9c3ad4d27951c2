import Glibc
import RowKit

/// Stars in a line, filled up to a rating.
@MainActor
package struct StarRow {
    package static let pitch: Double = 20
    private static let gold = Colour(0xE5A50A)

    let stars: Double
    let maximum: Int

    package init(_ stars: Double, outOf maximum: Int = 5) {
        self.stars = stars
        self.maximum = max(maximum, 0)
    }

    package var width: Double { Double(maximum) * Self.pitch }

    /// The star at a point, from 1, if they are drawn at the start of `frame`.
    package func star(at point: Point, in frame: Rect) -> Int? {
        frame.contains(point) && point.x - frame.x < width
            ? Int((point.x - frame.x) / Self.pitch) + 1 : nil
    }

    /// Draws as many as fit, and takes their room from `line`.
    package func draw(in line: inout Rect, context: DrawingContext) {
        let canvas = context.canvas
        for number in 0..<maximum where line.width >= Self.pitch {
            var place = line.takeLeft(Self.pitch)
            let star = Self.star(around: place.centre)
            canvas.fill(polygon: star, with: context.textColour.opacity(0.18))
            guard stars > Double(number) else { continue }
            canvas.clip(to: place.takeLeft(Self.pitch * min(stars - Double(number), 1))) {
                canvas.fill(
                    polygon: star, with: context.state.isSelected ? context.textColour : Self.gold)
            }
        }
    }

    private static func star(around centre: Point) -> [Point] {
        (0..<10).map { corner in
            let radius = corner.isMultiple(of: 2) ? 9.0 : 4.0
            let angle = Double(corner) * .pi / 5
            return Point(x: centre.x + radius * sin(angle), y: centre.y - radius * cos(angle))
        }
    }
}
