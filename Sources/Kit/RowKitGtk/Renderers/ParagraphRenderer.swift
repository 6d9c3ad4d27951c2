import RowKit

/// Text across the whole row, wrapped, under its title if it has one.
public struct ParagraphRenderer: RowRenderer {
    /// A dimmed line above the text, unless it is empty.
    public var title: String
    /// The paragraph.
    public var text: String

    /// Shows a paragraph.
    public init(title: String = "", text: String) {
        self.title = title
        self.text = text
    }

    public var accessibleText: String {
        DisplayText.paragraphs(title.isEmpty ? text : "\(title): \(text)")
    }

    public var copiedText: String { text }

    public func height(in context: LayoutContext) -> Double {
        let width = textFrame(in: Rect(x: 0, y: 0, width: context.width, height: 0)).width
        return titleHeight(context.typesetter, width: width)
            + context.typesetter.height(of: text, width: width) + 4 * Spacing.vertical
    }

    public func draw(in context: DrawingContext) {
        var area = textFrame(in: context.frame)
        let titleFrame = area.takeTop(titleHeight(context.canvas.typesetter, width: area.width))
        context.canvas.drawWrapped(title, in: titleFrame, colour: context.secondaryTextColour)
        context.canvas.drawWrapped(text, in: area, colour: context.textColour)
    }

    private func textFrame(in frame: Rect) -> Rect {
        frame.inset(x: Spacing.horizontal + 2, y: 2 * Spacing.vertical)
    }

    private func titleHeight(_ typesetter: Typesetter, width: Double) -> Double {
        title.isEmpty ? 0 : typesetter.height(of: title, width: width) + 2
    }
}
