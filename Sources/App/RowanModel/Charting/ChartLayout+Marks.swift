import Glibc
import RowKit
import RowanCharts

/// The bars, lines and dots of a chart, and what their colours mean.
extension ChartLayout {
    /// From so many rows in one dot on, its colour tells how many.
    private static let denseWeight = 10

    var legend: [(name: String, colour: Colour)] {
        guard data.kind == .scatter, data.series.isEmpty, case let most = greatestWeight,
            most >= Self.denseWeight
        else {
            return data.series.enumerated().map { ($1, colour(ofSeries: $0)) }
        }
        return (sequence(first: 1) { $0 * 10 }.prefix { $0 * 2 <= most } + [most]).map {
            ($0.counting(.rows), colour(ofWeight: $0, most: most))
        }
    }

    mutating func addMarks() {
        switch data.kind {
        case .bar: addBars()
        case .line: addLines()
        case .histogram:
            for mark in data.marks {
                addBar(mark, left: x(mark.x), right: x(mark.xEnd ?? mark.x) - 1, from: 0)
            }
        case .scatter:
            let most = greatestWeight
            for mark in data.marks {
                let colour =
                    most < Self.denseWeight || !data.series.isEmpty
                    ? self.colour(ofSeries: mark.series).opacity(
                        min(0.55 + 0.15 * Double(mark.weight), 1))
                    : colour(ofWeight: mark.weight, most: most)
                addDot(mark, radius: data.marks.count > 2000 ? 2.8 : 3.5, colour: colour)
            }
        }
    }

    private var greatestWeight: Int { data.marks.map(\.weight).max() ?? 1 }

    private func colour(ofWeight weight: Int, most: Int) -> Colour {
        Colour(
            SeriesColours.rgb(at: log(Double(weight)) / log(Double(most)), isDark: palette.isDark))
    }

    func colour(ofSeries index: Int) -> Colour {
        Colour(SeriesColours.rgb(ofSeries: index, in: data, isDark: palette.isDark))
    }

    private mutating func addBars() {
        let lanes = Double(data.isStacked ? 1 : max(data.series.count, 1))
        let width = min((x(1) - x(0)) * 0.8, (data.isHorizontal ? 44 : 110) * lanes)
        // Negative values make a stack of their own, downwards.
        var tops: [[Double]: Double] = [:]
        for mark in data.marks {
            let stack = [mark.x, mark.y < 0 ? -1 : 1]
            let left =
                x(mark.x) - width / 2 + (data.isStacked ? 0 : Double(mark.series) * width / lanes)
            addBar(mark, left: left, right: left + width / lanes, from: tops[stack] ?? 0)
            if data.isStacked { tops[stack, default: 0] += mark.y }
        }
    }

    private mutating func addBar(
        _ mark: ChartData.Mark, left: Double, right: Double, from base: Double
    ) {
        let ends = [y(base), y(base + mark.y)].sorted()
        let frame = Rect(
            x: left, y: ends[0], width: max(right - left, 1), height: ends[1] - ends[0])
        func turned(_ rect: Rect) -> Rect {
            data.isHorizontal
                ? Rect(x: rect.y, y: rect.x, width: rect.height, height: rect.width) : rect
        }
        var drawn = frame
        // A hairline parts the pieces of a stack, and a small value still shows.
        if base != 0, frame.height > 3 {
            drawn.height -= 0.75
            if data.isHorizontal { drawn.y += 0.75 }
        }
        if base == 0, mark.y != 0, frame.height < 1 {
            drawn = Rect(x: left, y: ends[1] - 1, width: frame.width, height: 1)
        }
        frames.append(turned(frame))
        shapes.append(.box(turned(drawn), colour(ofSeries: mark.series), cornerRadius: 0))
    }

    private mutating func addLines() {
        var rest = data.marks[...]
        while let series = rest.first?.series {
            let marks = rest.prefix { $0.series == series }
            rest = rest[marks.endIndex...]
            let colour = colour(ofSeries: series)
            if marks.contains(where: { $0.spread != nil }) {
                let upper = marks.map { Point(x: x($0.x), y: y($0.spread?.upperBound ?? $0.y)) }
                shapes.append(
                    .area(
                        upper
                            + marks.reversed().map {
                                Point(x: x($0.x), y: y($0.spread?.lowerBound ?? $0.y))
                            }, colour.opacity(0.2)))
            }
            // Cairo's time for one path grows faster than its length.
            for start in stride(from: marks.startIndex, to: marks.endIndex, by: 100) {
                shapes.append(
                    .line(
                        marks[start...].prefix(101).map { Point(x: x($0.x), y: y($0.y)) }, colour,
                        width: marks.count > 300 ? 1.25 : 2))
            }
            for mark in marks { addDot(mark, radius: 3, colour: marks.count <= 60 ? colour : nil) }
        }
    }

    /// With no colour it can only be pointed at.
    private mutating func addDot(_ mark: ChartData.Mark, radius: Double, colour: Colour?) {
        let frame = Rect(
            x: x(mark.x) - radius, y: y(mark.y) - radius, width: 2 * radius, height: 2 * radius)
        frames.append(frame)
        if let colour { shapes.append(.box(frame, colour, cornerRadius: radius)) }
    }
}
