import RowKit
import RowKitGtk

/// A renderer that is like another, except where it says otherwise.
@MainActor
protocol WrappingRenderer: RowRenderer {
    var content: any RowRenderer { get }
}

extension WrappingRenderer {
    var accessibleText: String { content.accessibleText }
    var keyboardAction: CellAction? { content.keyboardAction }

    func height(in context: LayoutContext) -> Double { content.height(in: context) }
    func idealWidth(in context: LayoutContext) -> Double { content.idealWidth(in: context) }
    func drawBackground(in context: DrawingContext) { content.drawBackground(in: context) }
    func draw(in context: DrawingContext) { content.draw(in: context) }

    func editorFrame(in frame: Rect) -> Rect { content.editorFrame(in: frame) }

    func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        content.action(at: point, in: frame, typesetter: typesetter)
    }
}
