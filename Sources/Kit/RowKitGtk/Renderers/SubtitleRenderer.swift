import RowKit

/// A bold title over a subtitle, with an optional picture, colour and badge.
public struct SubtitleRenderer: RowRenderer {
    /// The first line.
    public var title: String
    /// A dimmed line under it.
    public var subtitle: String?
    /// A square picture before them.
    public var picture: ImageSource?
    /// The colour of the stripe and the badge.
    public var tint: Colour?
    /// A word or two after them.
    public var badge: String?
    /// A figure at the very end of the row. It gets at most half of the room.
    public var value: String?
    /// Shows the title's first letter where there is no picture, so that rows stay in line.
    public var showsInitial: Bool = false

    /// Whatever is nil is left out.
    public init(
        title: String = "", subtitle: String? = nil, picture: ImageSource? = nil,
        tint: Colour? = nil, badge: String? = nil
    ) {
        self.title = title
        self.subtitle = subtitle
        self.picture = picture
        self.tint = tint
        self.badge = badge
    }

    /// Shows what a model says of itself.
    public init(summary: some RowSummary) {
        self.init(
            title: summary.title, subtitle: summary.subtitle.summarized,
            picture: summary.picture.summarized,
            tint: summary.tint.summarized, badge: summary.badge.summarized)
    }

    public var accessibleText: String { DisplayText.line(copiedText) }
    public var copiedText: String {
        [title, subtitle ?? "", badge ?? "", value ?? ""].filter { !$0.isEmpty }.joined(
            separator: ", ")
    }

    public func height(in context: LayoutContext) -> Double {
        textHeight(context.typesetter) + 4 * Spacing.vertical
    }

    public func draw(in context: DrawingContext) {
        let canvas = context.canvas
        var area = context.contentFrame.inset(x: 2, y: Spacing.vertical + 2)
        if let tint {
            canvas.fill(
                Rect(x: context.frame.x + 2, y: area.y, width: 4, height: area.height), with: tint,
                cornerRadius: 2)
        }
        if picture != nil || showsInitial {
            drawPicture(in: area.takeLeft(area.height, gap: 12), context: context)
        }
        if let value, !value.isEmpty {
            let width = min(canvas.typesetter.width(of: value), area.width / 2)
            canvas.draw(value, in: area.takeRight(width, gap: 12), colour: context.textColour)
        }
        if let badge, !badge.isEmpty {
            let width = min(
                canvas.typesetter.width(of: badge, font: .caption) + 18, area.width * 0.4)
            drawBadge(badge, in: area.takeRight(width, gap: 12), context: context)
        }
        guard let subtitle, !subtitle.isEmpty else {
            canvas.draw(title, in: area, colour: context.textColour, font: .bold)
            return
        }
        var lines = area.centred(height: textHeight(canvas.typesetter))
        canvas.draw(
            title, in: lines.takeTop(canvas.typesetter.lineHeight(of: .bold)),
            colour: context.textColour, font: .bold)
        canvas.draw(subtitle, in: lines, colour: context.secondaryTextColour, font: .caption)
    }

    private func textHeight(_ typesetter: Typesetter) -> Double {
        typesetter.lineHeight(of: .bold) + typesetter.lineHeight(of: .caption)
    }

    private func fill(in context: DrawingContext) -> Colour {
        tint ?? context.theme.background.mixed(with: context.theme.text, share: 0.12)
    }

    private func drawPicture(in frame: Rect, context: DrawingContext) {
        let outcome = picture.map {
            context.canvas.draw($0, in: frame, scaling: .fill, cornerRadius: 6)
        }
        guard outcome != .drawn else { return }
        guard outcome != .loading else {
            return context.canvas.fill(frame, with: context.theme.separator, cornerRadius: 6)
        }
        let colour = fill(in: context)
        context.canvas.fill(frame, with: colour, cornerRadius: 6)
        context.canvas.draw(
            title.first { $0.isLetter || $0.isNumber }?.uppercased() ?? "", in: frame,
            colour: colour.contrastingText,
            font: Font(scale: 1.3, isBold: true), alignment: .centre)
    }

    private func drawBadge(_ badge: String, in area: Rect, context: DrawingContext) {
        let frame = area.centred(height: context.canvas.typesetter.lineHeight(of: .caption) + 4)
        let colour = fill(in: context)
        context.canvas.fill(frame, with: colour, cornerRadius: frame.height / 2)
        context.canvas.draw(
            badge, in: frame.inset(x: 8), colour: colour.contrastingText, font: .caption,
            alignment: .centre)
    }
}
