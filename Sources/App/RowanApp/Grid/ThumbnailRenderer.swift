import RowKit
import RowKitGtk

/// A small picture before a cell's text.
struct ThumbnailRenderer: RowRenderer {
    let picture: ImageSource
    let label: TextRenderer

    var accessibleText: String { label.accessibleText }

    func idealWidth(in context: LayoutContext) -> Double {
        label.idealWidth(in: context) + height(in: context)
    }

    func draw(in context: DrawingContext) {
        var rest = context
        let square = rest.frame.takeLeft(context.frame.height)
        context.canvas.draw(
            picture, in: square.inset(x: 2, y: 2).offset(x: Spacing.horizontal / 2), scaling: .fill,
            cornerRadius: 3)
        label.draw(in: rest)
    }
}
