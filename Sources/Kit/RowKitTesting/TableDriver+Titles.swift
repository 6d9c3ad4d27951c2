import RowKit
import RowKitGtk

/// The columns' titles. Each traps if the column is not shown.
extension TableDriver {
    /// The titles of the columns that are shown, from first to last.
    public var titles: [String] { table.shownColumnNumbers.map { table.columns[$0].title } }

    /// Clicks a title, which sorts a sortable column.
    public func clickTitle(ofColumn column: Int, holding keys: HeldKeys = []) {
        let point = point(ofTitle: column)
        press(
            PointerEvent(at: point, button: .primary, modifiers: keys.modifiers), releasingAt: point
        )
    }

    /// Opens a title's menu. Answer it with ``choose(_:)``.
    public func rightClickTitle(ofColumn column: Int) {
        let point = point(ofTitle: column)
        press(PointerEvent(at: point, button: .secondary), releasingAt: point)
    }

    /// Drags a title onto another, which must be in view with it.
    public func dragTitle(ofColumn column: Int, to other: Int) {
        let end = point(ofTitle: other)
        press(PointerEvent(at: point(ofTitle: column), button: .primary), releasingAt: end)
    }

    private func press(_ event: PointerEvent, releasingAt end: Point) {
        inside.pressTitle(event, releasingAt: end)
        settle()
    }

    private func point(ofTitle column: Int) -> Point {
        table.place(ofColumn: column).map { table.state.viewport.reveal(column: $0) }
        settle()
        guard let point = table.frame(ofTitle: column)?.centre else {
            preconditionFailure("The table does not show column \(column)")
        }
        return point
    }
}
