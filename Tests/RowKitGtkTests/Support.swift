import RowKit
import RowKitGtk
import RowKitTesting

extension Picture {
    /// The columns that are not all white.
    var inkedColumns: [Int] {
        (0..<width).filter { x in (0..<height).contains { self[x, $0] != .white } }
    }
}

/// Fills its cell with a colour that says how it stands.
struct StateRenderer: RowRenderer {
    static let selected = Colour(0x0000FF)
    static let highlighted = Colour(0x00FF00)

    let accessibleText: String
    var height = 20.0
    var colour = Colour.white

    init(_ item: Any, height: Double = 20, colour: Colour = .white) {
        accessibleText = "\(item)"
        self.height = height
        self.colour = colour
    }

    func height(in context: LayoutContext) -> Double { height }
    func drawBackground(in context: DrawingContext) {}

    func draw(in context: DrawingContext) {
        context.canvas.fill(
            context.frame,
            with: context.state.isSelected
                ? Self.selected : context.state.isHighlighted ? Self.highlighted : colour)
    }
}

struct Refusal: Error, CustomStringConvertible {
    let description = "No"
}

extension ListDataSource<Int> {
    convenience init(_ numbers: Range<Int>) { self.init(Array(numbers)) { $0 } }

    /// Has deletions and moves change the items at once.
    func editable() -> ListDataSource {
        editor = EditHandler(
            delete: { [unowned self] in items.removeAll(where: $0.contains) },
            move: { [unowned self] item, destination in
                var others = items.filter { $0 != item }
                others.insert(item, at: destination.row)
                items = others
            })
        return self
    }
}

extension TableDriver {
    /// A list of rows 20 pixels high, of which ten are in view.
    static func list(_ source: any TableDataSource<Item>) -> TableDriver {
        let table = TableView(source: source, rows: .making { StateRenderer($0) })
        table.selectionMode = .multiple
        return TableDriver(table, width: 200, height: 200)
    }

    /// Five columns of 50 pixels, the first of which stands for its row.
    static func sheet(_ source: any TableDataSource<Item>) -> TableDriver {
        let columns = (0..<5).map { column in
            TableColumn<Item>("c\(column)", width: .fixed(50)) { StateRenderer("\($0):\(column)") }
                .identified(by: column)
        }
        let table = TableView(source: source, columns: columns)
        table.selectionMode = .multiple
        table.selectionUnit = .cell
        table.firstCursorColumn = 1
        return TableDriver(table, width: 250, height: 200)
    }

    /// Tiles at a pitch of 100 by 50 pixels, four to a row.
    static func grid(_ source: any TableDataSource<Item>) -> TableDriver {
        let table = TableView(
            source: source, tiles: .making { StateRenderer($0) }, size: Size(width: 92, height: 42))
        table.selectionMode = .multiple
        return TableDriver(table, width: 400, height: 200)
    }

    var selected: [Item] { Array(table.selection) }
}
