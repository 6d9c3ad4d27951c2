import RowKit
import Translation

/// Another renderer, with a small control before or after it.
struct AccessoryRenderer: WrappingRenderer {
    enum Accessory {
        /// Keeps a row in line with those that have a control.
        case blank
        case delete(@MainActor () -> Void)
        case grip
        case disclosure
    }

    static let width = 30.0
    private static let danger = Colour(0xC01C28)

    let content: any RowRenderer
    private let leading: Accessory?
    private let trailing: Accessory?

    init(_ content: any RowRenderer, leading: Accessory? = nil, trailing: Accessory? = nil) {
        self.content = content
        self.leading = leading
        self.trailing = trailing
    }

    func height(in context: LayoutContext) -> Double {
        content.height(
            in: context.narrowed(
                leading: leading == nil ? 0 : Self.width, trailing: trailing == nil ? 0 : Self.width
            ))
    }

    func editorFrame(in frame: Rect) -> Rect { content.editorFrame(in: valueBase(in: frame)) }

    func draw(in context: DrawingContext) {
        let frames = frames(in: context.frame)
        var inner = context
        inner.frame = frames.content
        inner.trailingInset += frames.trailing.width
        content.draw(in: inner)
        draw(leading, in: frames.leading.offset(x: 5), context: context)
        draw(trailing, in: frames.trailing.offset(x: -4), context: context)
    }

    func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        content.action(at: point, in: valueBase(in: frame), typesetter: typesetter)
    }

    /// The frame from which the content finds its parts. A field lays its value out as if nothing trailed it.
    private func valueBase(in frame: Rect) -> Rect {
        var area = frames(in: frame).content
        if content is any FieldRenderer { area.width = frame.maxX - area.x }
        return area
    }

    private func frames(in frame: Rect) -> (leading: Rect, trailing: Rect, content: Rect) {
        var rest = frame
        return (
            rest.takeLeft(leading == nil ? 0 : Self.width),
            rest.takeRight(trailing == nil ? 0 : Self.width), rest
        )
    }

    private func draw(_ accessory: Accessory?, in frame: Rect, context: DrawingContext) {
        let canvas = context.canvas
        let colour = context.secondaryTextColour
        switch accessory {
        case .delete(let delete):
            context.addControl(
                CellControl(tr("Delete"), frame: frame.offset(x: -5), action: .perform(delete)))
            canvas.fill(frame.centred(width: 18, height: 18), with: Self.danger, cornerRadius: 9)
            canvas.fill(frame.centred(width: 10, height: 2), with: .white)
        case .grip:
            for y in [-4.0, 0, 4] {
                canvas.fill(frame.centred(width: 14, height: 2).offset(y: y), with: colour)
            }
        case .disclosure:
            canvas.drawChevron(at: frame.centre, pointsDown: false, colour: colour)
        case .blank, nil:
            break
        }
    }
}

extension Canvas {
    func drawChevron(at centre: Point, pointsDown: Bool, colour: Colour) {
        let offsets: [(Double, Double)] =
            pointsDown ? [(-4, -2), (0, 2), (4, -2)] : [(-2, -4), (2, 0), (-2, 4)]
        stroke(
            line: offsets.map { Point(x: centre.x + $0, y: centre.y + $1) }, with: colour,
            width: 1.6)
    }
}
