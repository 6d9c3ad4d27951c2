import RowKit

/// What a section's footer has to show.
public struct SectionFooter: Equatable, Sendable {
    /// The section's number.
    public let section: Int
    /// What the source has for its footer.
    public let text: String
    /// How many items the section has.
    public let itemCount: Int
}

/// The standard section footer: a dimmed line of small text.
public struct SectionFooterRenderer: RowRenderer {
    /// What it draws.
    public var footer: SectionFooter

    /// Use it in ``TableView/sectionFooter``.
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
