import RowKit
import Translation

/// Picks the renderer for each kind of cell. It starts with the kit's own kinds.
///
/// A kind with no renderer is shown as a key and its text.
@MainActor
public struct CellRenderers {
    private var makers: [CellKind: (Cell) -> (any RowRenderer)?] = [:]

    /// Has a renderer for each of the kit's kinds.
    public init() {
        register(TextValue.self) { ParagraphRenderer(title: $0, text: $1.text) }
        register(SubtitleValue.self) { SubtitleRenderer(title: $0, subtitle: $1.text) }
        register(KeyValue.self) { KeyValueRenderer(title: $0, text: $1.text) }
        register(ToggleValue.self) { ToggleRenderer(title: $0, isOn: $1.isOn, text: $1.text) }
        register(DateValue.self) { DateRenderer(title: $0, date: $1.date, text: $1.text) }
        register(RatingValue.self) {
            RatingRenderer(title: $0, stars: $1.stars, outOf: $1.maximum, text: $1.text)
        }
        register(LinkValue.self) { LinkRenderer(title: $0, url: $1.url, text: $1.text) }
        register(ColourValue.self) { ColourRenderer(title: $0, colour: $1.colour, text: $1.text) }
        register(HeadingValue.self) { HeadingRenderer(text: $1.text) }
        register(ButtonValue.self) { _, value in CellPart.button(value.text, action: value.action) }
        register(ImageValue.self) { title, value in
            ImageRenderer(
                image: value.image,
                caption: [title, value.text].filter { !$0.isEmpty }.joined(separator: ": "))
        }
    }

    /// Adds a kind, or replaces the renderer of one.
    public mutating func register<Value: CellValue>(
        _ kind: Value.Type, renderer: @escaping (_ title: String, _ value: Value) -> any RowRenderer
    ) {
        makers[CellKind(kind)] = { cell in cell.value(as: kind).map { renderer(cell.title, $0) } }
    }

    /// The renderer of a cell, with an arrow if that leads somewhere.
    public func renderer(for cell: Cell) -> any RowRenderer {
        let renderer =
            makers[cell.kind]?(cell) ?? KeyValueRenderer(title: cell.title, text: cell.value.text)
        return cell.destination == nil
            ? renderer : AccessoryRenderer(renderer, trailing: .disclosure)
    }
}

/// The title over a section of a presenter's cells.
private struct HeadingRenderer: RowRenderer {
    let text: String

    var accessibleText: String { tr("%s, heading", DisplayText.line(text)) }
    var copiedText: String { text }

    func height(in context: LayoutContext) -> Double {
        context.typesetter.lineHeight(of: .bold) + 4 * Spacing.vertical
    }

    func drawBackground(in context: DrawingContext) { context.drawBackground(context.theme.chrome) }

    func draw(in context: DrawingContext) {
        context.canvas.draw(
            text, in: context.contentFrame.inset(x: 2), colour: context.theme.text, font: .bold)
    }
}
