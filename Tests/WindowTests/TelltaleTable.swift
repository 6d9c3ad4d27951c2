import RowKit
import XCTest

@testable import RowKitGtk

/// Fills its cell with a colour that says which it is, so that the screen can be read back.
struct TelltaleRenderer: RowRenderer {
    let item: Int
    var column = 0
    var accessibleText: String { "\(item):\(column)" }

    static func colour(item: Int, column: Int) -> UInt32 {
        UInt32(item % 65_521) << 8 | UInt32(column % 251)
    }

    func height(in context: LayoutContext) -> Double { 20 }
    func drawBackground(in context: DrawingContext) {}
    func draw(in context: DrawingContext) {
        context.canvas.fill(context.frame, with: Colour(Self.colour(item: item, column: column)))
    }
}

extension TableView<Int> {
    static func telltale(source: any TableDataSource<Int>, columns: Int = 5) -> TableView {
        let table = TableView(
            source: source,
            columns: (0..<columns).map { column in
                TableColumn("c\(column)", width: .fixed(130)) {
                    TelltaleRenderer(item: $0, column: column)
                }
            })
        table.selectionMode = .multiple
        table.hidesScrollbars = false
        return table
    }

    var rows: Widget { assembly.surface }

    /// Checks, down and across the screen, that every pixel is of the cell that belongs there.
    func assertScreenMatchesViewport(file: StaticString = #filePath, line: UInt = #line) {
        let screen = Snapshot(of: rows)
        let viewport = state.viewport
        XCTAssertEqual(
            [screen.width, screen.height], [viewport.width, viewport.height], file: file, line: line
        )
        let points =
            (0..<screen.height).map { (200, $0) }
            + (0..<screen.width).map { ($0, screen.height / 2) }
        let wrong = points.filter { x, y in
            guard let position = state.row(atY: y).flatMap(state.rowMap.position),
                let slot = viewport.slot(atX: isRightToLeft ? screen.width - 1 - x : x)
            else { return false }
            return screen[x, y]
                != TelltaleRenderer.colour(item: model.item(at: position), column: slot.column)
        }
        XCTAssertEqual(
            wrong.count, 0, "first at \(wrong.prefix(1)), scrolled to \(viewport.x), \(viewport.y)",
            file: file, line: line)
    }
}

extension TableAssembly {
    var surface: RowSurface { widgets!.surface }
    var scroller: Scroller { widgets!.scroller }
}
