import RowKit
import RowKitGtk
import Translation

/// Another renderer, tinted and with a flag in its corner, so that colour is not the only sign.
struct UnsavedMark: WrappingRenderer {
    private static let amber = Colour(0xE5A50A)

    let content: any RowRenderer

    var accessibleText: String { tr("%s, edited", content.accessibleText) }

    func drawBackground(in context: DrawingContext) {
        content.drawBackground(in: context)
        if !context.state.isSelected {
            context.canvas.fill(context.frame, with: Self.amber.opacity(0.16))
        }
    }

    func draw(in context: DrawingContext) {
        content.draw(in: context)
        let x = context.frame.x
        let y = context.frame.y
        context.canvas.fill(
            polygon: [Point(x: x, y: y), Point(x: x + 9, y: y), Point(x: x, y: y + 9)],
            with: Self.amber)
    }
}

extension RowRenderer {
    func marked(if isUnsaved: Bool) -> any RowRenderer {
        isUnsaved ? UnsavedMark(content: self) : self
    }
}
