import RowKit
import RowKitGtk
import RowanExecution
import Translation

/// One bar of a summary, behind its label and count.
struct BarRenderer: ComposedRenderer {
    let bar: ColumnSummary.Bar
    let largest: Int

    var body: CellPart { .counted(bar.label, bar.count) }

    func drawBackground(in context: DrawingContext) {
        context.drawStandardBackground()
        var length = context.frame.inset(x: 3, y: 3)
        length.width =
            bar.count == 0 ? 0 : max(length.width * Double(bar.count) / Double(max(largest, 1)), 3)
        context.canvas.fill(
            length, with: context.theme.selectedBackground.opacity(0.35), cornerRadius: 3)
    }
}

extension CellPart {
    /// A value, and how many rows have it.
    static func counted(_ value: String, _ count: Int) -> CellPart {
        hStack {
            text(value.isEmpty ? tr("Empty") : value, font: Font(isItalic: value.isEmpty))
                .expanding()
            text(count.grouped).described(as: count.counting(.rows))
        }
    }
}
