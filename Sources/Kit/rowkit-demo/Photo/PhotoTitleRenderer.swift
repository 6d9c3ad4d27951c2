import RowKit
import RowKitGtk

/// A large title, which casts a shadow while it is highlighted.
struct PhotoTitleRenderer: RowRenderer {
    private static let font = Font(scale: 1.7, isBold: true)

    let title: String
    var accessibleText: String { title }

    func height(in context: LayoutContext) -> Double {
        context.typesetter.lineHeight(of: Self.font) + 24
    }

    func drawBackground(in context: DrawingContext) {
        context.drawBackground(context.theme.background)
    }

    func draw(in context: DrawingContext) {
        if context.state.isHighlighted {
            context.canvas.draw(
                title, in: context.contentFrame.offset(x: 2, y: 2),
                colour: context.textColour.opacity(0.3), font: Self.font)
        }
        context.canvas.draw(
            title, in: context.contentFrame, colour: context.textColour, font: Self.font)
    }
}
