import RowKit

/// What a renderer measures itself with.
@MainActor
public final class LayoutContext {
    /// Measures text.
    public let typesetter: Typesetter
    /// The width that the renderer will be given.
    public let width: Double
    /// What an accessory has taken from the end of the row.
    private(set) var trailingInset = 0.0

    /// Makes a context to measure a renderer in.
    public init(typesetter: Typesetter, width: Double) {
        self.typesetter = typesetter
        self.width = width
    }

    /// The context for a renderer inside another, which takes some of the width.
    func narrowed(leading: Double = 0, trailing: Double = 0) -> LayoutContext {
        let context = LayoutContext(
            typesetter: typesetter, width: max(width - leading - trailing, 0))
        context.trailingInset = trailingInset + trailing
        return context
    }
}

/// Where a renderer draws, and the state that it has to show.
@MainActor
public struct DrawingContext {
    /// What to draw on.
    public private(set) var canvas: Canvas
    /// The desktop's colours.
    public let theme: Theme
    /// Whether the row is selected, highlighted, pressed or focused.
    public let state: RowState
    /// The renderer's own area.
    public var frame: Rect
    /// `frame`, and for the last column whatever is left of the row after it.
    public internal(set) var backgroundFrame: Rect
    /// Whether this is one column among others, and not a whole row.
    public internal(set) var isInGrid: Bool = false
    /// Whether this is a tile of a table that is laid out as a grid.
    public internal(set) var isTile: Bool = false
    /// What an accessory has taken from the end of the row.
    var trailingInset = 0.0
    /// Whether the cursor is on this very cell, or on this row in a table with no cell cursor.
    public internal(set) var hasCursor: Bool = false

    /// What the cursor's ring goes around, if that is more than `frame`.
    var cursorFrame: Rect?
    /// Whether the pointer is anywhere in this cell's row.
    var isRowHighlighted = false
    /// The middle of the control under the pointer, if that is in this cell.
    var pointedControl: (centre: Point, state: HighlightState)?

    /// Makes a context to draw a renderer in, outside a table.
    public init(canvas: Canvas, theme: Theme, state: RowState, frame: Rect) {
        self.canvas = canvas
        self.theme = theme
        self.state = state
        self.frame = frame
        backgroundFrame = frame
    }

    /// `frame` without the standard spacing at its sides.
    public var contentFrame: Rect { frame.inset(x: Spacing.horizontal) }
    /// The colour of text in this state.
    public var textColour: Colour { theme.text(for: state) }
    /// The same for dimmed text.
    public var secondaryTextColour: Colour { theme.secondaryText(for: state) }

    /// A context in which every single line of text has some parts marked, as the matches of a search
    /// are. `find` gets the line as it is drawn, and returns ranges of its UTF-8.
    public func marking(_ find: @escaping (String) -> [Range<Int>]) -> DrawingContext {
        var context = self
        context.canvas.findMarks = find
        return context
    }

    /// Fills the row in the theme's colour for its state, and draws separators and the cursor.
    public func drawStandardBackground() {
        drawBackground(theme.background(for: state))
    }

    /// Fills the row in `colour`, and draws separators and the cursor.
    public func drawBackground(_ colour: Colour) {
        if colour != theme.background {
            canvas.fill(backgroundFrame, with: colour, cornerRadius: isTile ? 8 : 0)
        }
        if !isTile { drawSeparators(on: colour) }
        guard hasCursor else { return }
        let ring =
            theme.cursor.map { $0.readable(on: colour) }
            ?? (state.isSelected ? theme.selectedText : theme.selectedBackground)
        canvas.stroke(
            (cursorFrame ?? frame).inset(x: 1, y: 1), with: ring,
            width: isInGrid && cursorFrame == nil ? 2 : 1,
            cornerRadius: isTile ? 7 : 3)
    }

    private func drawSeparators(on colour: Colour) {
        // Opaque lines are much quicker to fill than translucent ones.
        let line = colour.mixed(with: theme.text, share: theme.separator.alpha)
        canvas.fill(
            Rect(x: backgroundFrame.x, y: frame.maxY - 1, width: backgroundFrame.width, height: 1),
            with: line)
        if isInGrid {
            canvas.fill(
                Rect(x: frame.maxX - 1, y: frame.y, width: 1, height: frame.height), with: line)
        }
    }
}
