import RowKit
import Translation

/// A picture across the row, over a caption.
public struct ImageRenderer: RowRenderer {
    /// Where the picture comes from.
    public var image: ImageSource
    /// The line under it, if any.
    public var caption: String
    /// The room for the picture, in pixels.
    public var pictureHeight: Double

    /// Shows a picture.
    public init(image: ImageSource, caption: String = "", pictureHeight: Double = 180) {
        self.image = image
        self.caption = caption
        self.pictureHeight = pictureHeight
    }

    public var accessibleText: String {
        DisplayText.line(caption.isEmpty ? tr("Picture") : caption)
    }

    public func height(in context: LayoutContext) -> Double {
        let width = context.width - 2 * Spacing.horizontal
        let captionHeight =
            caption.isEmpty
            ? 0 : context.typesetter.height(of: caption, font: .caption, width: width) + 6
        return pictureHeight + captionHeight + 2 * Spacing.horizontal
    }

    public func draw(in context: DrawingContext) {
        let canvas = context.canvas
        let colour = context.secondaryTextColour
        var area = context.contentFrame.inset(y: Spacing.horizontal)
        let frame = area.takeTop(pictureHeight, gap: 6)
        let outcome = canvas.draw(image, in: frame, cornerRadius: 6)
        if outcome != .drawn {
            canvas.fill(frame, with: context.textColour.opacity(0.05), cornerRadius: 6)
        }
        let problems: [ImageOutcome: String] = [
            .unreadable: tr("The picture is missing or unreadable"),
            .tooLarge: tr(
                "The picture has over %s megapixels", DecodedImage.pixelLimit / 1_000_000),
        ]
        canvas.draw(problems[outcome] ?? "", in: frame, colour: colour, alignment: .centre)
        let width = min(canvas.typesetter.width(of: caption, font: .caption) + 2, area.width)
        canvas.drawWrapped(caption, in: area.centred(width: width), colour: colour, font: .caption)
    }
}
