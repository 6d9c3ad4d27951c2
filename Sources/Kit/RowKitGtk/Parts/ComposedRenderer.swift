import RowKit

/// A renderer that is like another, except where it says otherwise.
@MainActor
public protocol WrappingRenderer: RowRenderer {
    /// The renderer that answers for it.
    var content: any RowRenderer { get }
}

extension WrappingRenderer {
    public var accessibleText: String { content.accessibleText }
    public var copiedText: String { content.copiedText }
    public var keyboardAction: CellAction? { content.keyboardAction }

    public func height(in context: LayoutContext) -> Double { content.height(in: context) }
    public func idealWidth(in context: LayoutContext) -> Double { content.idealWidth(in: context) }
    public func drawBackground(in context: DrawingContext) { content.drawBackground(in: context) }
    public func draw(in context: DrawingContext) { content.draw(in: context) }
    public func editorFrame(in frame: Rect) -> Rect { content.editorFrame(in: frame) }

    public func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        content.action(at: point, in: frame, typesetter: typesetter)
    }
}

/// A renderer that only says which parts it has. It can still draw its own background.
@MainActor
public protocol ComposedRenderer: WrappingRenderer {
    /// The cell's content, which is usually a stack.
    var body: CellPart { get }
}

extension ComposedRenderer {
    public var content: any RowRenderer { body }
    public func drawBackground(in context: DrawingContext) { context.drawStandardBackground() }
}
