/// An entry in a row's context menu.
public struct RowAction {
    public var title: String
    public var isEnabled: Bool
    public var perform: @MainActor () -> Void
    /// Whether it is the present one among some choices. It is nil for an entry that is no choice.
    package var isChosen: Bool?
    /// Whether its setting is on. It is nil for an entry that is no setting.
    package var isChecked: Bool?
    /// The key that does the same, named as for `addShortcut`. The menu only shows it.
    public var key: String?

    public init(_ title: String, isEnabled: Bool = true, perform: @escaping @MainActor () -> Void) {
        self.init(title, key: nil, isEnabled: isEnabled, perform: perform)
    }

    public init(
        _ title: String, key: String?, isEnabled: Bool = true,
        perform: @escaping @MainActor () -> Void
    ) {
        self.title = title
        self.key = key
        self.isEnabled = isEnabled
        self.perform = perform
    }
}

/// Fills a row's context menu. The edits that the source's editor allows follow these.
@MainActor
public protocol RowActionsDelegate<Item>: AnyObject {
    associatedtype Item

    func actions(for item: Item) -> [RowAction]
}

/// A row actions delegate made of a closure.
@MainActor
public final class RowActionsHandler<Item>: RowActionsDelegate {
    private let makeActions: (Item) -> [RowAction]

    public init(_ actions: @escaping (Item) -> [RowAction]) {
        makeActions = actions
    }

    public func actions(for item: Item) -> [RowAction] { makeActions(item) }
}
