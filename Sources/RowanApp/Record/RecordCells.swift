import RowKit
import RowKitGtk

/// Words that stand for a field with no text: empty, NULL or binary.
struct PlaceholderValue: CellValue {
    let text: String
}

/// A long text, or a piece of one.
struct PieceValue: CellValue {
    let text: String
    let whole: String

    // Comparing the wholes could take long, and does not change what is drawn.
    static func == (left: PieceValue, right: PieceValue) -> Bool { left.text == right.text }
}

/// A foreign key, and the table that it leads to.
struct KeyLinkValue: CellValue {
    let text: String
    let table: String
}

extension CellRenderers {
    /// The kit's kinds of cell, and the record pane's own.
    static var forRecords: CellRenderers {
        var renderers = CellRenderers()
        renderers.register(PieceValue.self) { ParagraphRenderer(title: $0, text: $1.text) }
        renderers.register(PlaceholderValue.self) {
            StyledFieldRenderer(
                title: $0, text: $1.text, font: Font(isItalic: true), colour: \.secondaryTextColour)
        }
        renderers.register(KeyLinkValue.self) {
            StyledFieldRenderer(
                title: $0, text: "\($1.table) \($1.text)", font: Font(isUnderlined: true)
            ) { $0.theme.link(for: $0.state) }
        }
        return renderers
    }
}

private struct StyledFieldRenderer: FieldRenderer {
    let title: String
    let text: String
    let font: Font
    let colour: (DrawingContext) -> Colour

    func valueHeight(width: Double, typesetter: Typesetter) -> Double {
        typesetter.height(of: text, font: font, width: width)
    }

    func drawValue(in frame: Rect, context: DrawingContext) {
        context.canvas.drawWrapped(text, in: frame, colour: colour(context), font: font)
    }
}
