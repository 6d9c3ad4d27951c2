import RowKit
import RowanCharts

/// The figures that stand beside the marks. One that would cover another is left out.
extension ChartLayout {
    private static let mostValues = 400

    mutating func addValues() {
        guard data.marks.count <= Self.mostValues else { return }
        var taken: [Rect] = []
        guard data.isStacked, data.series.count > 1 else {
            for (mark, frame) in zip(data.marks, frames) {
                addValue(mark.y, beyond: frame, taken: &taken)
            }
            return
        }
        for (mark, frame) in zip(data.marks, frames) {
            let text = data.y.shortText(for: mark.y)
            guard metrics.width(text, .label) + 4 <= frame.width,
                metrics.lineHeight <= frame.height + 2
            else { continue }
            shapes.append(
                .text(
                    Text(
                        string: text, anchor: frame.centre, lead: 0.5, width: frame.width,
                        colour: colour(ofSeries: mark.series).contrastingText)))
        }
        let stacks = Dictionary(grouping: data.marks.indices) {
            [data.marks[$0].x, data.marks[$0].y < 0 ? -1 : 1]
        }
        for stack in stacks.values.sorted(by: { $0[0] < $1[0] }) {
            addValue(
                stack.reduce(0) { $0 + data.marks[$1].y }, beyond: frames[stack[stack.count - 1]],
                taken: &taken)
        }
    }

    private mutating func addValue(_ value: Double, beyond frame: Rect, taken: inout [Rect]) {
        let text = data.y.shortText(for: value)
        let size = Size(width: metrics.width(text, .label) + 2, height: metrics.lineHeight * 0.8)
        let isNegative = value < 0 && data.kind == .bar
        let box =
            data.isHorizontal
            ? Rect(
                x: isNegative ? frame.x - 3 - size.width : frame.maxX + 3,
                y: frame.centre.y - size.height / 2, width: size.width, height: size.height)
            : Rect(
                x: frame.centre.x - size.width / 2,
                y: isNegative ? frame.maxY + 2 : frame.y - 2 - size.height, width: size.width,
                height: size.height)
        let others = taken + (data.kind == .line ? [] : frames)
        guard
            !others.contains(where: {
                $0.x < box.maxX - 1 && box.x + 1 < $0.maxX && $0.y < box.maxY - 1
                    && box.y + 1 < $0.maxY
            })
        else { return }
        taken.append(box)
        shapes.append(
            .text(
                Text(
                    string: text, anchor: box.centre, lead: 0.5, width: box.width + 2,
                    colour: palette.text)))
    }
}
