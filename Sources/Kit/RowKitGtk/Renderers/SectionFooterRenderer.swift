import RowKit

/// What a section's footer has to show.
public struct SectionFooter: Equatable, Sendable {
    public let section: Int
    public let text: String
    public let itemCount: Int
}

/// The standard section footer: a dimmed line of small text.
public struct SectionFooterRenderer: RowRenderer {
    public var footer: SectionFooter

    public init(_ footer: SectionFooter) { self.footer = footer }

    public var accessibleText: String { DisplayText.line(footer.text) }

    public func height(in context: LayoutContext) -> Double {
        context.typesetter.lineHeight(of: .caption) + 3 * Spacing.vertical
    }

    public func drawBackground(in context: DrawingContext) {
        context.drawBackground(context.theme.background)
    }

    public func draw(in context: DrawingContext) {
        context.canvas.draw(
            footer.text, in: context.contentFrame, colour: context.secondaryTextColour,
            font: .caption)
    }
}
