import RowKit
import RowKitGtk

/// Another renderer, tinted and with a flag in its corner, so that colour is not the only sign.
struct UnsavedMark: RowRenderer {
    private static let amber = Colour(0xE5A50A)

    let content: any RowRenderer

    var accessibleText: String { content.accessibleText + ", edited" }
    var keyboardAction: CellAction? { content.keyboardAction }
    func height(in context: LayoutContext) -> Double { content.height(in: context) }
    func idealWidth(in context: LayoutContext) -> Double { content.idealWidth(in: context) }

    func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        content.action(at: point, in: frame, typesetter: typesetter)
    }

    func drawBackground(in context: DrawingContext) {
        content.drawBackground(in: context)
        if !context.state.isSelected {
            context.canvas.fill(context.frame, with: Self.amber.opacity(0.16))
        }
    }

    func draw(in context: DrawingContext) {
        content.draw(in: context)
        let (x, y) = (context.frame.x, context.frame.y)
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
