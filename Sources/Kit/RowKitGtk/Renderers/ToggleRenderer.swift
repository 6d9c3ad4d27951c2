import RowKit
import Translation

/// A check box and the word for its state.
public struct ToggleRenderer: FieldRenderer {
    public var title: String
    /// Whether the box is ticked.
    public var isOn: Bool
    public var text: String
    /// Called with the state that the user asks for. Without it, the box only shows.
    public var onChange: (@MainActor (Bool) -> Void)?

    /// With no text, it says Yes or No.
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

    public func drawValue(in frame: Rect, context: DrawingContext) {
        var line = frame.firstLine(context.canvas.typesetter)
        CellPart.checkBox(title, isOn: isOn).draw(in: line.takeLeft(16, gap: 8), context: context)
        context.canvas.draw(text, in: line, colour: context.textColour)
        if let keyboardAction {
            context.addControl(
                CellControl(
                    title, role: .checkBox(isOn: isOn), frame: frame, action: keyboardAction))
        }
    }
}
