import CGtkBridge
import RowKit

/// A motion of the rows that is under way.
@MainActor
final class RowAnimation {
    static let duration = Duration.milliseconds(220)

    let motion: RowMotion
    /// The share of its time that has passed.
    var time = 0.0

    private let scrollOffset: Int
    /// A Cairo surface with the view as it was. What went can no longer be asked to draw itself.
    private nonisolated(unsafe) let lastFrame: OpaquePointer?

    /// It takes over the reference to `lastFrame`.
    init(_ motion: RowMotion, scrollOffset: Int, lastFrame: OpaquePointer?) {
        self.motion = motion
        self.scrollOffset = scrollOffset
        self.lastFrame = lastFrame
    }

    deinit { cairo_surface_destroy(lastFrame) }

    /// It starts quickly and slows down.
    var progress: Double { 1 - (1 - time) * (1 - time) }

    func drawVacated(in viewport: Viewport, on canvas: Canvas) {
        guard let lastFrame, viewport.y == scrollOffset else { return }
        for frame in motion.vacated {
            canvas.clip(to: frame) {
                canvas.unmirrored(
                    within: Rect(x: 0, y: 0, width: Double(viewport.width), height: 0)
                ) {
                    cairo_set_source_surface(canvas.cairo, lastFrame, 0, 0)
                    cairo_paint_with_alpha(canvas.cairo, 1 - progress)
                }
            }
        }
    }
}
