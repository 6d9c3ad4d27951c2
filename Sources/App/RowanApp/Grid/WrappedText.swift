import RowKitGtk
import RowanModel

/// A cell's text on as many lines as it takes, up to a limit.
struct WrappedText: WrappingRenderer {
    private static let lineLimit = 8.0
    /// More would not be seen, and takes long to lay out.
    private static let characterLimit = 800

    private let line: TextRenderer
    private let text: String

    init(_ line: TextRenderer) {
        self.line = line
        text = String(line.text.prefix(Self.characterLimit))
    }

    var content: any RowRenderer { line }

    func height(in context: LayoutContext) -> Double {
        let height = context.typesetter.height(
            of: text, width: context.width - 2 * Spacing.horizontal)
        return min(height, Self.lineLimit * context.typesetter.lineHeight()) + 2 * Spacing.vertical
    }

    func draw(in context: DrawingContext) {
        let canvas = context.canvas
        var area = context.contentFrame.inset(y: Spacing.vertical)
        let lineHeight = canvas.typesetter.lineHeight()
        let height = canvas.typesetter.height(of: text, width: area.width)
        guard height > 1.5 * lineHeight else { return line.draw(in: context) }
        let isCut = height > area.height + 1
        let shown = isCut ? area.takeTop(area.height - lineHeight) : area.centred(height: height)
        canvas.clip(to: shown) { canvas.drawWrapped(text, in: shown, colour: context.textColour) }
        if isCut { canvas.draw("…", in: area, colour: context.secondaryTextColour) }
    }
}
