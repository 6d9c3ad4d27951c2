import RowKitGtk
import RowanModel

/// Another renderer, with a second text at its end. That gets at most half of the room.
struct TrailingText: WrappingRenderer {
    let content: any RowRenderer
    let text: String
    let isSecondary: Bool

    init(_ content: any RowRenderer, _ text: String, isSecondary: Bool = true) {
        self.content = content
        self.text = text
        self.isSecondary = isSecondary
    }

    var accessibleText: String {
        text.isEmpty ? content.accessibleText : content.accessibleText + ", " + text
    }

    func idealWidth(in context: LayoutContext) -> Double {
        content.idealWidth(in: context) + context.typesetter.width(of: text, font: font)
            + Spacing.horizontal
    }

    func draw(in context: DrawingContext) {
        guard !text.isEmpty else { return content.draw(in: context) }
        var rest = context
        let width = context.canvas.typesetter.width(of: text, font: font) + Spacing.horizontal
        var end = rest.frame.takeRight(min(width, context.frame.width / 2))
        _ = end.takeRight(Spacing.horizontal)
        context.canvas.draw(
            text, in: end, colour: isSecondary ? context.secondaryTextColour : context.textColour,
            font: font, alignment: .right)
        content.draw(in: rest)
    }

    private var font: Font { isSecondary ? .caption : .body }
}
