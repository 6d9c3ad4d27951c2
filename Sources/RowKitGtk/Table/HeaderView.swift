import CGtkBridge
import RowKit

/// The column titles, with edges to drag. GTK's own headers are buttons that cannot be narrower than
/// their padding, so they cannot slide under a pinned column a pixel at a time.
@MainActor
final class HeaderView: Widget {
    private static let font = Font(scale: 0.94, isBold: true)
    private static let grip = 5

    var onPress: () -> Void = {}
    private let scene: TableScene
    private let sizer: ColumnSizer
    private var resizing: (column: Int, startX: Double, startWidth: Int)?
    private var showsResizeCursor = false

    init(scene: TableScene, sizer: ColumnSizer) {
        self.scene = scene
        self.sizer = sizer
        super.init(gtk_drawing_area_new())
        bridge_listen_to_pointer(native)
        signals.onEvent("draw") { [unowned self] cairo in
            draw(on: Canvas(cairo: OpaquePointer(cairo), typesetter: scene.typesetter))
            return true
        }
        onPointer("button-press-event") { $0.press($1) }
        onPointer("motion-notify-event") { $0.move($1) }
        onPointer("button-release-event") { header, _ in header.resizing = nil }
    }

    static func idealWidth(of heading: ColumnHeading, typesetter: Typesetter) -> Double {
        typesetter.width(of: heading.title, font: font) + 2 * Spacing.horizontal
    }

    func update() {
        let height = scene.typesetter.lineHeight(of: Self.font) + 2 * Spacing.vertical + 2
        gtk_widget_set_size_request(native, -1, Int32(height))
        gtk_widget_queue_draw(native)
    }

    private func onPointer(_ signal: String, _ handle: @escaping (HeaderView, PointerEvent) -> Void)
    {
        signals.onEvent(signal) { [unowned self] event in
            handle(self, PointerEvent(event))
            return true
        }
    }

    private func draw(on canvas: Canvas) {
        let (theme, height) = (scene.theme, Double(gtk_widget_get_allocated_height(native)))
        let width = Double(gtk_widget_get_allocated_width(native))
        func rect(_ span: Range<Int>) -> Rect {
            Rect(x: Double(span.lowerBound), y: 0, width: Double(span.count), height: height)
        }
        canvas.fill(Rect(x: 0, y: 0, width: width, height: height), with: theme.chrome)
        for slot in scene.slots {
            let heading = scene.headings[slot.column]
            var frame = rect(slot.frame)
            canvas.clip(to: rect(slot.visible)) {
                canvas.draw(
                    heading.title, in: frame.inset(x: Spacing.horizontal),
                    colour: theme.text.opacity(0.8),
                    font: Self.font, alignment: heading.alignment)
                canvas.fill(frame.takeRight(1), with: theme.text.opacity(0.15))
            }
        }
        canvas.fill(
            Rect(x: 0, y: height - 1, width: width, height: 1), with: theme.text.opacity(0.22))
    }

    private func slot(withEdgeAt x: Double) -> ColumnSlot? {
        scene.slots.first { abs($0.frame.upperBound - Int(x)) <= Self.grip }
    }

    private func press(_ event: PointerEvent) {
        onPress()
        guard event.button == .primary, let slot = slot(withEdgeAt: event.location.x) else {
            return
        }
        if event.clickCount == 2 {
            resizing = nil
            sizer.fit(column: slot.column)
        } else {
            resizing = (slot.column, event.location.x, slot.frame.count)
        }
    }

    private func move(_ event: PointerEvent) {
        if let resizing {
            return sizer.setWidth(
                resizing.startWidth + Int(event.location.x - resizing.startX),
                ofColumn: resizing.column)
        }
        let isAtEdge = slot(withEdgeAt: event.location.x) != nil
        guard isAtEdge != showsResizeCursor else { return }
        showsResizeCursor = isAtEdge
        setPointerShape(isAtEdge ? "col-resize" : nil)
    }
}
