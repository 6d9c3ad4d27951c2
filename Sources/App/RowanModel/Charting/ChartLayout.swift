import Glibc
import RowKit
import RowanCharts
import RowanExecution

/// A chart at one size, as shapes to draw in order. It is arithmetic alone.
package struct ChartLayout {
    package struct TextStyle: Hashable, Sendable {
        package static let title: TextStyle = TextStyle(scale: 1.1, isBold: true)
        package static let label: TextStyle = TextStyle(scale: 0.82)

        /// Its size against that of body text.
        package var scale: Double
        package var isBold: Bool = false
    }

    /// One line of text, which is cut short at its `width`.
    package struct Text {
        package let string: String
        package let anchor: Point
        /// How much of the text lies before the anchor: 0, a half or 1. The anchor is at half its height.
        package var lead: Double = 0
        package let width: Double
        package var style: TextStyle = .label
        package let colour: Colour
        /// Clockwise, in radians.
        package var angle: Double = 0
    }

    package enum Shape {
        case box(Rect, Colour, cornerRadius: Double)
        case line([Point], Colour, width: Double)
        case area([Point], Colour)
        case text(Text)
    }

    package struct Metrics {
        let lineHeight: Double
        let width: (String, TextStyle) -> Double

        /// The line's height is that of a label.
        package init(lineHeight: Double, width: @escaping (String, TextStyle) -> Double) {
            self.lineHeight = lineHeight
            self.width = width
        }
    }

    static let gap = 6.0

    package internal(set) var shapes: [Shape] = []
    /// By mark.
    package internal(set) var frames: [Rect] = []
    let data: ChartData
    let palette: ChartPalette
    let metrics: Metrics
    /// What the axes enclose.
    var plot: Rect
    var xRange = 0.0...1.0
    var yRange = 0.0...1.0

    package init(_ data: ChartData, size: Size, palette: ChartPalette, metrics: Metrics) {
        self.data = data
        self.palette = palette
        self.metrics = metrics
        plot = Rect(x: 0, y: 0, width: size.width, height: size.height).inset(x: 16, y: 10)
        addHeading()
        addLegend()
        _ = plot.takeTop(metrics.lineHeight / 2 + Self.gap)
        if data.showsValues, !data.isHorizontal { _ = plot.takeTop(metrics.lineHeight / 2) }
        if data.isHorizontal { addHorizontalAxes() } else { addAxes() }
        addMarks()
        if data.showsValues { addValues() }
    }

    /// The mark under a point, or else the nearest that is within reach.
    package func mark(at point: Point) -> Int? {
        let distances = frames.map {
            hypot(
                max($0.x - point.x, point.x - $0.maxX, 0), max($0.y - point.y, point.y - $0.maxY, 0)
            )
        }
        return distances.indices.min { distances[$0] < distances[$1] }.flatMap {
            distances[$0] <= (data.kind == .line ? 40 : 12) ? $0 : nil
        }
    }

    /// Where a value is along each axis. With bars that lie down, `x` gives a height and `y` a distance from the left.
    func x(_ value: Double) -> Double {
        data.isHorizontal
            ? plot.y + plot.height * Self.share(of: value, in: xRange)
            : plot.x + plot.width * Self.share(of: value, in: xRange)
    }

    func y(_ value: Double) -> Double {
        data.isHorizontal
            ? plot.x + plot.width * Self.share(of: value, in: yRange)
            : plot.maxY - plot.height * Self.share(of: value, in: yRange)
    }

    /// Sets the range of the values' axis.
    mutating func takeTicks(about count: Int) -> [Scale.Tick] {
        var ticks = data.y.ticks(about: max(count, 2))
        if ticks.count > 2, ticks[ticks.count - 2].value >= data.y.range.upperBound {
            ticks.removeLast()
        }
        yRange = ticks[0].value...ticks[ticks.count - 1].value
        return ticks
    }

    /// The title of the axis along the bottom.
    mutating func addTitle(_ title: String, under top: Double) {
        let anchor = Point(x: plot.centre.x, y: top + Self.gap + metrics.lineHeight / 2)
        shapes.append(
            .text(
                Text(
                    string: title, anchor: anchor, lead: 0.5, width: plot.width,
                    colour: palette.secondaryText)))
    }

    /// The title of the axis at the left, which reads upwards.
    mutating func addTitle(_ title: String, in strip: Rect) {
        shapes.append(
            .text(
                Text(
                    string: title, anchor: Point(x: strip.centre.x, y: plot.centre.y), lead: 0.5,
                    width: plot.height + 2 * metrics.lineHeight, colour: palette.secondaryText,
                    angle: -.pi / 2)))
    }

    private static func share(of value: Double, in range: ClosedRange<Double>) -> Double {
        range.upperBound > range.lowerBound
            ? (value - range.lowerBound) / (range.upperBound - range.lowerBound) : 0.5
    }

    private mutating func addHeading() {
        let title = plot.takeTop(data.title.isEmpty ? 0 : metrics.lineHeight * 1.5)
        shapes.append(
            .text(
                Text(
                    string: data.title, anchor: Point(x: title.x, y: title.centre.y),
                    width: title.width, style: .title, colour: palette.text)))
        for note in data.notes {
            let line = plot.takeTop(metrics.lineHeight)
            shapes.append(
                .text(
                    Text(
                        string: note, anchor: Point(x: line.x, y: line.centre.y), width: line.width,
                        colour: palette.secondaryText)))
        }
    }

    private mutating func addLegend() {
        var line = Rect(x: 0, y: 0, width: 0, height: 0)
        for (name, colour) in legend {
            let width = min(metrics.width(name, .label) + 1, 200)
            if line.width < width + 16 { line = plot.takeTop(metrics.lineHeight + 4) }
            shapes.append(
                .box(line.takeLeft(11, gap: 5).centred(height: 11), colour, cornerRadius: 2))
            shapes.append(
                .text(
                    Text(
                        string: name, anchor: Point(x: line.x, y: line.centre.y), width: width,
                        colour: palette.text)))
            _ = line.takeLeft(width, gap: 14)
        }
    }

    private mutating func addAxes() {
        let line = metrics.lineHeight
        let ticks = takeTicks(about: Int(plot.height / (3.4 * line)))
        let titleStrip = plot.takeLeft(line, gap: Self.gap)
        let labelWidth = (ticks.map { metrics.width($0.label, .label) }.max() ?? 0) + 1
        _ = plot.takeLeft(labelWidth, gap: Self.gap)
        _ = plot.takeRight(2 * Self.gap)
        plot.height = max(plot.height - line - Self.gap, 0)
        addTitle(data.xTitle, under: plot.maxY)
        switch data.x {
        case .categories(let names): addLabels(of: names)
        case .scale(let scale): addLabels(of: scale)
        }
        addTitle(data.yTitle, in: titleStrip)
        for tick in ticks {
            let height = y(tick.value).rounded()
            shapes.append(
                .box(
                    Rect(x: plot.x, y: height, width: plot.width, height: 1),
                    tick.value == 0 ? palette.axis : palette.grid, cornerRadius: 0))
            shapes.append(
                .text(
                    Text(
                        string: tick.label, anchor: Point(x: plot.x - Self.gap, y: height), lead: 1,
                        width: labelWidth, colour: palette.text)))
        }
    }

    /// Names that are too wide are slanted, as steeply as they need. Only where even upright ones collide are some left out.
    private mutating func addLabels(of names: [String]) {
        xRange = -0.5...Double(max(names.count, 1)) - 0.5
        let band = max(plot.width / Double(max(names.count, 1)), 0.01)
        // Of the thousands of names along a line, only the longest are worth measuring.
        let longest = names.sorted { $0.utf8.count > $1.utf8.count }.prefix(400)
        let widest = (longest.map { metrics.width($0, .label) }.max() ?? 0) + 1
        let isSlanted = widest + Self.gap > band && names.count <= 60
        let room = metrics.lineHeight * 0.75
        let slant = [0.7, 1.05].first { band * sin($0) >= room } ?? .pi / 2
        let length = isSlanted ? min(widest, plot.height * 0.4 / sin(slant), 220) : widest
        plot.height = max(
            plot.height - (isSlanted ? length * sin(slant) : 0) - metrics.lineHeight - Self.gap, 0)
        let step = Int(((isSlanted ? room : widest + 2 * Self.gap) / band).rounded(.up))
        for index in stride(
            from: 0, to: names.count, by: widest + Self.gap <= band ? 1 : max(step, 1))
        {
            let anchor = Point(
                x: x(Double(index)),
                y: plot.maxY + Self.gap + metrics.lineHeight / (isSlanted ? 4 : 2))
            shapes.append(
                .text(
                    Text(
                        string: names[index], anchor: anchor, lead: isSlanted ? 1 : 0.5,
                        width: isSlanted
                            ? min(length, (anchor.x - 4) / max(cos(slant), 0.01)) : length,
                        colour: palette.text, angle: isSlanted ? -slant : 0)))
        }
    }

    private mutating func addLabels(of scale: Scale) {
        let margin =
            data.kind == .histogram ? 0 : (scale.range.upperBound - scale.range.lowerBound) * 0.02
        xRange = scale.range.lowerBound - margin...scale.range.upperBound + margin
        plot.height = max(plot.height - metrics.lineHeight - Self.gap, 0)
        let widest = (scale.ticks(about: 12).map { metrics.width($0.label, .label) }.max() ?? 0) + 1
        _ = plot.takeRight(max(widest / 2 - 3 * Self.gap, 0))
        for tick in scale.ticks(about: min(Int(plot.width / (widest + 30)), 16))
        where xRange.contains(tick.value) {
            let place = x(tick.value).rounded()
            shapes.append(
                .box(
                    Rect(x: place, y: plot.maxY, width: 1, height: 4), palette.axis, cornerRadius: 0
                ))
            shapes.append(
                .text(
                    Text(
                        string: tick.label,
                        anchor: Point(x: place, y: plot.maxY + Self.gap + metrics.lineHeight / 2),
                        lead: 0.5, width: 2 * widest, colour: palette.text)))
        }
    }
}
