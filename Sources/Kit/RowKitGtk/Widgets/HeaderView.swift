import CGtkBridge
import RowKit

/// What the titles ask of their table. Its columns are counted as they are shown.
@MainActor
protocol ColumnArranging: AnyObject {
    func menu(ofColumn column: Int) -> [[RowAction]]
    func canMove(column: Int) -> Bool
    func move(column: Int, to destination: Int)
}

/// The column titles, with edges to drag. GTK's own headers are buttons that cannot be narrower than
/// their padding, so they cannot slide under a pinned column a pixel at a time.
@MainActor
final class HeaderView: Widget {

    private static let grip = 5

    var onPress: () -> Void = {}
    var onResizeEnd: () -> Void = {}
    var onClick: (_ column: Int, Modifiers) -> Void = { _, _ in }
    weak var arranger: (any ColumnArranging)?
    private let scene: TableScene
    private let sizer: ColumnSizer
    private var resizing: (column: Int, startX: Double, startWidth: Int)?
    private var showsResizeCursor = false
    private var pressedColumn: Int?
    private var lineCount = 1
    private var measuredColumns = Axis()
    /// The column whose place the pressed one would take.
    private var dropColumn: Int? {
        didSet { if dropColumn != oldValue { queueDraw() } }
    }

    init(scene: TableScene, sizer: ColumnSizer) {
        self.scene = scene
        self.sizer = sizer
        super.init { gtk_drawing_area_new() }
        guard !isHeadless else { return }
        bridge_listen_to_pointer(native)
        signals.onEvent("draw") { [unowned self] cairo in
            cairo_translate(OpaquePointer(cairo), indent, 0)
            scene.withCanvas(on: OpaquePointer(cairo), draw)
            return true
        }
        onPointer("button-press-event") { $0.press($1) }
        onPointer("motion-notify-event") { $0.move($1) }
        onPointer("button-release-event") { $0.release($1) }
        provideTooltips { [unowned self] in
            tooltip(at: scene.mirrored(Point(x: $0.x - indent, y: $0.y))).map {
                ($0.text, scene.mirrored($0.frame).offset(x: indent))
            }
        }
    }

    /// How far from the left the rows begin. A right-to-left table may have a scrollbar there.
    private var indent: Double {
        scene.isRightToLeft && !isHeadless ? bounds.width - Double(scene.state.viewport.width) : 0
    }

    /// The whole of a title that is cut short.
    private func tooltip(at point: Point) -> (text: String, frame: Rect)? {
        scene.showsTooltips
            ? CellSurvey(typesetter: scene.typesetter, draw: draw).tooltip(at: point) : nil
    }

    var height: Double {
        ColumnTitle.height(
            lineCount: lineCount, hasDetail: scene.headings.last?.detail != nil,
            typesetter: scene.typesetter)
    }

    func update() {
        let viewport = scene.state.viewport
        // Scrolling sideways only adds lines, so that the rows do not jump up and down.
        if viewport.columns != measuredColumns { lineCount = 1 }
        measuredColumns = viewport.columns
        for slot in viewport.slots where slot.column < scene.headings.count && scene.tileSize == nil
        {
            lineCount = max(
                lineCount,
                ColumnTitle(ofColumn: slot.column, in: scene).lineCount(
                    inWidth: Double(slot.frame.count)))
        }
        setMinimumSize(height: Int(height))
        queueDraw()
    }

    /// Opens a column's menu under its title.
    func showMenu(ofColumn column: Int) {
        guard let slot = scene.state.viewport.slots.first(where: { $0.column == column }) else {
            return
        }
        Menu.show(
            arranger?.menu(ofColumn: column) ?? [], in: self,
            under: scene.mirrored(
                Rect(
                    x: Double(slot.visible.lowerBound), y: 0, width: Double(slot.visible.count),
                    height: height)
            ).offset(x: indent))
    }

    private func onPointer(_ signal: String, _ handle: @escaping (HeaderView, PointerEvent) -> Void)
    {
        signals.onEvent(signal) { [unowned self] event in
            handle(self, scene.mirrored(PointerEvent(event).moved(by: -indent)))
            return true
        }
    }

