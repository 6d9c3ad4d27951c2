/// What a renderer is told about its row, or about its cell or tile where those are selected or highlighted
/// one by one. The flags are independent of one another.
public struct RowState: Hashable, Sendable {
    /// The row is in the selection.
    public var isSelected: Bool
    /// The pointer is over the row, or pressing it.
    public var isHighlighted: Bool
    /// The pointer's button is down on the row.
    public var isPressed: Bool
    /// The table has the keyboard, and its cursor is in this row.
    public var isFocused: Bool

    /// Makes a state to draw a renderer in.
    public init(
        isSelected: Bool = false, isHighlighted: Bool = false, isPressed: Bool = false,
        isFocused: Bool = false
    ) {
        self.isSelected = isSelected
        self.isHighlighted = isHighlighted
        self.isPressed = isPressed
        self.isFocused = isFocused
    }
}
