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
}

/// One column of a table.
@MainActor
public struct TableColumn<Item> {
    public var title: String
    public var width: ColumnWidth
    /// Where the title stands.
    public var alignment: TextAlignment
    let renderer: (Item) -> any RowRenderer

    public init(
        _ title: String, width: ColumnWidth = .fitted, alignment: TextAlignment = .left,
        renderer: @escaping (Item) -> any RowRenderer
    ) {
        self.title = title
        self.width = width
        self.alignment = alignment
        self.renderer = renderer
    }

    public init(
        _ title: String, width: ColumnWidth = .fitted, alignment: TextAlignment = .left,
        cells: CellSupply<Item>
    ) {
        self.init(title, width: width, alignment: alignment, renderer: cells.renderer)
    }

    /// The one column of a list.
    public init(rows: CellSupply<Item>) {
        self.init("", width: .flexible, cells: rows)
    }

    var heading: ColumnHeading { ColumnHeading(title: title, width: width, alignment: alignment) }
}

/// How tall a table's rows are.
public enum RowHeight<Item> {
    /// Each row is as tall as its renderers ask. In a lazy source, all are as tall as the first.
    case automatic
    /// All are as tall as the first, which saves measuring a long list.
    case uniform
    case fixed(Int)
    /// As the closure says. In a lazy source, it is asked about the first item only.
    case byItem((Item) -> Int)
}
