import RowKit

/// A piece of a cell's content: a text, a badge, a button or the like, or a stack of such parts.
///
/// A part is a renderer, so it can be a whole cell. The kit measures it, lays it out, shows hovers and presses, and
/// tells screen readers of it.
@MainActor
public struct CellPart {
    let content: any PartContent
    /// Whether it takes the spare room along its stack.
    var isExpanding = false
    private var fixedWidth: Double?
    private var isShownOnHover = false
    private var tooltip: String?
    private var description: String?
    private var copy: String?
    /// The room above and below it when it is a whole cell.
    var margin = Spacing.vertical

    init(_ content: some PartContent) { self.content = content }

    /// The same part, which takes the room that the others in its stack leave. Several such parts share it equally.
    public func expanding() -> CellPart { with { $0.isExpanding = true } }

    /// The same part at a width in pixels, which keeps the parts after it in line from row to row.
    public func width(_ width: Double) -> CellPart { with { $0.fixedWidth = width.asLength } }

    /// The same part, seen only while its row is highlighted or has the keyboard. Its room is kept, and screen readers
    /// always find it.
    public func shownOnHover() -> CellPart { with { $0.isShownOnHover = true } }

    /// The same part with a tooltip.
    public func tooltip(_ text: String?) -> CellPart { with { $0.tooltip = text } }

    /// The same part, of which a screen reader says `text`. An empty text has it say nothing.
    public func described(as text: String) -> CellPart { with { $0.description = text } }

    /// The same part, of which `text` is copied.
    public func copied(as text: String) -> CellPart { with { $0.copy = text } }

    /// Draws the part at the start of a rectangle, with no margins. It is for a renderer that draws the rest by hand.
    public func draw(in frame: Rect, context: DrawingContext) {
        place(in: frame, alignment: .left, context: context)
    }

    var spokenText: String { description ?? content.spokenText }
    /// Whether it takes the spare width of a horizontal stack.
    var wantsWidth: Bool { fixedWidth == nil && content.wantsWidth }
    var isFlexible: Bool { fixedWidth == nil && (isExpanding || content.wantsWidth) }
    var isShrinkable: Bool { fixedWidth == nil && content.isElastic }

    func idealWidth(_ typesetter: Typesetter) -> Double {
        fixedWidth ?? content.idealWidth(typesetter)
    }

    /// Its height where it has so much room across.
    func height(within width: Double, _ typesetter: Typesetter) -> Double {
        content.height(forWidth: min(fixedWidth ?? width, width), typesetter)
    }

    /// Draws it in a strip that may be wider than it needs.
    func place(in strip: Rect, alignment: TextAlignment, context: DrawingContext) {
        let fills = isFlexible || isShrinkable && alignment == .left
        let width = fills ? strip.width : min(idealWidth(context.canvas.typesetter), strip.width)
        fill(strip.aligned(alignment, width: width), context: context)
    }

    /// Draws it at just the width of `frame`, and in the middle from top to bottom.
    func fill(_ frame: Rect, context: DrawingContext) {
        guard frame.width > 0, !isShownOnHover || context.showsHiddenParts else { return }
        content.draw(in: frame, context: context)
        if let tooltip { context.addTooltip(tooltip, in: frame) }
    }

    private func with(_ change: (inout CellPart) -> Void) -> CellPart {
        var part = self
        change(&part)
        return part
    }
}

extension CellPart: RowRenderer {
    public var accessibleText: String {
        DisplayText.paragraphs(
            spokenText.isEmpty && description == nil ? content.controlName : spokenText)
    }

    public var copiedText: String { copy ?? content.copiedText }
    public var keyboardAction: CellAction? { content.keyboardAction }

    public func height(in context: LayoutContext) -> Double {
        height(within: max(context.width - 2 * Spacing.horizontal, 0), context.typesetter) + 2
            * margin
    }

    public func idealWidth(in context: LayoutContext) -> Double {
        idealWidth(context.typesetter) + 2 * Spacing.horizontal
    }

    public func draw(in context: DrawingContext) {
        draw(
            in: context.contentFrame.inset(y: min(margin, context.frame.height / 4)),
            context: context)
    }
}

/// Collects the parts of a stack. It takes `if`, `switch` and `for`, and leaves out any part that is nil.
@resultBuilder
public enum CellPartBuilder {
    public static func buildExpression(_ part: CellPart?) -> [CellPart] { part.map { [$0] } ?? [] }
    public static func buildExpression(_ parts: [CellPart]) -> [CellPart] { parts }
    public static func buildBlock(_ parts: [CellPart]...) -> [CellPart] { parts.flatMap(\.self) }
    public static func buildArray(_ parts: [[CellPart]]) -> [CellPart] { parts.flatMap(\.self) }
    public static func buildOptional(_ parts: [CellPart]?) -> [CellPart] { parts ?? [] }
    public static func buildEither(first parts: [CellPart]) -> [CellPart] { parts }
    public static func buildEither(second parts: [CellPart]) -> [CellPart] { parts }
}

/// What one kind of part measures, draws and says.
@MainActor
protocol PartContent {
    /// What a screen reader says of it as a piece of its cell.
    var spokenText: String { get }
    /// What is said in place of an empty text, if it is a control that is a whole cell.
    var controlName: String { get }
    var copiedText: String { get }
    var keyboardAction: CellAction? { get }
    /// Whether it can be drawn at other widths than its ideal one.
    var isElastic: Bool { get }
    /// Whether it takes any spare width without being told to.
    var wantsWidth: Bool { get }

    func idealWidth(_ typesetter: Typesetter) -> Double
    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double
    /// The frame may be taller than it needs.
    func draw(in frame: Rect, context: DrawingContext)
}

extension PartContent {
    var spokenText: String { "" }
    var controlName: String { "" }
    var copiedText: String { spokenText }
    var keyboardAction: CellAction? { nil }
    var isElastic: Bool { false }
    var wantsWidth: Bool { false }

    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double {
        typesetter.lineHeight()
    }
}

extension Rect {
    /// A part of the rectangle that is as tall as it.
    func aligned(_ alignment: TextAlignment, width: Double) -> Rect {
        let spare = self.width - width
        let offset = alignment == .left ? 0 : alignment == .right ? spare : spare / 2
        return Rect(x: x + offset.rounded(), y: y, width: width, height: height)
    }
}

extension Double {
    /// As a number of pixels that GTK can take. One that is infinite or no number at all is none.
    var asLength: Double { isFinite ? Swift.min(Swift.max(self, 0), 1_000_000) : 0 }
}
