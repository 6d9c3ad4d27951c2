import RowKit
import RowKitGtk

/// Stands in for the window and the user of a headless table, which is any table made before an `Application`.
///
/// It shows the table together with the screens around it, so a controller loads as it would in a window. Every
/// action goes through the same code as a real one, and is followed by a frame. Points are measured from the top
/// left of the rows, below any titles.
@MainActor
public final class TableDriver<Item> {
    /// The table that it drives.
    public let table: TableView<Item>

    let inside: HeadlessTable
    let window: StandIn
    /// The outermost widget, which a window would keep alive.
    private let screen: Widget?
    private let monitor: ModelMonitor
    /// Where the pointer is, unless it is away.
    var pointer: Point?
    private var size: (width: Int, height: Int)

    /// Shows the table at a size in pixels.
    public init(_ table: TableView<Item>, width: Int = 400, height: Int = 300) {
        guard let window = table.standIn?.topmost else {
            preconditionFailure(
                "A driver needs a headless table. Make no Application in the same process before it."
            )
        }
        self.table = table
        self.window = window
        inside = HeadlessTable(table)
        monitor = ModelMonitor(inside.adapter.model, keepsReplica: false)
        size = (width, height)
        screen = window.widget
        FrameClock.add(self)
        window.isPresented = true
        inside.layOut(width: width, height: height)
        _ = paint()
        settle()
        _ = monitor.takeSignals()
    }

    /// The colours that renderers are given.
    public var theme: Theme {
        get { inside.theme }
        set { inside.theme = newValue }
    }

    /// Whether changes are animated, as the desktop's setting would have it. The default is false.
    public var animatesChanges: Bool {
        get { inside.animates }
        set { inside.animates = newValue }
    }

    /// The share of an animation's time that has passed, or nil if none is under way. It stands still until a
    /// test sets it, and nil ends it.
    public var animationTime: Double? {
        get { inside.animationTime }
        set { inside.animationTime = newValue }
    }

    /// What a screen reader would say of each row in view, cell by cell, as GTK's model has it.
    public var cells: [[String]] {
        settle()
        return table.state.viewport.visibleRows.map { row in
            let map = table.state.rowMap
            let count =
                map.position(ofRow: row) == nil
                ? 1 : map.isGrid ? map.positions(inRow: row).count : inside.slots.count
            return (0..<count).map {
                monitor.text(line: row - inside.adapter.window.lowerBound, slot: $0) ?? ""
            }
        }
    }

    /// The same for the first cell of each row.
    public var rows: [String] { cells.map { $0.first ?? "" } }

    /// What a screen reader is told of a selection of several cells or tiles.
    public var selectionSummary: String { inside.selectionSummary }

    /// The text editor that is open, if any, and why its text has been refused.
    public var editor: (text: String, problem: String?)? { inside.editor }

    /// The signals that the table's GtkTreeModel has sent since the last call.
    public func takeSignals() -> [ModelSignal] {
        settle()
        return monitor.takeSignals()
    }

    /// The rows in view.
    public func picture() -> Picture {
        settle()
        return paint()
    }

    /// Where an item's cell or tile is, even if that is out of view. Nil if the table does not show the item.
    public func frame(of item: Item, column: Int = 0) -> Rect? {
        settle()
        return table.frameAmongRows(of: item, column: column)
    }

    /// Gives the rows another size.
    public func resize(width: Int, height: Int) {
        size = (width, height)
        inside.layOut(width: width, height: height)
        _ = paint()
        settle()
    }

    /// Lays out and draws every driven table that has changed. Each action and each query does this by itself.
    public func settle() { FrameClock.settle() }

    /// Lets tasks run until a condition holds, and returns whether it came to.
    @discardableResult
    public func wait(atMost timeout: Duration = .seconds(10), until condition: () -> Bool) async
        -> Bool
    {
        var remaining = timeout
        settle()
        while !condition() {
            let start = ContinuousClock.now
            guard remaining > .zero, (try? await Task.sleep(for: .milliseconds(2))) != nil
            else { return false }
            settle()
            // While another test holds the main thread, the work that is awaited cannot go on either.
            remaining -= min(start.duration(to: .now), .milliseconds(50))
        }
        return true
    }

    private func paint() -> Picture {
        Picture(width: size.width, height: size.height, background: theme.background) { canvas, _ in
            inside.draw(on: canvas.cairo)
        }
    }
}

extension TableDriver: FrameClient {
    func makeFrame() -> Bool {
        guard inside.needsLayout, table.isOnScreen, !table.isDestroyed else { return false }
        inside.layOut(width: size.width, height: size.height)
        // Renderers must be drawn for their models to be observed and their pictures to be asked for.
        _ = Picture(width: 1, height: 1) { canvas, _ in inside.draw(on: canvas.cairo) }
        return true
    }
}
