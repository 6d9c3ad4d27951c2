import FoundationEssentials
import RowKit

/// A link. Clicking its text opens it, if the table's link policy allows.
public struct LinkRenderer: FieldRenderer {
    public var title: String
    public var url: URL
    public var text: String

    public init(title: String, url: URL, text: String? = nil) {
        self.title = title
        self.url = url
        self.text = text ?? url.absoluteString
    }

    public var keyboardAction: CellAction? { .open(url) }

    public func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        var value = valueFrame(in: frame)
        return value.takeLeft(typesetter.width(of: text)).contains(point) ? .open(url) : nil
    }

    public func valueHeight(width: Double, typesetter: Typesetter) -> Double {
        typesetter.height(of: text, width: width)
    }

    public func drawValue(in frame: Rect, context: DrawingContext) {
        context.canvas.drawWrapped(
            text, in: frame, colour: context.theme.link(for: context.state),
            font: Font(isUnderlined: true))
    }
}
