import RowKit
import RowKitGtk

/// It reads the folder as it draws, and so is drawn again when that is renamed or gets mail.
struct FolderRenderer: ItemRenderer {
    let item: Folder

    var accessibleText: String { "\(item.name), \(item.messages.count)" }

    func draw(in context: DrawingContext) {
        var area = context.contentFrame
        let count = item.messages.isEmpty ? "" : String(item.messages.count)
        context.canvas.draw(
            count, in: area.takeRight(40), colour: context.secondaryTextColour, alignment: .right)
        context.canvas.draw(item.name, in: area, colour: context.textColour)
    }
}

/// A subject over as many lines as the body takes.
struct MessageRenderer: ItemRenderer {
    let item: Message

    var accessibleText: String { item.subject }

    func height(in context: LayoutContext) -> Double {
        let body = context.typesetter.height(
            of: item.body, width: context.width - 2 * Spacing.horizontal)
        return context.typesetter.lineHeight(of: .bold) + body + 16
    }

    func draw(in context: DrawingContext) {
        var area = context.contentFrame.inset(y: 8)
        let heading = area.takeTop(context.canvas.typesetter.lineHeight(of: .bold))
        context.canvas.draw(item.subject, in: heading, colour: context.textColour, font: .bold)
        context.canvas.drawWrapped(item.body, in: area, colour: context.secondaryTextColour)
    }
}
