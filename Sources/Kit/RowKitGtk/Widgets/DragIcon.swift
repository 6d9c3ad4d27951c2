import CGtkBridge
import RowKit
import Translation

/// The label that goes with the pointer during a drag.
@MainActor
enum DragIcon {
    /// Returns a new Cairo surface.
    static func make(for drag: RowDrag, in scene: TableScene, scale: Int) -> OpaquePointer? {
        let first = drag.pressed.position.flatMap {
            scene.cells?.renderer(position: $0, column: scene.state.cursorColumns.lowerBound)
        }
        let text =
            drag.count > 1
            ? trn("%s item", "%s items", count: drag.count, drag.count)
            : first?.accessibleText ?? ""
        let frame = Rect(
            x: 0, y: 0,
            width: (min(scene.typesetter.width(of: text), 260) + 2 * Spacing.horizontal).rounded(
                .up),
            height: scene.typesetter.lineHeight() + 2 * Spacing.vertical)
        let surface = cairo_image_surface_create(
            CAIRO_FORMAT_ARGB32, Int32(Int(frame.width) * scale), Int32(Int(frame.height) * scale))
        cairo_surface_set_device_scale(surface, Double(scale), Double(scale))
        if let cairo = cairo_create(surface) {
            let canvas = Canvas(cairo: cairo, typesetter: scene.typesetter)
            canvas.fill(frame, with: scene.theme.selectedBackground, cornerRadius: 6)
            canvas.draw(
                text, in: frame.inset(x: Spacing.horizontal), colour: scene.theme.selectedText)
            cairo_destroy(cairo)
        }
        // This puts it beside the pointer, so that it does not hide the target.
        cairo_surface_set_device_offset(surface, Double(14 * scale), Double(14 * scale))
        return surface
    }
}
