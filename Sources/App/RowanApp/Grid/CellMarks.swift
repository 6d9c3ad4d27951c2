import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Another renderer, tinted by its row's colour or its size. A bad cell also has a sign, and says why when the pointer rests on it.
struct MarkedCell: WrappingRenderer {
    private static let red = Colour(0xE01B24)
    private static let rowColours = [0x33D17A, 0x3584E4, 0xF6D32D, 0x9141AC, 0xFF7800, 0x2190A4].map
    { Colour($0) }

    let content: any RowRenderer
    private let cell: any RowRenderer
    private let marks: CellMarker.Marks

    init(_ cell: any RowRenderer, marks: CellMarker.Marks) {
        self.cell = cell
        self.marks = marks
        content =
            marks.problem.map { problem in
                CellPart.hStack(spacing: 4) {
                    CellPart.icon("dialog-warning-symbolic", size: 14, colour: Self.red)
                    CellPart.renderer(cell).expanding()
                }.tooltip(problem)
            } ?? cell
    }

    static func colour(at index: Int) -> Colour { rowColours[index % rowColours.count] }

    var accessibleText: String {
        ([cell.accessibleText] + [marks.problem].compactMap { $0 }).joined(separator: ", ")
    }
    var copiedText: String { cell.copiedText }

    func drawBackground(in context: DrawingContext) {
        cell.drawBackground(in: context)
        guard !context.state.isSelected else { return }
        let tint =
            marks.problem != nil
            ? Self.red.opacity(0.14)
            : marks.shade.map { context.theme.selectedBackground.opacity(0.04 + 0.5 * $0) }
                ?? marks.colour.map { Self.colour(at: $0).opacity(0.22) }
        tint.map { context.canvas.fill(context.frame, with: $0) }
    }
}

extension RowRenderer {
    func marked(with marks: CellMarker.Marks?) -> any RowRenderer {
        guard let marks, marks.problem != nil || marks.shade != nil || marks.colour != nil else {
            return self
        }
        return MarkedCell(self, marks: marks)
    }
}
