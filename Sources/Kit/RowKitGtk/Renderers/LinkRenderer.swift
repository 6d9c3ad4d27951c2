import FoundationEssentials
import RowKit

/// A link. Clicking its text opens it, if the table's link policy allows.
public struct LinkRenderer: FieldRenderer {
    public var title: String
    /// What a click opens.
    public var url: URL
    public var text: String

    /// With no text, the address itself is shown.
    public init(title: String, url: URL, text: String? = nil) {
        self.title = title
        self.url = url
        self.text = text ?? url.absoluteString
    }

    public var keyboardAction: CellAction? { .open(url) }

    public func valueHeight(width: Double, typesetter: Typesetter) -> Double {
        typesetter.height(of: text, width: width)
    }

    public func drawValue(in frame: Rect, context: DrawingContext) {
        context.canvas.drawWrapped(
            text, in: frame, colour: context.theme.link(for: context.state),
            font: Font(isUnderlined: true))
        guard context.hasUseForControls else { return }
        let width = min(context.canvas.typesetter.width(of: text), frame.width)
        context.addControl(
            CellControl(
                text, role: .link, frame: frame.aligned(.left, width: width), action: .open(url)))
    }
}
