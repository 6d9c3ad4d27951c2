import RowKit
import RowKitGtk
import RowanModel

extension CellRenderers {
    /// The kit's kinds of cell, and the record pane's own.
    static var forRecords: CellRenderers {
        var renderers = CellRenderers()
        renderers.register(PieceValue.self) { ParagraphRenderer(title: $0, text: $1.text) }
        renderers.register(PlaceholderValue.self) {
            StyledFieldRenderer(
                title: $0, text: $1.text, font: Font(isItalic: true), colour: \.secondaryTextColour)
        }
        renderers.register(KeyLinkValue.self) { StyledFieldRenderer(title: $0, link: $1.name) }
        renderers.register(CommandValue.self) { StyledFieldRenderer(title: $0, link: $1.text) }
        renderers.register(LeafValue.self) { KeyValueRenderer(title: $0, text: $1.text) }
        renderers.register(BranchValue.self) {
            StyledFieldRenderer(
                title: $0, text: $1.text, font: .body, colour: \.secondaryTextColour)
        }
        renderers.register(ToggleControl.self) {
            ToggleRenderer(title: $0, isOn: $1.isOn, text: $1.text, onChange: $1.change)
        }
        renderers.register(StarsControl.self) {
            RatingRenderer(title: $0, stars: $1.stars, text: $1.text, onChange: $1.change)
        }
        renderers.register(UnsavedValue.self) { [renderers] in
            UnsavedMark(content: renderers.renderer(for: $1.cell))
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

extension StyledFieldRenderer {
    fileprivate init(title: String, link: String) {
        self.init(title: title, text: link, font: Font(isUnderlined: true)) {
            $0.theme.link(for: $0.state)
        }
    }
}
