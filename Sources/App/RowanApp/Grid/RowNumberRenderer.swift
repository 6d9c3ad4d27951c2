import RowKit
import RowKitGtk

/// A record's number, in the margin of the table.
struct RowNumberRenderer: RowRenderer {
    /// Nil for a record that has just been deleted.
    let row: Int?

    var accessibleText: String { row.map { ($0 + 1).grouped } ?? "" }

    func idealWidth(in context: LayoutContext) -> Double {
        context.typesetter.width(of: max((row ?? 0) + 1, 100).grouped, font: .caption) + 2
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
