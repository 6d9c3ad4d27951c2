import FoundationEssentials
import RowKit
import RowKitGtk

/// The keys that are held during a click or a drag.
public struct HeldKeys: OptionSet, Sendable {
    /// The Shift key.
    public static let shift: HeldKeys = HeldKeys(rawValue: Modifiers.shift.rawValue)
    /// The Control key.
    public static let control: HeldKeys = HeldKeys(rawValue: Modifiers.control.rawValue)

    public let rawValue: UInt32

    public init(rawValue: UInt32) { self.rawValue = rawValue }

    var modifiers: Modifiers { Modifiers(rawValue: rawValue) }
}

/// The pointer. An action on an item scrolls it into view first, and traps if the table does not have it.
extension TableDriver {
    /// The middle of an item's cell or tile, once that has been scrolled into view.
    public func point(of item: Item, column: Int = 0) -> Point {
        settle()
        guard let position = table.model.position(of: item) else {
            preconditionFailure("The table does not show \(item)")
        }
        table.state.reveal(position: position, column: table.place(ofColumn: column) ?? 0)
        guard let frame = frame(of: item, column: column) else {
            preconditionFailure("The table has no column \(column)")
        }
        let viewport = table.state.viewport
        return Point(
            x: (max(frame.x, 0) + min(frame.maxX, Double(viewport.width))) / 2,
            y: (max(frame.y, 0) + min(frame.maxY, Double(viewport.height))) / 2)
    }

    /// Moves the pointer to an item.
    public func hover(over item: Item, column: Int = 0) {
        movePointer(to: point(of: item, column: column))
    }

    /// Clicks the middle of an item's cell, and so any control that is there.
    public func click(_ item: Item, column: Int = 0, holding keys: HeldKeys = []) {
        click(at: point(of: item, column: column), holding: keys)
    }

    /// Clicks a point.
    public func click(at point: Point, holding keys: HeldKeys = []) {
        pressButton(at: point, holding: keys)
        releaseButton(at: point, holding: keys)
    }

    /// Clicks an item twice in quick succession.
    public func doubleClick(_ item: Item, column: Int = 0) {
        let point = point(of: item, column: column)
        click(at: point)
        pressButton(at: point)
        inside.press(PointerEvent(at: point, button: .primary, clickCount: 2))
        releaseButton(at: point)
    }

    /// Opens an item's context menu. Answer it with ``choose(_:)``.
    public func rightClick(_ item: Item, column: Int = 0) {
        inside.press(PointerEvent(at: point(of: item, column: column), button: .secondary))
        settle()
    }

    /// Moves the pointer, with its button as it is.
    public func movePointer(to point: Point) {
        pointer = point
        inside.move(PointerEvent(at: point))
        settle()
    }

    /// Moves the pointer out of the table.
    public func movePointerAway() {
        pointer = nil
        inside.leave()
        settle()
    }

    /// Moves the pointer to a point, and holds its button down.
    public func pressButton(at point: Point, holding keys: HeldKeys = []) {
        movePointer(to: point)
        inside.press(PointerEvent(at: point, button: .primary, modifiers: keys.modifiers))
        settle()
    }

    /// Lets go of the button at a point.
    public func releaseButton(at point: Point, holding keys: HeldKeys = []) {
        inside.release(PointerEvent(at: point, button: .primary, modifiers: keys.modifiers))
        settle()
    }

    /// Drags within the table. Whether that selects or carries is up to the table.
    public func drag(from start: Point, to end: Point, holding keys: HeldKeys = []) {
        pressButton(at: start, holding: keys)
        movePointer(to: end)
        releaseButton(at: end, holding: keys)
    }

    /// Drags an item, and any that are selected with it, to a point of another table. Returns whether they
    /// were taken.
    @discardableResult
    public func drag<Other>(_ item: Item, to point: Point, in other: TableDriver<Other>) -> Bool {
        carryOut(item).map { other.drop(Drop($0), at: point) } == true
    }

    /// Drags an item out of the window, and returns what another program would get.
    public func dragOut(_ item: Item) -> DragContent? { carryOut(item)?.content }

    /// Drops another program's text or files. Returns whether they were taken.
    @discardableResult
    public func drop(text: String? = nil, files: [URL] = [], at point: Point) -> Bool {
        let content = DragContent(text: text, files: files)
        return drop(
            Drop(content), offeredAs: Drop(hasText: text != nil, hasFiles: !files.isEmpty),
            at: point)
    }

    /// Scrolls as the wheel does. A positive distance goes down.
    public func scroll(by pixels: Int) {
        table.state.scrollByUser(\.y, to: table.state.viewport.y + pixels)
        settle()
    }

    /// One step of a drag of the scrollbar, to a place between 0 at the top and 1 at the end.
    public func dragScrollbar(to share: Double) {
        let viewport = table.state.viewport
        table.state.scrollByUser(
            \.y, to: Int(share * Double(viewport.rows.length - viewport.height)),
            isDraggingScrollbar: true)
        settle()
    }

    private func carryOut(_ item: Item) -> RowDrag? {
        let start = point(of: item)
        pressButton(at: start)
        movePointer(to: Point(x: -20, y: start.y))
        let drag = inside.carried
        inside.cancelPress()
        movePointerAway()
        return drag?.content == nil ? nil : drag
    }

    private func drop(_ drop: Drop, offeredAs offer: Drop? = nil, at point: Point) -> Bool {
        defer { settle() }
        return inside.drop(drop, offeredAs: offer ?? drop, at: point)
    }
}
