import RowKit

/// How wide a column is until the user resizes it.
public enum ColumnWidth: Equatable, Sendable {
    /// As wide as its title and a sample of its cells.
    case fitted
    case fixed(Int)
    /// A share of the room that the other columns leave.
    case flexible
}

/// What a table knows of a column apart from its cells.
struct ColumnHeading: Equatable {
    var title: String
    var width: ColumnWidth
    var alignment: TextAlignment
    var detail: String?
    var id: AnyHashable?
}

/// One column of a table.
@MainActor
public struct TableColumn<Item> {
    /// What its heading says.
    public var title: String
    /// How wide it is until the user resizes it.
    public var width: ColumnWidth
    /// Where the title stands.
    public var alignment: TextAlignment
    /// A second line under the title. A column that has one also shows a button for its menu, and wraps a long title.
    package var detail: String?
    var id: AnyHashable?
    var order: ((Item, Item) -> Bool)?
    let renderer: (Item) -> any RowRenderer

    /// A column whose cells come from a closure.
    public init(
        _ title: String, width: ColumnWidth = .fitted, alignment: TextAlignment = .left,
        renderer: @escaping (Item) -> any RowRenderer
    ) {
        self.title = title
        self.width = width
        self.alignment = alignment
        self.renderer = renderer
    }

    /// A column whose cells come from any supply.
    public init(
        _ title: String, width: ColumnWidth = .fitted, alignment: TextAlignment = .left,
        cells: CellSupply<Item>
    ) {
        self.init(title, width: width, alignment: alignment, renderer: cells.renderer)
    }

    /// A column that shows a text of each item, and sorts by that.
    public init(
        _ title: String, width: ColumnWidth = .fitted, alignment: TextAlignment = .left,
        text: KeyPath<Item, String>
    ) {
        self.init(title, width: width, alignment: alignment) {
            TextRenderer($0[keyPath: text], alignment: alignment)
        }
        order = Order.by { $0[keyPath: text] }
    }

    /// The one column of a list.
    public init(rows: CellSupply<Item>) {
        self.init("", width: .flexible, cells: rows)
    }

    /// Gives the column an identity. Its width, its sort mark, the cursor and the selected cells then follow it
    /// when the table's columns are reordered or retitled.
    public func identified(by id: some Hashable) -> TableColumn {
        var column = self
        column.id = id
        return column
    }

    /// Has a click on the title sort by this column, if the table's source is a `SortableDataSource`. A second
    /// click reverses the order, and Shift adds the column to those that are sorted already.
    public func sortable(by areInIncreasingOrder: @escaping (Item, Item) -> Bool) -> TableColumn {
        var column = self
        column.order = areInIncreasingOrder
        return column
    }

    /// The same by a value of each item. Text goes in its natural order.
    public func sortable<Key: Comparable>(by key: @escaping (Item) -> Key) -> TableColumn {
        sortable(by: Order.by(key))
    }

    /// The same by a flag, with false first.
    public func sortable(by key: @escaping (Item) -> Bool) -> TableColumn {
        sortable(by: Order.by(key))
    }

    /// The same by a value that may be missing. Items without it come last, or first in the reverse order.
    @_disfavoredOverload
    public func sortable<Key: Comparable>(by key: @escaping (Item) -> Key?) -> TableColumn {
        sortable(by: Order.by(key))
    }

    var heading: ColumnHeading {
        ColumnHeading(title: title, width: width, alignment: alignment, detail: detail, id: id)
    }
}

/// How tall a table's rows are.
public enum RowHeight<Item> {
    /// Each row is as tall as its renderers ask. It is measured when it comes near the view, and estimated until then.
    case automatic
    /// All are as tall as the first, so that the scrollbar is exact and nothing more is measured.
    case uniform
    case fixed(Int)
    /// As the closure says, when a row comes near the view.
    case byItem((Item) -> Int)
}
