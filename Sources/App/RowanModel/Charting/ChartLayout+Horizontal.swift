import RowKit
import RowanCharts

extension ChartLayout {
    /// The axes of bars that lie down: their names at the left, and the values along the bottom.
    mutating func addHorizontalAxes() {
        guard case .categories(let names) = data.x else { return }
        let line = metrics.lineHeight
        xRange = -0.5...Double(max(names.count, 1)) - 0.5
        let titleStrip = plot.takeLeft(line, gap: Self.gap)
        let labelWidth = min(
            (names.map { metrics.width($0, .label) }.max() ?? 0) + 1, plot.width * 0.35)
        _ = plot.takeLeft(labelWidth, gap: Self.gap)
        let widest =
            [data.y.range.lowerBound, data.y.range.upperBound].map {
                metrics.width(data.y.shortText(for: $0), .label)
            }.max() ?? 0
        _ = plot.takeRight(data.showsValues ? widest + Self.gap : widest / 2)
        if data.showsValues, data.y.range.lowerBound < 0 { _ = plot.takeLeft(widest) }
        plot.height = max(plot.height - 2 * (line + Self.gap), 0)
        for tick in takeTicks(about: Int(plot.width / (widest + 50))) {
            let place = y(tick.value).rounded()
            shapes.append(
                .box(
                    Rect(x: place, y: plot.y, width: 1, height: plot.height),
                    tick.value == 0 ? palette.axis : palette.grid, cornerRadius: 0))
            shapes.append(
                .text(
                    Text(
                        string: tick.label,
                        anchor: Point(x: place, y: plot.maxY + Self.gap + line / 2), lead: 0.5,
                        width: 2 * widest + 40, colour: palette.text)))
        }
        let step = Int((line * 0.8 * Double(names.count) / max(plot.height, 1)).rounded(.up))
        for index in stride(from: 0, to: names.count, by: max(step, 1)) {
            let anchor = Point(x: titleStrip.maxX + Self.gap + labelWidth, y: x(Double(index)))
            shapes.append(
                .text(
                    Text(
                        string: names[index], anchor: anchor, lead: 1, width: labelWidth,
                        colour: palette.text)))
        }
        addTitle(data.yTitle, under: plot.maxY + Self.gap + line)
        addTitle(data.xTitle, in: titleStrip)
    }
}
