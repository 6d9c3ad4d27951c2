import RowKit
import RowKitGtk
import RowanTables
import Translation

/// A record's number, in the margin of the table.
struct RowNumberRenderer: RowRenderer {
    /// Nil for a record that has just been deleted.
    let row: Int?

    /// Set for a row that is not a record, which has a sign in place of its number.
    var kind: NonRecords.Kind?

    var accessibleText: String {
        switch kind {
        case .total: tr("Total, not a record")
        case .some: tr("Not a record")
        case nil: text
        }
    }

    private var text: String {
        kind.map { $0 == .total ? "Σ" : "–" } ?? row.map { ($0 + 1).grouped } ?? ""
    }

    func idealWidth(in context: LayoutContext) -> Double {
        context.typesetter.width(of: max((row ?? 0) + 1, 100).grouped, font: .caption) + 2
            * Spacing.horizontal
    }

    func drawBackground(in context: DrawingContext) {
        let theme = context.theme
        let margin = theme.chrome.mixed(
            with: theme.text, share: context.state.isHighlighted ? 0.06 : 0)
        context.drawBackground(
            context.state.isSelected ? theme.background(for: context.state) : margin)
    }

    func draw(in context: DrawingContext) {
        context.canvas.draw(
            text, in: context.contentFrame, colour: context.secondaryTextColour,
            font: .caption,
            alignment: .right)
    }
}
