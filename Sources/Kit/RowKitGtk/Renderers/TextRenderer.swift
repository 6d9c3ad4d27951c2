import RowKit

/// One line of text.
public struct TextRenderer: RowRenderer {
    /// What it shows. It is never taken for markup.
    public var text: String
    /// A variation on the desktop's font.
    public var font: Font
    /// Where the text stands in its cell.
    public var alignment: TextAlignment
    /// Draws the text dimmed.
    public var isSecondary: Bool

    /// Shows a text.
    public init(
        _ text: String, font: Font = .body, alignment: TextAlignment = .left,
        isSecondary: Bool = false
    ) {
        self.text = text
        self.font = font
        self.alignment = alignment
        self.isSecondary = isSecondary
    }

    public var accessibleText: String { DisplayText.paragraphs(text) }

    public var copiedText: String { text }

    public func height(in context: LayoutContext) -> Double {
        context.typesetter.lineHeight(of: font) + 2 * Spacing.vertical
    }

    public func idealWidth(in context: LayoutContext) -> Double {
        context.typesetter.width(of: text, font: font) + 2 * Spacing.horizontal
    }

    public func draw(in context: DrawingContext) {
        let colour = isSecondary ? context.secondaryTextColour : context.textColour
        context.canvas.draw(
            text, in: context.contentFrame, colour: colour, font: font, alignment: alignment)
    }
}
