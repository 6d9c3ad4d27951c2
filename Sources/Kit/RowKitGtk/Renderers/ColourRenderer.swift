import RowKit

/// A swatch of a colour, and its name.
public struct ColourRenderer: FieldRenderer {
    public var title: String
    /// The colour of the swatch.
    public var colour: Colour
    public var text: String

    /// With no text, the colour is named as `#rrggbb`.
    public init(title: String, colour: Colour, text: String? = nil) {
        self.title = title
        self.colour = colour
        self.text = text ?? colour.hexadecimal
    }

    public func drawValue(in frame: Rect, context: DrawingContext) {
        var line = frame.firstLine(context.canvas.typesetter)
        CellPart.swatch(colour).width(32).draw(in: line.takeLeft(32, gap: 8), context: context)
        context.canvas.draw(text, in: line, colour: context.textColour)
    }
}
