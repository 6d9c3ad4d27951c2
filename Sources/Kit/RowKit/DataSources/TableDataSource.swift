/// Supplies a table's items. A table keeps its source alive.
@MainActor
public protocol TableDataSource<Item>: AnyObject {
    associatedtype Item

    /// Tells the tables that show this source when it changes.
    var changes: ChangeNotifier { get }

    /// Whether the items are too many or too costly to visit. If so, a table does not look up more than
    /// 100,000 selected items after a reload. The default is false.
    var isLazy: Bool { get }

    /// Where the user's edits go. The default is nil: the items cannot be edited.
    var editor: (any ItemEditor<Item>)? { get }

    /// The default is 1.
    var sectionCount: Int { get }

    /// A table shows section headers if its first section has a title. The default is nil.
    func title(ofSection section: Int) -> String?

    /// A table shows section footers if its first section has one. The default is nil.
    func footer(ofSection section: Int) -> String?
    /// What stays the same about a section when others come and go, or it is renamed. The default is its title.
    func identity(ofSection section: Int) -> AnyHashable?
    /// How many items a section has.
    func itemCount(inSection section: Int) -> Int
    /// The item at a place. It is asked for whenever a row is drawn, so it should be quick.
    func item(at indexPath: IndexPath) -> Item

    /// Where an item is now, if it is here. This is how the selection follows items that move.
    func indexPath(of item: Item) -> IndexPath?
    /// A way to get the present items that goes on working after the source has changed. With it, a
    /// ``Selection`` of any size can be kept. Without it, one of up to 100,000 items can, or of ten million
    /// once it has been visited. The default is nil.
    var frozenItems: ((IndexPath) -> Item)? { get }
}

extension TableDataSource {
    public var isLazy: Bool { false }
    public var editor: (any ItemEditor<Item>)? { nil }
    public var sectionCount: Int { 1 }
    public func title(ofSection section: Int) -> String? { nil }
    public func footer(ofSection section: Int) -> String? { nil }
    public func identity(ofSection section: Int) -> AnyHashable? { title(ofSection: section) }
    public var frozenItems: ((IndexPath) -> Item)? { nil }
}

/// A source whose items have lasting numbers, such as their places in a file.
///
/// Between two states of such sources, a selection of any size follows its items. With other lazy
/// sources, a selection of more than 100,000 items shrinks to the one under the cursor, unless it
/// holds them all.
@MainActor
public protocol NumberedDataSource {
    /// `positions` count items from 0 across all sections.
    func numbers(at positions: RangeSet<Int>) -> RangeSet<Int>
    /// Where the items with these numbers are now.
    func positions(of numbers: RangeSet<Int>) -> RangeSet<Int>
}

/// A source that a table can sort by its columns' comparators.
@MainActor
public protocol SortableDataSource<Item>: TableDataSource {
    /// Whether one item goes before another. Equal items keep their order. While it is nil, new items are
    /// shown as they are given.
    var order: ((Item, Item) -> Bool)? { get set }
}

/// A source that takes up the changes of a model a moment after they are made.
@MainActor
package protocol FollowingSource {
    /// Takes them up now.
    func catchUp()
}
