import RowKit
import RowKitGtk

/// A kind of cell that the kit does not have.
struct StockLevel: CellValue {
    let count: Int
    var text: String { "\(count) of 100" }
}

struct StockLevelRenderer: FieldRenderer {
    let title: String
    let level: StockLevel
    var text: String { level.text }

    func drawValue(in frame: Rect, context: DrawingContext) {
        var rest = frame
        var bar = rest.takeLeft(150, gap: 10).centred(height: 8)
        context.canvas.fill(bar, with: context.theme.separator, cornerRadius: 4)
        context.canvas.fill(
            bar.takeLeft(bar.width * Double(level.count) / 100),
            with: context.theme.selectedBackground, cornerRadius: 4)
        context.canvas.draw(text, in: rest, colour: context.textColour)
    }
}
