import RowKit

/// A swatch of a colour, and its name.
public struct ColourRenderer: FieldRenderer {
    public var title: String
    public var colour: Colour
    public var text: String

    public init(title: String, colour: Colour, text: String? = nil) {
        self.title = title
        self.colour = colour
        self.text = text ?? colour.hexadecimal
    }

    public func drawValue(in frame: Rect, context: DrawingContext) {
        var line = frame.firstLine(context.canvas.typesetter)
        let swatch = line.takeLeft(32, gap: 8)
        context.canvas.fill(swatch, with: colour, cornerRadius: 4)
        context.canvas.stroke(swatch, with: context.textColour.opacity(0.3), cornerRadius: 4)
        context.canvas.draw(text, in: line, colour: context.textColour)
    }
}
