import GtkToolkit
import RowKit
import RowKitGtk
import RowanExecution
import RowanModel
import RowanTables
import Translation

/// The line under a pivot's table, with the total of each column beneath it. It takes no part in sorting.
@MainActor
final class GrandTotals: Box {
    /// It lies over the table, and this keeps its place free under the rows.
    let space = Box(.vertical)

    private let model: PivotModel
    private let session: TableSession
    private let table: TableView<RecordID>
    private let view: RendererView
    /// Takes up what a short table leaves empty, which brings the line up under its last row.
    private let room = Box(.vertical)
    private var roomHeight = 0
    private var cells: [TotalsRenderer.Cell] = []

    init(model: PivotModel, session: TableSession, table: TableView<RecordID>) {
        self.model = model
        self.session = session
        self.table = table
        view = RendererView(images: table.images)
        super.init(.vertical)
        let height = 30 * (session.tab?.zoom.percent ?? 100) / 100
        view.setMinimumSize(height: height)
        add(view)
        add(room)
        space.addStyleClass("view")
        align(vertically: .end)
        space.setMinimumSize(height: height)
        // The columns may have been scrolled or resized.
        table.onPaint { [weak self] in self?.update() }
    }

    func update() {
        guard !isDestroyed else { return }
        let viewport = session.rows.state.viewport
        let spare = max(viewport.height - viewport.rows.length, 0)
        if spare != roomHeight {
            roomHeight = spare
            room.setMinimumSize(height: spare)
        }
        let next = session.layout.shown.enumerated().compactMap { place, id in
            table.frame(ofTitle: place + ColumnLayout.leadingCount).flatMap { frame in
                model.grandTotal(in: id).map {
                    TotalsRenderer.Cell(column: id, text: $0, span: frame.x..<frame.maxX)
                }
            }
        }
        guard next != cells || view.renderer == nil else { return }
        cells = next
        view.renderer = TotalsRenderer(cells: next) { [model] in
            model.openRecords(of: PivotOutline.root, column: $0)
        }
    }
}

private struct TotalsRenderer: RowRenderer {
    struct Cell: Equatable {
        let column: ColumnID
        let text: String
        let span: Range<Double>
    }

    let cells: [Cell]
    let open: @MainActor (ColumnID) -> Void

    var accessibleText: String { ([tr("Total")] + cells.map(\.text)).joined(separator: ", ") }

    func drawBackground(in context: DrawingContext) {
        context.canvas.fill(context.frame, with: context.theme.chrome)
        context.canvas.fill(
            Rect(x: 0, y: 0, width: context.frame.width, height: 1),
            with: context.theme.text.opacity(0.3))
    }

    func draw(in context: DrawingContext) {
        func draw(_ text: String, in span: Range<Double>, alignment: TextAlignment) {
            let frame = Rect(
                x: span.lowerBound, y: 0, width: span.upperBound - span.lowerBound,
                height: context.frame.height)
            context.canvas.draw(
                text, in: frame.inset(x: Spacing.horizontal), colour: context.textColour,
                font: .bold, alignment: alignment)
        }
        draw(
            tr("Total"), in: 0..<(cells.first?.span.lowerBound ?? context.frame.width),
            alignment: .left)
        for cell in cells { draw(cell.text, in: cell.span, alignment: .right) }
    }

    func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        cells.first { $0.span.contains(point.x) }.map { cell in .perform { open(cell.column) } }
    }
}

/// Another renderer, in a column that has room for its grand total too.
struct RoomForTotal: WrappingRenderer {
    let content: any RowRenderer
    let total: String

    func idealWidth(in context: LayoutContext) -> Double {
        max(
            content.idealWidth(in: context),
            TextRenderer(total, font: .bold).idealWidth(in: context) + 1)
    }
}
