import RowKit
import Translation

/// What the first cell of an outline's row has to show.
@MainActor
public struct OutlineCell {
    /// The item's own renderer.
    public let content: any RowRenderer
    /// How deep the item is, and whether it is open.
    public let level: OutlineLevel
    /// Expands the item, or collapses it.
    public let toggle: @MainActor () -> Void
}

/// The standard look of an outline: an item's renderer, indented and after a disclosure arrow.
public struct OutlineRenderer: WrappingRenderer {
    private static let arrowWidth = 20.0

    /// What it draws.
    public var cell: OutlineCell
    /// How far each level is from the one above.
    public var indentation: Double

    /// Use it in ``TableView/outlineCell``.
    public init(_ cell: OutlineCell, indentation: Double = 18) {
        self.cell = cell
        self.indentation = indentation
    }

    public var accessibleText: String {
        let state =
            cell.level.hasChildren ? [cell.level.isExpanded ? tr("expanded") : tr("collapsed")] : []
        return ([cell.content.accessibleText, tr("level %s", cell.level.depth + 1)] + state).joined(
            separator: ", ")
    }

    public var content: any RowRenderer { cell.content }

    public func height(in context: LayoutContext) -> Double {
        cell.content.height(in: context.narrowed(leading: margin))
    }

    public func idealWidth(in context: LayoutContext) -> Double {
        cell.content.idealWidth(in: context) + margin
    }

    public func draw(in context: DrawingContext) {
        var inner = context
        inner.frame = contentFrame(in: context.frame)
        cell.content.draw(in: inner)
        guard cell.level.hasChildren else { return }
        context.canvas.drawChevron(
            at: arrowFrame(in: context.frame).centre, pointsDown: cell.level.isExpanded,
            colour: context.secondaryTextColour)
        let name = cell.level.isExpanded ? tr("Collapse") : tr("Expand")
        context.addControl(
            CellControl(name, frame: arrowFrame(in: context.frame), action: .perform(cell.toggle)))
    }

    public func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        cell.content.action(at: point, in: contentFrame(in: frame), typesetter: typesetter)
    }

    public func editorFrame(in frame: Rect) -> Rect {
        cell.content.editorFrame(in: contentFrame(in: frame))
    }

    private var margin: Double { Double(cell.level.depth) * indentation + Self.arrowWidth }

    private func contentFrame(in frame: Rect) -> Rect {
        var rest = frame
        _ = rest.takeLeft(margin)
        return rest
    }

    /// It reaches into the spacing that the content leaves.
    private func arrowFrame(in frame: Rect) -> Rect {
        Rect(
            x: frame.x + margin - Self.arrowWidth + 2, y: frame.y, width: Self.arrowWidth + 4,
            height: frame.height)
    }
}
