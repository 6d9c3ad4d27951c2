import RowKit
import RowKitGtk

/// A field with nothing in it. The record pane still lists it, so that fields keep their places.
struct EmptyValue: CellValue {
    var text: String { "Empty" }
}

struct EmptyValueRenderer: FieldRenderer {
    let title: String
    let text: String

    func drawValue(in frame: Rect, context: DrawingContext) {
        context.canvas.drawWrapped(
            text, in: frame, colour: context.secondaryTextColour, font: Font(isItalic: true))
    }
}
