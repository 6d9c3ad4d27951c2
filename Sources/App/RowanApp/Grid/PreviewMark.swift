import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Another renderer, as a command would leave it: green with a bar if it changes, and struck out if it goes.
struct PreviewMark: WrappingRenderer {
    let content: any RowRenderer
    let change: CellPreview.Change

    var accessibleText: String {
        change == .removed
            ? tr("%s, to be removed", content.accessibleText)
            : tr("%s, after the change", content.accessibleText)
    }

    private var colour: Colour { Colour(change == .removed ? 0xE01B24 : 0x26A269) }

    func drawBackground(in context: DrawingContext) {
        content.drawBackground(in: context)
        if !context.state.isSelected {
            context.canvas.fill(context.frame, with: colour.opacity(0.2))
        }
    }

    func draw(in context: DrawingContext) {
        content.draw(in: context)
        let frame = context.frame
        context.canvas.fill(
            change == .removed
                ? Rect(x: frame.x, y: frame.centre.y.rounded(), width: frame.width, height: 1)
                : Rect(x: frame.x, y: frame.y, width: 3, height: frame.height), with: colour)
    }
}

extension RowRenderer {
    func previewing(_ change: CellPreview.Change?) -> any RowRenderer {
        change.map { PreviewMark(content: self, change: $0) } ?? self
    }
}
