import FoundationEssentials
import RowKit

/// Draws a row, or one cell of it in a table with columns.
///
/// A renderer is a small value, made whenever it is needed. It alone decides how selection,
/// highlight and focus look: the table paints nothing under it but the theme's background. If making, measuring or drawing it
/// reads an `@Observable` model, that is done again when the model changes.
@MainActor
public protocol RowRenderer {
    /// What a screen reader says.
    var accessibleText: String { get }

    /// What is copied of it. The default is `accessibleText`.
    var copiedText: String { get }
    /// The default fits one line of text.
    func height(in context: LayoutContext) -> Double

    /// The width that shows everything. The default fits `accessibleText`.
    func idealWidth(in context: LayoutContext) -> Double

    /// The default is ``DrawingContext/drawStandardBackground()``.
    func drawBackground(in context: DrawingContext)

    /// Draws the content, over the background.
    func draw(in context: DrawingContext)

    /// What a click at `point` does, if the renderer's area is `frame`. The default is nothing. Write it
    /// only for a click whose exact place matters, and otherwise add a control while drawing.
    func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction?

    /// What Enter does in place of activating the row. The default is nothing.
    var keyboardAction: CellAction? { get }
    /// The part of the renderer's area that an editor lies over. The default is all of it.
    func editorFrame(in frame: Rect) -> Rect
}

/// What a part of a cell does when it is clicked.
public enum CellAction {
    /// Opens a link, if the table's link policy allows it.
    case open(URL)
    case perform(@MainActor () -> Void)
}

/// A renderer that fills itself from an item, so that naming its type is enough to use it.
@MainActor
public protocol ItemRenderer<Item>: RowRenderer {
    associatedtype Item

    /// Makes the renderer of an item.
    init(item: Item)
}

extension RowRenderer {
    public func height(in context: LayoutContext) -> Double {
        context.typesetter.lineHeight() + 2 * Spacing.vertical
    }

    public func idealWidth(in context: LayoutContext) -> Double {
        context.typesetter.width(of: accessibleText) + 2 * Spacing.horizontal
    }

    public func drawBackground(in context: DrawingContext) {
        context.drawStandardBackground()
    }

    public func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        nil
    }

    public var copiedText: String { accessibleText }

    public var keyboardAction: CellAction? { nil }

    public func editorFrame(in frame: Rect) -> Rect { frame }
}

/// The room that the kit's renderers leave around their content.
public enum Spacing {
    /// The pixels at each side.
    public static let horizontal: Double = 10
    /// The pixels above and below.
    public static let vertical: Double = 4
}
