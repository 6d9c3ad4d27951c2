import CGtkBridge
import RowKit

/// The column titles, with edges to drag. GTK's own headers are buttons that cannot be narrower than
/// their padding, so they cannot slide under a pinned column a pixel at a time.
@MainActor
final class HeaderView: Widget {
    private static let font = Font(scale: 0.94, isBold: true)
    private static let grip = 5

    var onPress: () -> Void = {}
    var onClick: (_ column: Int, Modifiers) -> Void = { _, _ in }
    var delegate: (any ColumnDelegate)?
    private let scene: TableScene
    private let sizer: ColumnSizer
    private var resizing: (column: Int, startX: Double, startWidth: Int)?
    private var showsResizeCursor = false
    private var pressedColumn: Int?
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
            draw(on: Canvas(cairo: OpaquePointer(cairo), typesetter: scene.typesetter))
            return true
        }
        onPointer("button-press-event") { $0.press($1) }
        onPointer("motion-notify-event") { $0.move($1) }
        onPointer("button-release-event") { $0.release($1) }
    }

    static func idealWidth(ofColumn column: Int, in scene: TableScene) -> Double {
        scene.typesetter.width(of: scene.headings[column].title, font: font) + 2
            * Spacing.horizontal
            + scene.typesetter.width(of: sortMark(ofColumn: column, in: scene), font: .caption)
    }

    private static func sortMark(ofColumn column: Int, in scene: TableScene) -> String {
        guard let index = scene.sortMarks.firstIndex(where: { $0.column == column }) else {
            return ""
        }
        return (scene.sortMarks[index].isDescending ? " ▼" : " ▲")
            + (scene.sortMarks.count > 1 ? String(index + 1) : "")
    }

    var height: Double { scene.typesetter.lineHeight(of: Self.font) + 2 * Spacing.vertical + 2 }

    func update() {
        setMinimumSize(height: Int(height))
        queueDraw()
    }

    private func onPointer(_ signal: String, _ handle: @escaping (HeaderView, PointerEvent) -> Void)
    {
        signals.onEvent(signal) { [unowned self] event in
            handle(self, PointerEvent(event))
            return true
        }
    }

    private func draw(on canvas: Canvas) {
        let theme = scene.theme

        let width = Double(gtk_widget_get_allocated_width(native))
        func rect(_ span: Range<Int>) -> Rect {
            Rect(x: Double(span.lowerBound), y: 0, width: Double(span.count), height: height)
        }
        canvas.fill(Rect(x: 0, y: 0, width: width, height: height), with: theme.chrome)
        for slot in scene.slots where slot.column < scene.headings.count {
            let heading = scene.headings[slot.column]
            var frame = rect(slot.frame)
            canvas.clip(to: rect(slot.visible)) {
                var content = frame.inset(x: Spacing.horizontal)
                let mark = Self.sortMark(ofColumn: slot.column, in: scene)
                canvas.draw(
                    mark, in: content.takeRight(scene.typesetter.width(of: mark, font: .caption)),
                    colour: theme.text, font: .caption)
                canvas.draw(
                    heading.title, in: content,
                    colour: theme.text.opacity(0.8),
                    font: Self.font, alignment: heading.alignment)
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
            return ContextMenu.show(
                delegate?.actions(forColumn: column) ?? [], in: self, at: event.location)
        }
        guard event.button == .primary else { return }
        guard let slot = slot(withEdgeAt: event.location.x) else {
            pressedColumn = column
            return
        }
        if event.clickCount == 2 {
            resizing = nil
            sizer.fit(column: slot.column)
        } else {
            resizing = (slot.column, event.location.x, slot.frame.count)
        }
    }

    func release(_ event: PointerEvent) {
        let pressed = pressedColumn
        let destination = dropColumn
        resizing = nil
        pressedColumn = nil
        dropColumn = nil
        if let pressed, let destination { delegate?.moveColumn(pressed, to: destination) }
        guard let pressed, destination == nil, pressed == column(at: event.location) else { return }
        onClick(pressed, event.modifiers)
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
        if let pressedColumn, let delegate, delegate.canMoveColumn(pressedColumn) {
            dropColumn = column(at: event.location).flatMap {
                $0 != pressedColumn && delegate.canMoveColumn($0) ? $0 : nil
            }
            return
        }
        let isAtEdge = slot(withEdgeAt: event.location.x) != nil
        guard isAtEdge != showsResizeCursor else { return }
        showsResizeCursor = isAtEdge
        setPointerShape(isAtEdge ? "col-resize" : nil)
    }
}
