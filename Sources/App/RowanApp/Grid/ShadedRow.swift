import RowKitGtk

/// Another renderer on a grey ground, for a row that is not a record.
struct ShadedRow: WrappingRenderer {
    let content: any RowRenderer

    func drawBackground(in context: DrawingContext) {
        content.drawBackground(in: context)
        if !context.state.isSelected {
            context.canvas.fill(context.frame, with: context.theme.text.opacity(0.08))
        }
    }

}

extension RowRenderer {
    func shaded(if isShaded: Bool) -> any RowRenderer { isShaded ? ShadedRow(content: self) : self }
}
