import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Another renderer, tinted by its row's colour or its size. A cell that breaks a rule is underlined and flagged in red, and a misfit is only flagged, in grey.
/// Both say why when the pointer rests on them.
struct MarkedCell: WrappingRenderer {
    private static let red = Colour(0xE01B24)
    private static let grey = Colour(0x9A9996)
    private static let rowColours = [0x33D17A, 0x3584E4, 0xF6D32D, 0x9141AC, 0xFF7800, 0x2190A4].map
    { Colour($0) }

    let content: any RowRenderer
    let marks: CellMarker.Marks

    static func colour(at index: Int) -> Colour { rowColours[index % rowColours.count] }

    var accessibleText: String {
        ([content.accessibleText] + [marks.problem].compactMap { $0 }).joined(separator: ", ")
    }

    func drawBackground(in context: DrawingContext) {
        content.drawBackground(in: context)
        guard !context.state.isSelected else { return }
        let tint =
            marks.problem != nil && !marks.isMisfit
            ? Self.red.opacity(0.14)
            : marks.shade.map { context.theme.selectedBackground.opacity(0.04 + 0.5 * $0) }
                ?? marks.colour.map { Self.colour(at: $0).opacity(0.22) }
        tint.map { context.canvas.fill(context.frame, with: $0) }
    }

    func draw(in context: DrawingContext) {
        content.draw(in: context)
        guard let problem = marks.problem else { return }
        let frame = context.frame
        let bottom = frame.y + frame.height
        if !marks.isMisfit {
            context.canvas.fill(
                Rect(x: frame.x, y: bottom - 2, width: frame.width, height: 2), with: Self.red)
        }
        context.canvas.fill(
            polygon: [
                Point(x: frame.maxX, y: bottom), Point(x: frame.maxX - 10, y: bottom),
                Point(x: frame.maxX, y: bottom - 10),
            ], with: marks.isMisfit ? Self.grey : Self.red)
        CellPart.spacer().tooltip(problem).draw(in: frame, context: context)
    }
}

extension RowRenderer {
    func marked(with marks: CellMarker.Marks?) -> any RowRenderer {
        guard let marks, marks.problem != nil || marks.shade != nil || marks.colour != nil else {
            return self
        }
        return MarkedCell(content: self, marks: marks)
    }
}
