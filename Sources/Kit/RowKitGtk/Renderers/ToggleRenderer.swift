import RowKit
import Translation

/// A check box and the word for its state.
public struct ToggleRenderer: FieldRenderer {
    private static let side = 16.0

    public var title: String
    public var isOn: Bool
    public var text: String
    /// Called with the state that the user asks for. Without it, the box only shows.
    public var onChange: (@MainActor (Bool) -> Void)?

    public init(
        title: String, isOn: Bool, text: String? = nil, onChange: (@MainActor (Bool) -> Void)? = nil
    ) {
        self.title = title
        self.isOn = isOn
        self.onChange = onChange
        self.text = text ?? (isOn ? tr("Yes") : tr("No"))
    }

    public var keyboardAction: CellAction? {
        onChange.map { change in .perform { [isOn] in change(!isOn) } }
    }

    public func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        valueFrame(in: frame).contains(point) ? keyboardAction : nil
    }

    public func drawValue(in frame: Rect, context: DrawingContext) {
        let canvas = context.canvas
        let theme = context.theme
        var line = frame.firstLine(canvas.typesetter)
        let box = line.takeLeft(Self.side, gap: 8).centred(height: Self.side)
        if isOn {
            let fill = context.state.isSelected ? theme.selectedText : theme.selectedBackground
            canvas.fill(box, with: fill, cornerRadius: 4)
            let tick = [(4.0, 8.5), (7, 11.5), (12, 5)].map { Point(x: box.x + $0, y: box.y + $1) }
            canvas.stroke(
                line: tick,
                with: context.state.isSelected ? theme.selectedBackground : theme.selectedText,
                width: 2)
        } else {
            canvas.stroke(box, with: context.secondaryTextColour, width: 1.5, cornerRadius: 3)
        }
        canvas.draw(text, in: line, colour: context.textColour)
    }
}
