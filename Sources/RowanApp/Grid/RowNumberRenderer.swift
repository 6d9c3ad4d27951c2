import Records
import RowKit
import RowKitGtk

/// A record's number, in the margin of the table.
struct RowNumberRenderer: RowRenderer {
    let record: RecordID

    var accessibleText: String { (record.row + 1).grouped }

    func idealWidth(in context: LayoutContext) -> Double {
        context.typesetter.width(of: max(record.row + 1, 100).grouped, font: .caption) + 2
            * Spacing.horizontal
    }

    func drawBackground(in context: DrawingContext) {
        let theme = context.theme
        let margin = theme.chrome.mixed(
            with: theme.text, share: context.state.isHighlighted ? 0.06 : 0)
        context.drawBackground(
            context.state.isSelected ? theme.background(for: context.state) : margin)
    }

    func draw(in context: DrawingContext) {
        context.canvas.draw(
            accessibleText, in: context.contentFrame, colour: context.secondaryTextColour,
            font: .caption,
            alignment: .right)
    }
}
