import RowKit

/// A title and its value, both wrapped to show in full.
public struct KeyValueRenderer: FieldRenderer {
    public var title: String
    public var text: String

    /// Shows a text beside its title.
    public init(title: String, text: String) {
        self.title = title
        self.text = text
    }

    public func valueHeight(width: Double, typesetter: Typesetter) -> Double {
        typesetter.height(of: text, width: width)
    }

    public func drawValue(in frame: Rect, context: DrawingContext) {
        context.canvas.drawWrapped(text, in: frame, colour: context.textColour)
    }
}
