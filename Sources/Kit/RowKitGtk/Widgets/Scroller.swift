import CGtkBridge
import RowKit

/// A scrolled window whose scrollbars span the whole table, though its child holds only a part.
/// The wheel, the touchpad's momentum and touch all come from GTK, and arrive as new offsets.
@MainActor
final class Scroller: Widget {
    private let scene: TableScene
    private var isUpdating = false
    private var isScrollbarHeld = false
    /// How much of the state's scroll correction the vertical adjustment includes. Setting its value would
    /// fight a fling or a drag that is under way, so the rest is added to whatever it reports.
    private var appliedCorrection = 0

    init(surface: RowSurface, scene: TableScene) {
        self.scene = scene
        super.init(gtk_scrolled_window_new(nil, nil))
        gtk_container_add(object.pointer(), surface.native)
        surface.useOwnAdjustments()

        gtk_widget_set_direction(
            gtk_scrolled_window_get_hscrollbar(object.pointer()), GTK_TEXT_DIR_LTR)
        gtk_widget_set_hexpand(native, 1)
        gtk_widget_set_vexpand(native, 1)
        applyStyle("undershoot { background: none; }")
        follow(horizontal, as: \.x)
        follow(vertical, as: \.y)
        let scrollbar = Signals(of: gtk_scrolled_window_get_vscrollbar(object.pointer()))
        for (signal, isHeld) in [
            "button-press-event": true, "button-release-event": false, "grab-broken-event": false,
        ] {
            scrollbar.onEvent(signal) { [weak self] _ in
                self?.isScrollbarHeld = isHeld
                return false
            }
        }
    }

    var hidesScrollbars: Bool {
        get { gtk_scrolled_window_get_overlay_scrolling(object.pointer()) != 0 }
        set { gtk_scrolled_window_set_overlay_scrolling(object.pointer(), newValue ? 1 : 0) }
    }

    func update() {
        guard !isDestroyed else { return }
        let viewport = state.viewport
        let rowHeight = viewport.rows.length / max(viewport.rows.count, 1)
        let value = Int(gtk_adjustment_get_value(vertical).rounded())
        let margin = 2 * viewport.height + abs(pendingCorrection)
        // At either end the two must agree, or the end could not be reached.
        if value + pendingCorrection != viewport.y || value < margin
            || value + viewport.height + margin > viewport.rows.length
        {
            appliedCorrection = state.scrollCorrection
        }
        configure(
            vertical, value: viewport.y - pendingCorrection, length: viewport.rows.length,
            page: viewport.height,
            step: rowHeight)
        configure(
            horizontal, value: mirrored(viewport.x), length: viewport.columns.length,
            page: viewport.width,
            step: 40)
    }

    /// GTK shows a hidden scrollbar for a moment whenever it hears of a scroll.
    func flash() {
        bridge_adjustment_announce(vertical)
    }

    private var state: TableState { scene.state }

    /// Converts between how far the columns are scrolled and the scrollbar's value, which always counts from the left.
    private func mirrored(_ x: Int) -> Int {
        scene.isRightToLeft ? max(state.viewport.columns.length - state.viewport.width, 0) - x : x
    }

    private var pendingCorrection: Int { state.scrollCorrection - appliedCorrection }

    private var horizontal: UnsafeMutablePointer<GtkAdjustment> {
        gtk_scrolled_window_get_hadjustment(object.pointer())
    }
    private var vertical: UnsafeMutablePointer<GtkAdjustment> {
        gtk_scrolled_window_get_vadjustment(object.pointer())
    }

    private func follow(
        _ adjustment: UnsafeMutablePointer<GtkAdjustment>, as offset: WritableKeyPath<Viewport, Int>
    ) {
        Signals(of: adjustment).on("value-changed") { [weak self] in
            guard let self, !isUpdating else { return }
            let value = gtk_adjustment_get_value(adjustment)
            let end =
                gtk_adjustment_get_upper(adjustment) - gtk_adjustment_get_page_size(adjustment)
            if adjustment == vertical, value <= 0 || value >= end {
                appliedCorrection = state.scrollCorrection
            }
            state.scrollByUser(
                offset,
                to: adjustment == vertical
                    ? Int(value.rounded()) + pendingCorrection : mirrored(Int(value.rounded())),
                isDraggingScrollbar: isScrollbarHeld)
        }
    }

    private func configure(
        _ adjustment: UnsafeMutablePointer<GtkAdjustment>, value: Int, length: Int, page: Int,
        step: Int
    ) {
        isUpdating = true
        defer { isUpdating = false }
        let current = gtk_adjustment_get_value(adjustment)
        let upper = Double(max(length, page))
        let page = Double(page)
        if upper != gtk_adjustment_get_upper(adjustment)
            || page != gtk_adjustment_get_page_size(adjustment)
        {
            gtk_adjustment_configure(adjustment, current, 0, upper, Double(step), page * 0.9, page)
        }
        // Leave a touchpad's fractions of a pixel to add up, and an animation to finish.
        if Int(current.rounded()) != value { gtk_adjustment_set_value(adjustment, Double(value)) }
    }
}
