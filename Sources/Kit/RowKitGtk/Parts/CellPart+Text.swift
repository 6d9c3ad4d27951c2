import RowKit
import Translation

extension CellPart {
    /// A line of text, which is cut short if need be.
    /// - Parameters:
    ///   - text: What it says. It is never taken for markup.
    ///   - font: A variation on the desktop's font.
    ///   - colour: It is made just dark or light enough to read. Nil is the theme's.
    ///   - alignment: Where the text stands in more room than it needs.
    ///   - isSecondary: Whether it is dimmed.
    ///   - wraps: Whether it takes as many lines as it needs, from the start of its room.
    public static func text(
        _ text: String, font: Font = .body, colour: Colour? = nil, alignment: TextAlignment = .left,
        isSecondary: Bool = false, wraps: Bool = false
    ) -> CellPart {
        CellPart(
            TextPart(
                text: text, font: font, colour: colour, alignment: alignment,
                isSecondary: isSecondary, wraps: wraps))
    }

    /// A word or a number on a rounded ground. With no colour, that is grey. An empty text shows nothing.
    public static func badge(_ text: String, colour: Colour? = nil) -> CellPart {
        CellPart(Badge(text: text, colour: colour))
    }

    /// A line of badges. Those that do not fit are counted, as in “+2”.
    public static func tags(_ texts: [String], colour: (_ text: String) -> Colour? = { _ in nil })
        -> CellPart
    {
        CellPart(
            Tags(badges: texts.filter { !$0.isEmpty }.map { Badge(text: $0, colour: colour($0)) }))
    }
}

private struct TextPart: PartContent {
    let text: String
    let font: Font
    let colour: Colour?
    let alignment: TextAlignment
    let isSecondary: Bool
    let wraps: Bool

    var spokenText: String { text }
    var isElastic: Bool { true }
    var wantsWidth: Bool { wraps }

    func idealWidth(_ typesetter: Typesetter) -> Double { typesetter.width(of: text, font: font) }

    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double {
        wraps
            ? typesetter.height(of: text, font: font, width: width)
            : typesetter.lineHeight(of: font)
    }

    func draw(in frame: Rect, context: DrawingContext) {
        let canvas = context.canvas
        let ink = context.ink(colour, isSecondary: isSecondary)
        if wraps {
            let height = min(height(forWidth: frame.width, canvas.typesetter), frame.height)
            canvas.drawWrapped(text, in: frame.centred(height: height), colour: ink, font: font)
        } else {
            canvas.draw(text, in: frame, colour: ink, font: font, alignment: alignment)
        }
    }
}

private struct Badge: PartContent {
    private static let padding = 8.0

    let text: String
    let colour: Colour?

    var spokenText: String { text }
    var isElastic: Bool { true }

    func idealWidth(_ typesetter: Typesetter) -> Double {
        text.isEmpty
            ? 0 : typesetter.width(of: text, font: .caption).rounded(.up) + 2 * Self.padding
    }

    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double {
        typesetter.lineHeight(of: .caption) + 2
    }

    func draw(in frame: Rect, context: DrawingContext) {
        let canvas = context.canvas
        guard case let width = min(idealWidth(canvas.typesetter), frame.width), width > 0 else {
            return
        }
        let pill = frame.aligned(.left, width: width).centred(
            height: height(forWidth: width, canvas.typesetter))
        canvas.fill(
            pill, with: colour ?? context.textColour.opacity(0.14), cornerRadius: pill.height / 2)
        canvas.draw(
            text, in: pill.inset(x: Self.padding),
            colour: colour?.contrastingText ?? context.textColour, font: .caption)
    }
}

private struct Tags: PartContent {
    private static let spacing = 4.0

    let badges: [Badge]

    var spokenText: String { badges.map(\.text).joined(separator: ", ") }
    var isElastic: Bool { true }

    func idealWidth(_ typesetter: Typesetter) -> Double {
        max(badges.reduce(-Self.spacing) { $0 + $1.idealWidth(typesetter) + Self.spacing }, 0)
    }

    func height(forWidth width: Double, _ typesetter: Typesetter) -> Double {
        badges.first?.height(forWidth: width, typesetter) ?? 0
    }

    func draw(in frame: Rect, context: DrawingContext) {
        let typesetter = context.canvas.typesetter
        func counter(from index: Int) -> Badge {
            Badge(text: "+\(badges.count - index)", colour: nil)
        }
        var rest = frame
        for (index, badge) in badges.enumerated() {
            let width = badge.idealWidth(typesetter)
            let isLast = index == badges.count - 1
            let kept = isLast ? 0 : counter(from: index + 1).idealWidth(typesetter) + Self.spacing
            guard
                width + kept <= rest.width || badges.count == 1
                    || !isLast && fitsAll(from: index, in: rest, typesetter)
            else {
                counter(from: index).draw(in: rest, context: context)
                return context.addTooltip(spokenText, in: frame)
            }
            badge.draw(in: rest.takeLeft(width, gap: Self.spacing), context: context)
        }
    }

    private func fitsAll(from index: Int, in frame: Rect, _ typesetter: Typesetter) -> Bool {
        Tags(badges: Array(badges[index...].prefix(8))).idealWidth(typesetter) <= frame.width
    }
}

extension DrawingContext {
    /// The colour to write in. A selected row has its own, on which few others could be read.
    func ink(_ colour: Colour?, isSecondary: Bool = false) -> Colour {
        guard let colour, textColour == theme.text else {
            return isSecondary ? secondaryTextColour : textColour
        }
        return colour.readable(on: theme.background(for: state))
    }

    /// The colour of ticks and bars, and that of what lies on it.
    var accent: (fill: Colour, mark: Colour) {
        if state.isSelected, theme.cursor == nil {
            return (theme.selectedText, theme.selectedBackground)
        }
        // A dark theme's selection is too dim for something small.
        let isDark = theme.background.green < 0.5
        return (
            (theme.cursor ?? theme.selectedBackground).mixed(
                with: .white, share: isDark ? 0.25 : 0), .white
        )
    }
}
