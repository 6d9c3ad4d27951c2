import CGtkBridge
import RowKit

/// A popover that is shown once, and destroys itself when it closes. It takes the place of any other in
/// its window, unless it points at something in that one.
@MainActor
public final class Popover: Widget {
    /// What closing does, if it is headless.
    private var onHeadlessClose: (() -> Void)?

    /// Shows a widget in a bubble under another, and gives it the keyboard. Escape or a click elsewhere closes it.
    @discardableResult
    public convenience init(
        _ content: Widget, under widget: Widget, onClose: @escaping () -> Void = {}
    ) {
        self.init(
            content, under: widget.isHeadless ? nil : widget.bounds, in: widget, fixedTo: widget,
            onClose: onClose)
        if !isHeadless, !containsFocus { content.focusFirstControl() }
    }

    /// It points at `anchor`, or without one at the middle of the widget's top, and stays there in
    /// `frame` if the widget moves.
    package init(
        _ content: Widget, under anchor: Rect?, in widget: Widget, fixedTo frame: Widget,
        margin: Int = 12,
        onClose: @escaping () -> Void
    ) {
        super.init { gtk_popover_new(nil) }
        if let standIn {
            onHeadlessClose = onClose
            standIn.add(content)
            widget.standIn?.present(self) { [weak self] in self?.close() }
            (standIn.descendants.first { $0 is TextField } ?? content).focus()
            return
        }
        isVisible = false
        content.setMargins(x: margin, y: margin)
        gtk_container_add(object.pointer(), content.native)
        gtk_popover_set_relative_to(object.pointer(), frame.native)
        let rect =
            anchor
            ?? Rect(
                x: 0, y: 0, width: Double(gtk_widget_get_allocated_width(widget.native)), height: 1)
        var area = GdkRectangle(
            x: Int32(rect.x), y: Int32(rect.y), width: Int32(rect.width), height: Int32(rect.height)
        )
        var x = area.x
        var y = area.y
        gtk_widget_translate_coordinates(widget.native, frame.native, x, y, &x, &y)
        area.x = x
        area.y = y
        gtk_popover_set_pointing_to(object.pointer(), &area)
        gtk_popover_set_position(object.pointer(), GTK_POS_BOTTOM)
        signals.on("closed") { [self] in
            onClose()
            // The click or the key that closed it is still being delivered.
            Task { destroy() }
        }
        frame.closeOtherPopovers()
        isVisible = true
        content.focus()
    }

    /// Closes it, and calls its `onClose`.
    public func close() {
        guard !isDestroyed else { return }
        isVisible = false
        guard let onClose = onHeadlessClose.take() else { return }
        onClose()
        destroy()
    }
}
