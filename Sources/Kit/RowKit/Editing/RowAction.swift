/// Something that the user can do: an entry in a menu, with a key and perhaps a button in its row.
public struct RowAction {
    /// What the menu and a screen reader call it.
    public var title: String
    /// A disabled action is dimmed, and its key does nothing.
    public var isEnabled: Bool
    /// Does it.
    public var perform: @MainActor () -> Void
    /// The key that does it, named as for `addShortcut`. It works if the action comes from a ``RowActionsDelegate``.
    /// Other menus only show it.
    public var key: String?
    /// Whether its setting is on. It is nil for an entry that is no setting.
    public var isChecked: Bool?
    /// Whether it is the present one among some choices. It is nil for an entry that is no choice.
    package var isChosen: Bool?
    /// The groups of a further menu that it opens, in place of doing anything.
    package var submenu: [[RowAction]] = []
    /// Why it is disabled. A menu says so under its entries.
    package var obstacle: String?
    package private(set) var isShownOnHover: Bool = false
    /// The name of the icon on its button.
    package private(set) var icon: String?

    /// Makes an action with no key.
    public init(_ title: String, isEnabled: Bool = true, perform: @escaping @MainActor () -> Void) {
        self.init(title, key: nil, isEnabled: isEnabled, perform: perform)
    }

    /// Makes an action with a key, such as `"<Control>d"`.
    public init(
        _ title: String, key: String?, isEnabled: Bool = true,
        perform: @escaping @MainActor () -> Void
    ) {
        self.title = title
        self.key = key
        self.isEnabled = isEnabled
        self.perform = perform
    }

    /// The same action, which is also a button at the end of the row under the pointer. The button shows `icon`, a name in
    /// the desktop's icon theme, or else the title.
    public func shownOnHover(icon: String? = nil) -> RowAction {
        var action = self
        action.isShownOnHover = true
        action.icon = icon
        return action
    }
}

/// Says what can be done to items. That fills the context menu, before the edits that the source's editor allows.
///
/// It is also asked when a key is pressed and when a row is highlighted, so it must be quick and change nothing.
@MainActor
public protocol RowActionsDelegate<Item>: AnyObject {
    associatedtype Item

    /// The actions on the one item that was clicked or has the cursor. The default is none.
    func actions(for item: Item) -> [RowAction]
    /// The actions on all the selected items, of which there is at least one. An item that is not selected, or whose
    /// own button is wanted, comes alone. The default is none.
    func actions(forSelection selection: Selection<Item>) -> [RowAction]
}

extension RowActionsDelegate {
    public func actions(for item: Item) -> [RowAction] { [] }
    public func actions(forSelection selection: Selection<Item>) -> [RowAction] { [] }
}

/// A row actions delegate made of closures.
@MainActor
public final class RowActionsHandler<Item>: RowActionsDelegate {
    private let forItem: (Item) -> [RowAction]
    private let forSelection: (Selection<Item>) -> [RowAction]

    /// Has actions on one item, and perhaps others on the selection.
    public init(
        _ actions: @escaping (Item) -> [RowAction],
        forSelection: @escaping (Selection<Item>) -> [RowAction] = { _ in [] }
    ) {
        forItem = actions
        self.forSelection = forSelection
    }

    /// Has only actions on the selection.
    @_disfavoredOverload
    public convenience init(forSelection: @escaping (Selection<Item>) -> [RowAction]) {
        self.init({ _ in [] }, forSelection: forSelection)
    }

    public func actions(for item: Item) -> [RowAction] { forItem(item) }
    public func actions(forSelection selection: Selection<Item>) -> [RowAction] {
        forSelection(selection)
    }
}
