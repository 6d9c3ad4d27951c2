import RowKit
import RowKitGtk

/// A check box, two lines of text, a badge, a progress bar and a button, as parts.
struct ComposedRow: ItemRenderer, ComposedRenderer {
    let item: Int

    var body: CellPart {
        CellPart.hStack {
            CellPart.checkBox("Done", isOn: item.isMultiple(of: 2)) { _ in }
            CellPart.vStack {
                CellPart.text("Order \(item)", font: .bold)
                CellPart.text("Placed by customer \(item * 7)", font: .caption, isSecondary: true)
            }.expanding()
            CellPart.badge("\(item % 90) days")
            CellPart.progress(Double(item % 10) / 10)
            CellPart.button("Ship") {}
        }
    }
}

/// The same row with its rectangles worked out by hand.
struct HandDrawnRow: ItemRenderer {
    let item: Int

    var accessibleText: String { "Order \(item)" }

    func height(in context: LayoutContext) -> Double {
        context.typesetter.lineHeight(of: .bold) + context.typesetter.lineHeight(of: .caption) + 14
    }

    func draw(in context: DrawingContext) {
        let canvas = context.canvas
        let accent = context.theme.selectedBackground
        let grey = context.textColour.opacity(0.14)
        var area = context.contentFrame.inset(y: 6)
        let box = area.takeLeft(16, gap: 8).centred(height: 16)
        if item.isMultiple(of: 2) {
            canvas.fill(box, with: accent, cornerRadius: 4)
            let tick = [box.offset(x: -4), box.offset(x: -1, y: 3), box.offset(x: 4, y: -3)]
            canvas.stroke(line: tick.map(\.centre), with: .white, width: 2)
        } else {
            canvas.stroke(box, with: context.secondaryTextColour, width: 1.5, cornerRadius: 3)
        }
        let button = area.takeRight(50, gap: 8).centred(height: 25)
        canvas.fill(button, with: grey, cornerRadius: 5)
        canvas.draw("Ship", in: button, colour: context.textColour, alignment: .centre)
        var track = area.takeRight(80, gap: 8).centred(height: 6)
        canvas.fill(track, with: grey, cornerRadius: 3)
        canvas.fill(track.takeLeft(Double(item % 10) * 8), with: accent, cornerRadius: 3)
        let badge = area.takeRight(64, gap: 8).centred(height: 17)
        canvas.fill(badge, with: grey, cornerRadius: 8)
        canvas.draw(
            "\(item % 90) days", in: badge, colour: context.textColour, font: .caption,
            alignment: .centre)
        canvas.draw(
            "Order \(item)", in: area.takeTop(canvas.typesetter.lineHeight(of: .bold), gap: 2),
            colour: context.textColour, font: .bold)
        canvas.draw(
            "Placed by customer \(item * 7)", in: area, colour: context.secondaryTextColour,
            font: .caption)
    }
}
