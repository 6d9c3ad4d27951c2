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
        CellPart.hStack {
            CellPart.progress(Double(level.count) / 100).width(150)
            CellPart.text(text)
        }.draw(in: frame, context: context)
    }
}
