import RowKit

/// A picture over a title and an optional subtitle, for a tile of a grid.
public struct TileRenderer: RowRenderer {
    private static let captionHeight = 44.0

    /// The line under the picture.
    public var title: String
    /// A dimmed line under that.
    public var subtitle: String?
    /// The picture, which is shown whole.
    public var picture: ImageSource?
    /// The colour that stands in for a missing picture.
    public var tint: Colour?

    /// Whatever is nil is left out.
    public init(
        title: String = "", subtitle: String? = nil, picture: ImageSource? = nil,
        tint: Colour? = nil
    ) {
        self.title = title
        self.subtitle = subtitle
        self.picture = picture
        self.tint = tint
    }

    public var accessibleText: String {
        DisplayText.line([title, subtitle].compactMap { $0 }.joined(separator: ", "))
    }

    public func draw(in context: DrawingContext) {
        let canvas = context.canvas
        var area = context.frame.inset(x: 6, y: 6)
        let titleHeight = canvas.typesetter.lineHeight()
        let subtitleHeight = subtitle == nil ? 0 : canvas.typesetter.lineHeight(of: .caption)
        let frame = area.takeTop(max(area.height - titleHeight - subtitleHeight - 4, 0), gap: 4)
        if picture.map({ canvas.draw($0, in: frame, cornerRadius: 5) }) != .drawn {
            canvas.fill(frame, with: tint ?? context.theme.separator, cornerRadius: 5)
        }
        canvas.draw(
            title, in: area.takeTop(titleHeight), colour: context.textColour, alignment: .centre)
        canvas.draw(
            subtitle ?? "", in: area, colour: context.secondaryTextColour, font: .caption,
            alignment: .centre)
    }

    public func editorFrame(in frame: Rect) -> Rect {
        Rect(
            x: frame.x, y: frame.maxY - Self.captionHeight, width: frame.width,
            height: Self.captionHeight)
    }
}
