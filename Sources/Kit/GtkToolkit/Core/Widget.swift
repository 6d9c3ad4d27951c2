import CGtkBridge

/// A GTK widget with a Swift face.
///
/// A widget that has a parent stays alive without any other reference, as it would in C. When it is
/// destroyed it lets go of its handlers, so a cycle through one ends when the window closes.
@MainActor
open class Widget {
    public let object: ObjectReference
    public private(set) var isDestroyed: Bool = false
    private var selfWhileInUse: Widget?

    /// Wraps a new GTK widget. Subclass this to use one that the kit does not wrap.
    public init(_ native: UnsafeMutablePointer<GtkWidget>) {
        object = ObjectReference(sharing: native)
        let isWindow = gtk_widget_is_toplevel(native) != 0
        if isWindow { selfWhileInUse = self } else { gtk_widget_show(native) }
        signals.onPointer("parent-set") { [weak self] _ in
            guard let self, !isDestroyed else { return }
            if gtk_widget_get_parent(native) != nil {
                selfWhileInUse = self
            } else {
                // Being destroyed starts with losing the parent, so the rest must find us alive.
                MainLoop.release(self)
                selfWhileInUse = nil
            }
        }
        signals.on("destroy") { [weak self] in
            guard let self, !isDestroyed else { return }
            isDestroyed = true
            didDestroy()
            MainLoop.release(self)
            selfWhileInUse = nil
        }
    }

    /// The GTK widget, to put it in a container made in C or to call GTK on it.
    public var native: UnsafeMutablePointer<GtkWidget> { object.pointer() }
    public var signals: Signals { object.signals }

    public var isVisible: Bool {
        get { gtk_widget_get_visible(native) != 0 }
        set { gtk_widget_set_visible(native, newValue ? 1 : 0) }
    }

    public var isEnabled: Bool {
        get { gtk_widget_get_sensitive(native) != 0 }
        set { gtk_widget_set_sensitive(native, newValue ? 1 : 0) }
    }

    /// What a screen reader calls the widget.
    open func setAccessibleName(_ name: String) {
        atk_object_set_name(gtk_widget_get_accessible(native), name)
    }

    public func setTooltip(_ text: String?) {
        gtk_widget_set_tooltip_text(native, text)
    }

    public func setMargins(x: Int, y: Int) {
        gtk_widget_set_margin_start(native, Int32(x))
        gtk_widget_set_margin_end(native, Int32(x))
        gtk_widget_set_margin_top(native, Int32(y))
        gtk_widget_set_margin_bottom(native, Int32(y))
    }

    public func addStyleClass(_ name: String) {
        gtk_style_context_add_class(gtk_widget_get_style_context(native), name)
    }

    /// Applies CSS to this widget alone, over the theme's.
    public func applyStyle(_ css: String) { StyleSheet(for: self).load(css) }

    /// Runs `action` when a key such as `"<Control>c"` is pressed in this widget or one inside it.
    public func addShortcut(_ accelerator: String, _ action: @escaping () -> Void) {
        addShortcut(accelerator, when: { true }, action)
    }

    /// While `applies` is false, the key is left to other widgets.
    package func addShortcut(
        _ accelerator: String, when applies: @escaping () -> Bool, _ action: @escaping () -> Void
    ) {
        let shortcut = KeyPress(accelerator: accelerator)
        signals.onEvent("key-press-event") { [weak self] event in
            guard let self, KeyPress(event: event) == shortcut, applies() else { return false }
            if !self.offerToInputMethod(event) { action() }
            return true
        }
    }

    /// Returns whether a text widget's input method has taken the key, as it does with the Enter that ends a
    /// composition.
    package func offerToInputMethod(_ event: UnsafeMutableRawPointer) -> Bool {
        let key = event.assumingMemoryBound(to: GdkEventKey.self)
        if g_type_check_instance_is_a(object.pointer(), gtk_text_view_get_type()) != 0 {
            return gtk_text_view_im_context_filter_keypress(object.pointer(), key) != 0
        }
        return g_type_check_instance_is_a(object.pointer(), gtk_entry_get_type()) != 0
            && gtk_entry_im_context_filter_keypress(object.pointer(), key) != 0
    }

    /// Gives the widget the keyboard.
    open func focus() {
        // A key may come before the layout that would realize a widget which has only just been shown.
        if gtk_widget_get_realized(gtk_widget_get_toplevel(native)) != 0 {
            gtk_widget_realize(native)
        }
        gtk_widget_grab_focus(native)
    }

    /// Removes the widget for good.
    public func destroy() {
        if !isDestroyed { gtk_widget_destroy(native) }
    }

    /// Override it to let go of whatever might hold this widget in turn.
    open func didDestroy() {}
}
