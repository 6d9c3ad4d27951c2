import RowKit
import RowKitGtk
import RowanExecution
import Translation

/// A value with a box to tick, and how many rows have it.
struct TickRenderer: RowRenderer {
    let text: String
    let count: Int
    let isTicked: Bool

    var accessibleText: String {
        [
            text.isEmpty ? tr("Empty") : text, count.counting(.rows),
            isTicked ? tr("ticked") : tr("not ticked"),
        ].joined(separator: ", ")
    }

    func draw(in context: DrawingContext) {
        var area = context.contentFrame
        context.drawTickBox(isTicked: isTicked, in: &area)
        context.draw(value: text, count: count, in: area)
    }
}

/// One bar of a summary, behind its label and count.
struct BarRenderer: RowRenderer {
    let bar: ColumnSummary.Bar
    let largest: Int

    var accessibleText: String {
        (bar.label.isEmpty ? tr("Empty") : bar.label) + ", " + bar.count.counting(.rows)
    }

    func draw(in context: DrawingContext) {
        var length = context.frame.inset(x: 3, y: 3)
        length.width =
            bar.count == 0 ? 0 : max(length.width * Double(bar.count) / Double(max(largest, 1)), 3)
        context.canvas.fill(
            length, with: context.theme.selectedBackground.opacity(0.35), cornerRadius: 3)
        context.draw(value: bar.label, count: bar.count, in: context.contentFrame)
    }
}

extension DrawingContext {
    /// Takes the box's room from the start of `area`.
    func drawTickBox(isTicked: Bool, in area: inout Rect) {
        let box = area.takeLeft(16, gap: 10).centred(height: 16)
        guard isTicked else {
            return canvas.stroke(box, with: secondaryTextColour, cornerRadius: 3)
        }
        canvas.fill(
            box, with: state.isSelected ? theme.selectedText : theme.selectedBackground,
            cornerRadius: 3)
        let tick = [(4.0, 8.5), (7, 11.5), (12, 5)].map { Point(x: box.x + $0, y: box.y + $1) }
        canvas.stroke(
            line: tick, with: state.isSelected ? theme.selectedBackground : theme.selectedText,
            width: 2)
    }

    fileprivate func draw(value: String, count: Int, in frame: Rect) {
        var area = frame
        let countFrame = area.takeRight(
            canvas.typesetter.width(of: count.grouped), gap: Spacing.horizontal)
        canvas.draw(count.grouped, in: countFrame, colour: textColour)
        canvas.draw(
            value.isEmpty ? tr("Empty") : value, in: area, colour: textColour,
            font: Font(isItalic: value.isEmpty))
    }
}
