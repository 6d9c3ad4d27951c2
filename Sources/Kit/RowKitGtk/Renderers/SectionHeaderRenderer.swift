import RowKit
import Translation

/// What a section's header has to show.
public struct SectionHeader: Equatable, Sendable {
    /// The section's number.
    public let section: Int
    /// What the source calls it.
    public let title: String
    /// How many items it has.
    public let itemCount: Int
    /// Whether its items are hidden.
    public let isCollapsed: Bool
}

/// The standard section header: a disclosure arrow, the title and the number of items.
public struct SectionHeaderRenderer: RowRenderer {
    /// What it draws.
    public var header: SectionHeader
    /// The count as it is shown.
    public var detail: String

    /// With no detail, that is the number of items.
    public init(_ header: SectionHeader, detail: String? = nil) {
        self.header = header
        self.detail = detail ?? String(header.itemCount)
    }

    public var accessibleText: String {
        [header.title, detail, header.isCollapsed ? tr("collapsed") : tr("expanded")].joined(
            separator: ", ")
    }

    public func height(in context: LayoutContext) -> Double {
        context.typesetter.lineHeight(of: .bold) + 3 * Spacing.vertical
    }

    public func drawBackground(in context: DrawingContext) {
        let theme = context.theme
        context.drawBackground(
            theme.chrome.mixed(with: theme.text, share: context.state.isHighlighted ? 0.07 : 0.02))
    }

    public func draw(in context: DrawingContext) {
        var area = context.contentFrame
        let canvas = context.canvas
        canvas.drawChevron(
            at: area.takeLeft(12, gap: 8).centre, pointsDown: !header.isCollapsed,
            colour: context.secondaryTextColour)
        let detailFrame = area.takeRight(
            canvas.typesetter.width(of: detail), gap: Spacing.horizontal)
        canvas.draw(detail, in: detailFrame, colour: context.secondaryTextColour)
        canvas.draw(header.title, in: area, colour: context.textColour, font: .bold)
    }
}
