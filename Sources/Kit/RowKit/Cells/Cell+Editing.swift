import Translation

/// Cells that the user can change. Unlike those that only show, they are there even when they are empty.
@MainActor
extension Cell {
    /// A text that is edited in place. To refuse a text, throw from `commit`.
    public static func textField(
        _ title: String, _ text: String, commit: @escaping @MainActor (String) throws -> Void
    ) -> Cell {
        Cell(title: title, value: KeyValue(text: text)).editing(by: .text(text, commit: commit))
    }

    /// One of some values, which is chosen from a menu.
    public static func choice<Value: Equatable>(
        _ title: String, _ current: Value?, among values: [Value],
        name: (Value) -> String = { "\($0)" },
        commit: @escaping @MainActor (Value) throws -> Void
    ) -> Cell {
        Cell(title: title, value: KeyValue(text: current.map(name) ?? ""))
            .editing(by: .choice(current, among: values, title: name, commit: commit))
    }

    /// A check box.
    public static func checkBox(
        _ title: String, _ isOn: Bool, commit: @escaping @MainActor (Bool) throws -> Void
    ) -> Cell {
        Cell(title: title, value: ToggleValue(isOn: isOn, text: isOn ? tr("Yes") : tr("No")))
            .editing(by: .toggle(isOn, commit: commit))
    }

    /// Makes a cell of any kind editable.
    public func editing(by edit: CellEdit) -> Cell {
        var cell = self
        cell.edit = edit
        return cell
    }
}
