import RowKit

/// A renderer with a title on the left and a value on the right. It draws only the value.
@MainActor
public protocol FieldRenderer: RowRenderer {
    /// What the value is called.
    var title: String { get }
    /// The value in words.
    var text: String { get }

    /// The default fits one line of text.
    func valueHeight(width: Double, typesetter: Typesetter) -> Double

    /// Draws the value in its part of the row.
    func drawValue(in frame: Rect, context: DrawingContext)
}

extension FieldRenderer {
    public var accessibleText: String { DisplayText.paragraphs("\(title): \(text)") }

    public var copiedText: String { text }

    public func valueHeight(width: Double, typesetter: Typesetter) -> Double {
        typesetter.lineHeight()
    }

    public func height(in context: LayoutContext) -> Double {
        let layout = layout(
            in: Rect(x: 0, y: 0, width: context.width, height: 0), inset: context.trailingInset)
        let titleHeight = context.typesetter.height(of: title, width: layout.title.width)
        return max(
            titleHeight, valueHeight(width: layout.value.width, typesetter: context.typesetter)) + 4
            * Spacing.vertical
    }

    public func draw(in context: DrawingContext) {
        let layout = layout(in: context.frame, inset: context.trailingInset)
        context.canvas.drawWrapped(title, in: layout.title, colour: context.secondaryTextColour)
        drawValue(in: layout.value, context: context)
    }

    /// Where the value goes in a row's `frame`.
    public func valueFrame(in frame: Rect) -> Rect { layout(in: frame).value }

    public func editorFrame(in frame: Rect) -> Rect {
        valueFrame(in: frame).inset(x: -Spacing.horizontal, y: -Spacing.vertical)
    }

    private func layout(in frame: Rect, inset: Double = 0) -> FieldLayout {
        FieldLayout(
            in: frame.inset(x: Spacing.horizontal + 2, y: 2 * Spacing.vertical), inset: inset)
    }
}

extension Rect {
    /// The top of the rectangle, one line of body text high.
    @MainActor
    func firstLine(_ typesetter: Typesetter) -> Rect {
        Rect(x: x, y: y, width: width, height: typesetter.lineHeight())
    }
}
