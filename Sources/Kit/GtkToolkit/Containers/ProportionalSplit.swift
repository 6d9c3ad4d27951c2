import CGtkBridge

/// Two widgets side by side, with a divider to drag. Both grow and shrink with the window.
@MainActor
package final class ProportionalSplit: Widget {
    private var wantedEnd: (pixels: Int, share: Double)?

    package init(start: Widget, end: Widget) {
        super.init(gtk_paned_new(GTK_ORIENTATION_HORIZONTAL))
        gtk_paned_pack1(object.pointer(), start.native, 1, 0)
        gtk_paned_pack2(object.pointer(), end.native, 1, 0)
        // The divider cannot be placed before the width is known.
        signals.onPointer("size-allocate") { [weak self] _ in
            if self?.wantedEnd != nil { MainLoop.later { [weak self] in self?.placeDivider() } }
        }
    }

    /// Moves the divider so that the end has a share of the width, up to some pixels.
    package func sizeEnd(toAtMost pixels: Int = .max, share: Double) {
        wantedEnd = (pixels, share)
        placeDivider()
    }

    private func placeDivider() {
        guard !isDestroyed, let (pixels, share) = wantedEnd, case let width = Int(bounds.width),
            width > 1
        else { return }
        wantedEnd = nil
        gtk_paned_set_position(
            object.pointer(), Int32(width - min(pixels, Int(Double(width) * share))))
    }
}
