import RowKit
import RowKitGtk

/// A tall row that takes its house's colour when selected.
struct CastRenderer: ItemRenderer {
    let item: CastMember

    var accessibleText: String { "\(item.name), House \(item.house.rawValue)" }

    func height(in context: LayoutContext) -> Double { 84 }

    func drawBackground(in context: DrawingContext) {
        context.drawBackground(background(in: context))
    }

    func draw(in context: DrawingContext) {
        let background = background(in: context)
        var area = context.contentFrame.inset(x: 4, y: 12)
        context.canvas.draw(item.house.emblem, in: area.takeLeft(area.height, gap: 16))
        context.canvas.draw(
            item.name, in: area.takeTop(34), colour: background.contrastingText,
            font: Font(scale: 1.3, isBold: true))
        context.canvas.draw(
            "House \(item.house.rawValue)", in: area,
            colour: item.house.colour.readable(on: background))
    }

    private func background(in context: DrawingContext) -> Colour {
        let share = context.state.isSelected ? 1 : context.state.isHighlighted ? 0.12 : 0
        return context.theme.background.mixed(with: item.house.colour, share: share)
    }
}
