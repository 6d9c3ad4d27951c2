import CGtkBridge
import RowKit
import XCTest

@testable import RowKitGtk

/// Clicks on things by what they are, wherever they have been laid out.
extension Desktop {
    func click(_ widget: Widget) throws {
        try click(
            Int(gtk_widget_get_allocated_width(widget.native)) / 2,
            Int(gtk_widget_get_allocated_height(widget.native)) / 2, in: widget)
    }

    func centre<Item>(of item: Item, column: Int = 0, in table: TableView<Item>) throws -> (
        Int, Int
    ) {
        let point = try XCTUnwrap(table.frame(of: item, column: column)).centre
        return (Int(point.x), Int(point.y))
    }

    func click<Item>(
        _ item: Item, column: Int = 0, in table: TableView<Item>, times: Int = 1, button: Int = 1
    ) throws {
        waitUntilClickable(table)
        let (x, y) = try centre(of: item, column: column, in: table)
        try click(x, y, in: table, times: times, button: button)
    }

    /// Clicks the label that starts with `title`, in whichever window or menu shows it.
    func click(titled title: String) throws {
        var found: UnsafeMutablePointer<GtkWidget>?
        wait {
            found =
                mappedWindows().reversed().lazy.compactMap { Self.label(title, in: $0.pointer()) }
                .first
            return found != nil
        }
        // A menu takes a release that comes soon after it has opened for the end of the click that opened it.
        let opened = ContinuousClock.now
        wait { opened.duration(to: .now) > .milliseconds(500) }
        try point(at: 8, 8, inNative: XCTUnwrap(found, "Nothing is titled \(title)"))
        try xdotool("click", "1")
    }

    private static func label(_ title: String, in widget: UnsafeMutablePointer<GtkWidget>)
        -> UnsafeMutablePointer<GtkWidget>?
    {
        guard gtk_widget_get_mapped(widget) != 0 else { return nil }
        let object = ObjectReference(sharing: widget)
        func isOfType(_ type: GType) -> Bool {
            g_type_check_instance_is_a(object.pointer(), type) != 0
        }
        if isOfType(gtk_label_get_type()) {
            return String(cString: gtk_label_get_text(object.pointer())).hasPrefix(title)
                ? widget : nil
        }
        guard isOfType(gtk_container_get_type()) else { return nil }
        var children: [UnsafeMutablePointer<GtkWidget>?] = []
        withUnsafeMutablePointer(to: &children) {
            gtk_container_forall(
                object.pointer(),
                {
                    $1?.assumingMemoryBound(to: [UnsafeMutablePointer<GtkWidget>?].self).pointee
                        .append($0)
                }, $0)
        }
        return children.lazy.compactMap { $0.flatMap { label(title, in: $0) } }.first
    }
}
