import CGtkBridge
import RowKit

/// A menu of actions, which destroys itself when it closes.
@MainActor
public enum Menu {
    /// It hangs from `anchor`. `onClose` is called after any action has been performed.
    package static func show(
        _ groups: [[RowAction]], in widget: Widget, under anchor: Rect,
        onClose: @escaping () -> Void = {}
    ) {
        let groups = groups.filter { !$0.isEmpty }
        guard !groups.isEmpty else { return onClose() }
        if let window = widget.standIn?.topmost {
            window.prompt = StandIn.Prompt(actions: groups.flatMap { $0 }, onDismiss: onClose)
            return
        }
        guard let window = gtk_widget_get_window(widget.native) else { return onClose() }
        let (menu, chosen) = makeMenu(of: groups)
        // An item is activated after the menu has been deactivated.
        menu.signals.on("deactivate") {
            MainLoop.later {
                menu.destroy()
                onClose()
            }
        }
        gtk_menu_attach_to_widget(menu.object.pointer(), widget.native, nil)
        bridge_menu_show(
            menu.object.pointer(), window,
            GdkRectangle(
                x: Int32(anchor.x), y: Int32(anchor.y), width: Int32(anchor.width),
                height: Int32(anchor.height)))
        if let chosen { gtk_menu_shell_select_item(menu.object.pointer(), chosen.native) }
    }

    package static func show(_ groups: [[RowAction]], in widget: Widget, at point: Point) {
        show(groups, in: widget, under: Rect(x: point.x + 1, y: point.y, width: 1, height: 1))
    }

    /// Opens a menu under a widget, with a line between each two groups. It returns at once.
    public static func show(_ groups: [[RowAction]], under widget: Widget) {
        guard !widget.isHeadless else { return show(groups, in: widget, at: Point(x: 0, y: 0)) }
        var place = GtkAllocation()
        gtk_widget_get_allocation(widget.native, &place)
        let origin = gtk_widget_get_has_window(widget.native) == 0 ? place : GtkAllocation()
        show(
            groups, in: widget,
            under: widget.bounds.offset(x: Double(origin.x), y: Double(origin.y)))
    }

    private static func makeMenu(of groups: [[RowAction]]) -> (menu: Widget, chosen: Widget?) {
        let menu = Widget(gtk_menu_new())
        var chosen: Widget?
        for (number, group) in groups.filter({ !$0.isEmpty }).enumerated() {
            if number > 0 { append(Widget(gtk_separator_menu_item_new()), to: menu) }
            for action in group {
                let item = makeItem(for: action)
                append(item, to: menu)
                if action.isChosen == true { chosen = item }
            }
        }
        for obstacle in Set(groups.joined().compactMap(\.obstacle)).sorted() {
            append(Widget(gtk_separator_menu_item_new()), to: menu)
            append(makeNote(obstacle), to: menu)
        }
        return (menu, chosen)
    }

    private static func makeNote(_ text: String) -> Widget {
        let label = Label(text, fitting: .wrapped)
        label.alignTextToStart()
        // A menu asks for the height that its entries have at their least width.
        label.setWidth(minimumCharacters: 36, maximumCharacters: 36)
        label.applyStyle("label { font-size: 90%; color: alpha(@theme_fg_color, 0.8); }")
        let item = Widget(gtk_menu_item_new())
        gtk_container_add(item.object.pointer(), label.native)
        item.isEnabled = false
        return item
    }

    private static func append(_ item: Widget, to menu: Widget) {
        gtk_menu_shell_append(menu.object.pointer(), item.native)
    }

    private static func makeItem(for action: RowAction) -> Widget {
        let isOn = action.isChosen ?? action.isChecked
        let item = Widget(
            isOn == nil
                ? gtk_menu_item_new_with_label(action.title)
                : gtk_check_menu_item_new_with_label(action.title))
        if let isOn {
            gtk_check_menu_item_set_draw_as_radio(
                item.object.pointer(), action.isChosen == nil ? 0 : 1)
            gtk_check_menu_item_set_active(item.object.pointer(), isOn ? 1 : 0)
        }
        if let (key, modifiers) = action.key.map(Accelerator.parse) {
            let label = UnsafeMutableRawPointer(gtk_bin_get_child(item.object.pointer()))
            gtk_accel_label_set_accel(
                label?.assumingMemoryBound(to: GtkAccelLabel.self), key, modifiers)
        }
        item.isEnabled = action.isEnabled
        if action.submenu.isEmpty {
            item.signals.on("activate") { action.perform() }
        } else {
            let submenu = makeMenu(of: action.submenu).menu
            // GTK takes a visible one for open, and would not open it on a quick click.
            submenu.isVisible = false
            gtk_menu_item_set_submenu(item.object.pointer(), submenu.native)
        }
        return item
    }
}