    private func draw(on canvas: Canvas) {
        let theme = scene.theme

        let width = bounds.width
        func rect(_ span: Range<Int>) -> Rect {
            Rect(x: Double(span.lowerBound), y: 0, width: Double(span.count), height: height)
        }
        canvas.fill(Rect(x: 0, y: 0, width: width, height: height), with: theme.chrome)
        for slot in scene.slots where slot.column < scene.headings.count {
            var frame = rect(slot.frame)
            canvas.clip(to: rect(slot.visible)) {
                if scene.state.selectsCells,
                    scene.state.selection.cells.columns.contains(slot.column)
                {
                    canvas.fill(frame, with: theme.selectedBackground.opacity(0.12))
                }
                ColumnTitle(ofColumn: slot.column, in: scene).draw(
                    in: frame, on: canvas, theme: theme)
                canvas.fill(frame.takeRight(1), with: theme.text.opacity(0.15))
            }
        }
        canvas.fill(
            Rect(x: 0, y: height - 1, width: width, height: 1), with: theme.text.opacity(0.22))
        if let pressedColumn, let slot = scene.slots.first(where: { $0.column == dropColumn }) {
            let edge =
                slot.column < pressedColumn ? slot.visible.lowerBound : slot.visible.upperBound
            canvas.fill(rect(edge - 2..<edge + 2), with: theme.selectedBackground)
        }
    }

    private func slot(withEdgeAt x: Double) -> ColumnSlot? {
        scene.slots.first { abs($0.frame.upperBound - Int(x)) <= Self.grip }
    }

    func press(_ event: PointerEvent) {
        onPress()
        let column = column(at: event.location)
        if event.button == .secondary, let column {
            return Menu.show(
                arranger?.menu(ofColumn: column) ?? [], in: self,
                at: scene.mirrored(event).moved(by: indent).location
            )
        }
        guard event.button == .primary else { return }
        guard let slot = slot(withEdgeAt: event.location.x) else {
            if let column, isOnMenuButton(event.location) { return showMenu(ofColumn: column) }
            pressedColumn = column
            return
        }
        if event.clickCount == 2 {
            resizing = nil
            sizer.fit(column: slot.column)
            onResizeEnd()
        } else {
            resizing = (slot.column, event.location.x, slot.frame.count)
        }
    }

    func release(_ event: PointerEvent) {
        let pressed = pressedColumn
        let destination = dropColumn
        if let resizing, event.location.x != resizing.startX { onResizeEnd() }
        resizing = nil
        pressedColumn = nil
        dropColumn = nil
        if let pressed, let destination { arranger?.move(column: pressed, to: destination) }
        guard let pressed, destination == nil, pressed == column(at: event.location) else { return }
        onClick(pressed, event.modifiers)
    }

    private func isOnMenuButton(_ point: Point) -> Bool {
        guard let slot = scene.state.viewport.slot(atX: Int(point.x)), scene.tileSize == nil else {
            return false
        }
        return ColumnTitle(ofColumn: slot.column, in: scene).hasMenuButton
            && point.x > Double(slot.frame.upperBound) - ColumnTitle.menuButtonWidth
    }

    private func column(at point: Point) -> Int? {
        scene.state.viewport.slot(atX: Int(point.x))?.column
    }

    func move(_ event: PointerEvent) {
        if let resizing {
            return sizer.setWidth(
                resizing.startWidth + Int(event.location.x - resizing.startX),
                ofColumn: resizing.column)
        }
        if let pressedColumn, let arranger, arranger.canMove(column: pressedColumn) {
            dropColumn = column(at: event.location).flatMap {
                $0 != pressedColumn && arranger.canMove(column: $0) ? $0 : nil
            }
            return
        }
        let isAtEdge = slot(withEdgeAt: event.location.x) != nil
        guard isAtEdge != showsResizeCursor else { return }
        showsResizeCursor = isAtEdge
        setPointerShape(isAtEdge ? "col-resize" : nil)
    }
}
