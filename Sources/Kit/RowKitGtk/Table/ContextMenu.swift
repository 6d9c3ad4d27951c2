import CGtkBridge
import RowKit

/// A menu of row actions, which destroys itself when it closes.
@MainActor
enum ContextMenu {
    static func show(_ groups: [[RowAction]], in widget: Widget, at point: Point) {
        let groups = groups.filter { !$0.isEmpty }
        guard !groups.isEmpty else { return }
        let menu = Widget(gtk_menu_new())
        for (number, group) in groups.enumerated() {
            if number > 0 { append(Widget(gtk_separator_menu_item_new()), to: menu) }
            for action in group {
                let item = Widget(gtk_menu_item_new_with_label(action.title))
                item.isEnabled = action.isEnabled
                item.signals.on("activate") { action.perform() }
                append(item, to: menu)
            }
        }
        // An item is activated after the menu has been deactivated.
        menu.signals.on("deactivate") { MainLoop.later { menu.destroy() } }
        gtk_menu_attach_to_widget(menu.object.pointer(), widget.native, nil)
        var anchor = GdkRectangle(x: Int32(point.x), y: Int32(point.y), width: 1, height: 1)
        gtk_menu_popup_at_rect(
            menu.object.pointer(), gtk_widget_get_window(widget.native), &anchor,
            GDK_GRAVITY_SOUTH_EAST, GDK_GRAVITY_NORTH_WEST, nil)
    }

    private static func append(_ item: Widget, to menu: Widget) {
        gtk_menu_shell_append(menu.object.pointer(), item.native)
    }
}
