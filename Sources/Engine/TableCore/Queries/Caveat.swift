/// Says that a filter, a sort or a summary has left some cells out, or has compared as text what looks
/// like numbers or dates.
package struct Caveat: Equatable, Sendable {
    package let column: ColumnID
    /// The type that would take the cells into account.
    package let suggestedType: ColumnType
    package let message: String

    package init(column: ColumnID, suggestedType: ColumnType, message: String) {
        self.column = column
        self.suggestedType = suggestedType
        self.message = message
    }
}
