/// How one cell is edited in place: what the editor starts with, and where the new value goes.
///
/// To refuse a value, throw from `commit`. The user is shown the error's description, and a text stays in its
/// editor. `commit` is not called if the value is unchanged.
@MainActor
public struct CellEdit {
    package enum Kind {
        case text(String, commit: @MainActor (String) throws -> Void)
        case choice([String], chosen: Int?, commit: @MainActor (Int) throws -> Void)
        case toggle(Bool, commit: @MainActor (Bool) throws -> Void)
    }

    package let kind: Kind

    /// A text to type in. One that has line breaks gets an editor of several lines.
    public static func text(_ text: String, commit: @escaping @MainActor (String) throws -> Void)
        -> CellEdit
    {
        CellEdit(kind: .text(text, commit: commit))
    }

    /// A menu of values, of which `current` is marked.
    public static func choice<Value: Equatable>(
        _ current: Value?, among values: [Value], title: (Value) -> String = { "\($0)" },
        commit: @escaping @MainActor (Value) throws -> Void
    ) -> CellEdit {
        CellEdit(
            kind: .choice(values.map(title), chosen: current.flatMap(values.firstIndex)) {
                try commit(values[$0])
            })
    }

    /// A value that is turned over at once, with no editor to open.
    public static func toggle(_ isOn: Bool, commit: @escaping @MainActor (Bool) throws -> Void)
        -> CellEdit
    {
        CellEdit(kind: .toggle(isOn, commit: commit))
    }

    package var isToggle: Bool { if case .toggle = kind { true } else { false } }
}

/// Says which cells can be edited in place, and how.
@MainActor
public protocol CellEditDelegate<Item>: AnyObject {
    associatedtype Item

    /// Nil for a cell that cannot be edited. It may be asked at any time, and must change nothing. It is
    /// asked again before a commit, with the item as it is then.
    func edit(for item: Item, column: Int) -> CellEdit?
    /// The item is as it was when editing began. Editing is cancelled if that leaves the table.
    func didEndEditing(_ item: Item, column: Int, wasCommitted: Bool)
}

extension CellEditDelegate {
    public func didEndEditing(_ item: Item, column: Int, wasCommitted: Bool) {}
}

/// A cell edit delegate made of closures.
@MainActor
public final class CellEditHandler<Item>: CellEditDelegate {
    private let makeEdit: (Item, Int) -> CellEdit?
    private let onEnd: (Item, Int, Bool) -> Void

    /// The closures answer the delegate's two methods.
    public init(
        _ edit: @escaping (Item, _ column: Int) -> CellEdit?,
        onEnd: @escaping (Item, _ column: Int, _ wasCommitted: Bool) -> Void = { _, _, _ in }
    ) {
        makeEdit = edit
        self.onEnd = onEnd
    }

    public func edit(for item: Item, column: Int) -> CellEdit? { makeEdit(item, column) }
    public func didEndEditing(_ item: Item, column: Int, wasCommitted: Bool) {
        onEnd(item, column, wasCommitted)
    }
}
