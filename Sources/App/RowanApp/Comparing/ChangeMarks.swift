import RowKit
import RowKitGtk
import RowanCompare
import RowanModel
import Translation

extension Comparison.Kind {

    fileprivate var tint: Colour? {
        switch self {
        case .added: Colour(0x26A269)
        case .removed: Colour(0xE01B24)
        case .changed: Colour(0xE5A50A)
        case .unchanged: nil
        }
    }
}

/// A cell of an added or a removed row. The text of a removed one is struck out.
private struct RowMark: WrappingRenderer {
    let content: any RowRenderer
    let tint: Colour
    let struckText: String

    func drawBackground(in context: DrawingContext) {
        content.drawBackground(in: context)
        if !context.state.isSelected {
            context.canvas.fill(context.frame, with: tint.opacity(0.14))
        }
    }

    func draw(in context: DrawingContext) {
        content.draw(in: context)
        context.strike(struckText, in: context.contentFrame)
    }
}

/// A changed cell: its old text struck out, an arrow, and its new text.
private struct OldAndNew: RowRenderer {
    private static let arrow = "  →  "

    let old: String
    let new: String

    var accessibleText: String { tr("changed from %s to %s", Self.shown(old), Self.shown(new)) }

    func height(in context: LayoutContext) -> Double { TextRenderer("").height(in: context) }

    func idealWidth(in context: LayoutContext) -> Double {
        context.typesetter.width(of: Self.shown(old) + Self.arrow, font: .body)
            + context.typesetter.width(of: Self.shown(new), font: .bold) + 2 * Spacing.horizontal
            + 4
    }

    func drawBackground(in context: DrawingContext) {
        TextRenderer("").drawBackground(in: context)
        if !context.state.isSelected {
            context.canvas.fill(context.frame, with: Colour(0xE5A50A).opacity(0.22))
        }
    }

    func draw(in context: DrawingContext) {
        let canvas = context.canvas
        let before = Self.shown(old)
        let after = Self.shown(new)
        var rest = context.contentFrame
        let arrowWidth = canvas.typesetter.width(of: Self.arrow, font: .body)
        let room = max(rest.width - arrowWidth, 0)
        // The old text gives way to the new, but keeps up to half of the room.
        let width = min(
            canvas.typesetter.width(of: before, font: .body) + 1,
            max(room - canvas.typesetter.width(of: after, font: .bold) - 1, room / 2))
        let oldFrame = rest.takeLeft(width)
        canvas.draw(
            before, in: oldFrame, colour: context.secondaryTextColour,
            font: Font(isItalic: old.isEmpty))
        context.strike(old.isEmpty ? "" : before, in: oldFrame)
        canvas.draw(
            Self.arrow, in: rest.takeLeft(arrowWidth + 1), colour: context.secondaryTextColour)
        canvas.draw(
            after, in: rest, colour: context.textColour,
            font: new.isEmpty ? Font(isItalic: true) : .bold)
    }

    private static func shown(_ text: String) -> String {
        text.isEmpty ? tr("empty") : text.showingSpaces
    }
}

extension DrawingContext {
    @MainActor
    fileprivate func strike(_ text: String, in frame: Rect) {
        guard !text.isEmpty else { return }
        let width = min(canvas.typesetter.width(of: text, font: .body), frame.width)
        canvas.fill(
            Rect(x: frame.x, y: (frame.y + frame.height / 2).rounded(), width: width, height: 1),
            with: secondaryTextColour)
    }
}

extension RowRenderer {
    /// How a cell with this text is shown in a row of a comparison. The first column names the change.
    func marking(_ kind: Comparison.Kind?, text: String, isFirstColumn: Bool) -> any RowRenderer {
        if kind == .changed, !isFirstColumn {
            guard let arrow = text.firstRange(of: ComparisonTable.arrow) else { return self }
            return OldAndNew(
                old: String(text[..<arrow.lowerBound]), new: String(text[arrow.upperBound...]))
        }
        return kind?.tint.map {
            RowMark(
                content: self, tint: $0, struckText: kind == .removed && !isFirstColumn ? text : "")
        } ?? self
    }
}
