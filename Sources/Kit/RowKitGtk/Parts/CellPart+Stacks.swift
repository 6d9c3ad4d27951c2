import RowKit

extension CellPart {
    /// Parts side by side. Where there is too little room, the widest texts are cut short first.
    /// - Parameters:
    ///   - spacing: The pixels between two parts.
    ///   - alignsTops: Whether the parts start at the top. Otherwise each is in the middle.
    ///   - parts: The parts, from the start of the row.
    public static func hStack(
        spacing: Double = 8, alignsTops: Bool = false, @CellPartBuilder _ parts: () -> [CellPart]
    ) -> CellPart {
        let inside = parts()
        var stack = CellPart(
            HorizontalStack(parts: inside, spacing: spacing.asLength, alignsTops: alignsTops))
        stack.margin = inside.reduce(stack.margin) { max($0, $1.margin) }
        return stack
    }

    /// Parts one under another.
    public static func vStack(
        spacing: Double = 2, alignment: TextAlignment = .left,
        @CellPartBuilder _ parts: () -> [CellPart]
    ) -> CellPart {
        var stack = CellPart(
            VerticalStack(parts: parts(), spacing: spacing.asLength, alignment: alignment))
        stack.margin += 2
        return stack
    }

    /// Empty room, which pushes the parts after it to the end of their stack.
    public static func spacer() -> CellPart { CellPart(Spacer()).expanding() }

    /// Any other renderer as a part, such as one that is drawn by hand. It keeps its own margins.
    public static func renderer(_ renderer: any RowRenderer) -> CellPart {
        CellPart(EmbeddedRenderer(renderer: renderer))
    }

}

/// What both kinds of stack have in common.
private protocol Stack: PartContent {
    var parts: [CellPart] { get }
    var spacing: Double { get }
}

extension Stack {
    var spokenText: String {
        parts.map(\.spokenText).filter { !$0.isEmpty }.joined(separator: ", ")
    }
    var controlName: String {
        parts.map(\.content.controlName).filter { !$0.isEmpty }.joined(separator: ", ")
    }
    var copiedText: String {
        parts.map(\.copiedText).filter { !$0.isEmpty }.joined(separator: ", ")
    }
    var isElastic: Bool { parts.contains { $0.isShrinkable || $0.isFlexible } }

    var gaps: Double { spacing * Double(max(parts.count - 1, 0)) }
}

private struct HorizontalStack: Stack {
    /// What is kept for an expanding part when the others would take all the room.
    private static let leastShare = 48.0

    let parts: [CellPart]
    let spacing: Double
    let alignsTops: Bool

    var wantsWidth: Bool { parts.contains(where: \.isFlexible) }

    func idealWidth(_ typesetter: Typesetter) -> Double {
        parts.reduce(gaps) { $0 + $1.idealWidth(typesetter) }
    }

    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double {
        zip(parts, widths(within: width, typesetter)).reduce(0) {
            max($0, $1.0.height(within: $1.1, typesetter))
        }
    }

    func draw(in frame: Rect, context: DrawingContext) {
        let typesetter = context.canvas.typesetter
        var rest = frame
        for (part, width) in zip(parts, widths(within: frame.width, typesetter)) {
            var place = rest.takeLeft(width, gap: spacing)
            if alignsTops {
                place.height = min(part.height(within: width, typesetter), frame.height)
            }
            part.fill(place, context: context)
        }
    }

    private func widths(within width: Double, _ typesetter: Typesetter) -> [Double] {
        var widths = parts.map { $0.isFlexible ? 0 : $0.idealWidth(typesetter).rounded(.up) }
        let flexible = parts.indices.filter { parts[$0].isFlexible }
        let reserved = Self.leastShare * Double(flexible.count { parts[$0].isShrinkable })
        if case let excess = widths.reduce(gaps + reserved, +) - width, excess > 0 {
            shrink(&widths, by: excess)
        }
        let spare = max(width - widths.reduce(gaps, +), 0)
        // A spacer takes nothing from a part that has a use for the room.
        let takers = reserved > 0 ? flexible.filter { parts[$0].isShrinkable } : flexible
        for index in takers { widths[index] = (spare / Double(takers.count)).rounded(.down) }
        return widths
    }

    /// Cuts the widest of the shrinkable parts down to one width, so that short ones stay whole.
    private func shrink(_ widths: inout [Double], by excess: Double) {
        let narrowestFirst = parts.indices.filter { parts[$0].isShrinkable }.sorted {
            widths[$0] < widths[$1]
        }
        var room = max(narrowestFirst.reduce(0) { $0 + widths[$1] } - excess, 0)
        for (rank, index) in narrowestFirst.enumerated() {
            widths[index] = min(
                widths[index], (room / Double(narrowestFirst.count - rank)).rounded(.down))
            room -= widths[index]
        }
    }
}

private struct VerticalStack: Stack {
    let parts: [CellPart]
    let spacing: Double
    let alignment: TextAlignment

    var wantsWidth: Bool { parts.contains(where: \.wantsWidth) }

    func idealWidth(_ typesetter: Typesetter) -> Double {
        parts.reduce(0) { max($0, $1.idealWidth(typesetter)) }
    }

    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double {
        parts.reduce(gaps) { $0 + $1.height(within: width, typesetter) }
    }

    func draw(in frame: Rect, context: DrawingContext) {
        let typesetter = context.canvas.typesetter
        let expandingCount = parts.count(where: \.isExpanding)
        let heights = parts.map { $0.isExpanding ? 0 : $0.height(within: frame.width, typesetter) }
        let needed = heights.reduce(gaps, +)
        var rest =
            expandingCount == 0 && needed < frame.height ? frame.centred(height: needed) : frame
        let share = (max(frame.height - needed, 0) / Double(max(expandingCount, 1))).rounded(.down)
        for (part, height) in zip(parts, heights) {
            let strip = Rect(
                x: rest.x, y: rest.y, width: rest.width, height: part.isExpanding ? share : height)
            rest.y += strip.height + spacing
            part.place(in: strip, alignment: alignment, context: context)
        }
    }
}

private struct Spacer: PartContent {
    func idealWidth(_ typesetter: Typesetter) -> Double { 0 }
    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double { 0 }
    func draw(in frame: Rect, context: DrawingContext) {}
}

private struct EmbeddedRenderer: PartContent {
    let renderer: any RowRenderer

    var spokenText: String { renderer.accessibleText }
    var copiedText: String { renderer.copiedText }
    var isElastic: Bool { true }

    func idealWidth(_ typesetter: Typesetter) -> Double {
        renderer.idealWidth(in: LayoutContext(typesetter: typesetter, width: 1000)).asLength
    }

    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double {
        renderer.height(in: LayoutContext(typesetter: typesetter, width: width)).asLength
    }

    func draw(in frame: Rect, context: DrawingContext) {
        var inner = context
        inner.frame = frame
        renderer.draw(in: inner)
    }
}
