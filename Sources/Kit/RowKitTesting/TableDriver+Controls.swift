import RowKit
import RowKitGtk

/// The controls inside cells, and the widgets around the table.
extension TableDriver {
    /// The tooltip where the pointer is, if any.
    public var tooltip: String? {
        settle()
        return pointer.flatMap(inside.tooltip)
    }

    /// The controls that a screen reader finds in an item's cell, or with no column in its whole row. The item is scrolled into view.
    public func controls(of item: Item, column: Int? = nil) -> [CellControl] {
        _ = point(of: item, column: column ?? table.shownColumnNumbers.first ?? 0)
        let places =
            column.map { [table.place(ofColumn: $0) ?? 0] }
            ?? Array(table.shownColumnNumbers.indices.prefix(table.tileSize == nil ? .max : 1))
        return table.model.position(of: item).map { position in
            places.flatMap { inside.controls(at: position, column: $0) }
        } ?? []
    }

    /// Moves the pointer to the control with this name in an item's row, and returns whether there is one.
    @discardableResult
    public func hover(over name: String, in item: Item) -> Bool {
        guard let point = point(of: name, in: item) else { return false }
        // A control that shows on hover is there only once the pointer is.
        for _ in 0..<2 { movePointer(to: point) }
        return true
    }

    /// Clicks the control with this name in an item's row, and returns whether there is one.
    @discardableResult
    public func click(_ name: String, in item: Item) -> Bool {
        guard hover(over: name, in: item), let pointer else { return false }
        click(at: pointer)
        return true
    }

    /// Activates an item's cell as a screen reader does.
    public func activate(_ item: Item, column: Int = 0) {
        _ = point(of: item, column: column)
        let map = table.state.rowMap
        guard let position = table.model.position(of: item) else { return }
        inside.activate(
            row: map.nearestRow(toPosition: position),
            column: map.tile(ofPosition: position) ?? table.place(ofColumn: column) ?? 0)
        settle()
    }

    /// The first visible widget of a type in the table's window, or in its dialog or popover. `name` is a button's title, a text
    /// field's placeholder, or any widget's accessible name.
    public func find<Kind: Widget>(_ type: Kind.Type, named name: String? = nil) -> Kind? {
        settle()
        let all = [window.widget].compactMap(\.self) + window.descendants
        return all.lazy.compactMap { $0 as? Kind }.first { name == nil || $0.standIn?.name == name }
    }

    /// Clicks a button, unless it is disabled or hidden.
    public func click(_ button: Button) { use(button, button.action) }

    /// Turns a switch or a check box over, unless it is disabled or hidden.
    public func click(_ toggle: Toggle) { use(toggle) { toggle.userDidTurn(to: !toggle.isOn) } }

    /// Clicks the segment that has this title, unless the control is disabled or hidden.
    public func click(_ title: String, in control: SegmentedControl) {
        guard let index = control.titles.firstIndex(of: title) else {
            preconditionFailure("No segment is called \(title)")
        }
        use(control) { control.userDidChoose(index) }
    }

    private func use(_ widget: Widget, _ action: () -> Void) {
        if widget.standIn?.isUsable == true { action() }
        settle()
    }

    private func point(of name: String, in item: Item) -> Point? {
        let columns = table.tileSize == nil ? table.shownColumnNumbers : [0]
        for column in columns {
            if let control = controls(of: item, column: column).first(where: { $0.name == name }) {
                return control.frame.centre
            }
        }
        return nil
    }
}
