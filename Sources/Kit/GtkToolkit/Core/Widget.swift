import CGtkBridge

/// A GTK widget with a Swift face.
///
/// A widget that has a parent stays alive without any other reference, as it would in C. When it is
/// destroyed it lets go of its handlers, so a cycle through one ends when the window closes.
///
/// Until an ``Application`` has been made, the kit's widgets are *headless*: they keep their state and
/// have no GTK widget behind them, so that `RowKitTesting` can drive them without a display.
@MainActor
open class Widget {
    /// Whether it has been destroyed, after which it cannot be shown again.
    public private(set) var isDestroyed: Bool = false
    /// What a headless widget has in place of a GTK one.
    package let standIn: StandIn?

    private let reference: ObjectReference?
    private var selfWhileInUse: Widget?
    var shortcuts: ShortcutTable?

    /// Wraps a new GTK widget. Subclass this to use one that the kit does not wrap.
    public init(_ native: UnsafeMutablePointer<GtkWidget>) {
        reference = ObjectReference(sharing: native)
        standIn = nil
        manageLifetime()
    }

    /// The same, but `native` is called only if there is a display. Without one, the widget is headless.
    public init(making native: () -> UnsafeMutablePointer<GtkWidget>) {
        reference = Self.hasDisplay ? ObjectReference(sharing: native()) : nil
        standIn = reference == nil ? StandIn() : nil
        standIn?.widget = self
        if !isHeadless { manageLifetime() }
    }

    package static var hasDisplay: Bool { !ignoresDisplay && gdk_display_get_default() != nil }
    /// While it is set, new widgets are headless in any case. A test can then compare the two kinds.
    package static var ignoresDisplay: Bool = false

    /// Whether there is no GTK widget behind this one, so that ``native`` and ``object`` must not be used.
    public var isHeadless: Bool { standIn != nil }

    /// The GTK widget as a GObject. It traps if the widget is headless.
    public var object: ObjectReference {
        guard let reference else {
            fatalError(
                "This widget was made before the Application, so it is headless and has no GTK object."
            )
        }
        return reference
    }

    /// The GTK widget, to put it in a container made in C or to call GTK on it.
    public var native: UnsafeMutablePointer<GtkWidget> { object.pointer() }

    /// A headless widget sends none.
    public var signals: Signals { reference?.signals ?? Signals() }

    /// A widget that is not visible takes no room.
    public var isVisible: Bool {
        get { standIn?.isVisible ?? (gtk_widget_get_visible(native) != 0) }
        set {
            if let standIn {
                standIn.isVisible = newValue
            } else {
                gtk_widget_set_visible(native, newValue ? 1 : 0)
            }
        }
    }

    /// A disabled widget is dimmed, and takes no input.
    public var isEnabled: Bool {
        get { standIn?.isEnabled ?? (gtk_widget_get_sensitive(native) != 0) }
        set {
            if let standIn {
                standIn.isEnabled = newValue
            } else {
                gtk_widget_set_sensitive(native, newValue ? 1 : 0)
            }
        }
    }

    /// What a screen reader calls the widget.
    open func setAccessibleName(_ name: String) {
        standIn?.name = name
        if !isHeadless { atk_object_set_name(gtk_widget_get_accessible(native), name) }
    }

    /// What a screen reader says of the widget after its name, and again when this changes.
    package func setAccessibleDescription(_ text: String) {
        if !isHeadless { atk_object_set_description(gtk_widget_get_accessible(native), text) }
    }

    /// Nil removes the tooltip.
    public func setTooltip(_ text: String?) {
        if !isHeadless { gtk_widget_set_tooltip_text(native, text) }
    }

    /// Leaves so many pixels at both sides, and above and below.
    public func setMargins(x: Int, y: Int) {
        guard !isHeadless else { return }
        gtk_widget_set_margin_start(native, Int32(x))
        gtk_widget_set_margin_end(native, Int32(x))
        gtk_widget_set_margin_top(native, Int32(y))
        gtk_widget_set_margin_bottom(native, Int32(y))
    }

    /// Adds a class of the desktop's theme, such as `"suggested-action"` or `"dim-label"`.
    public func addStyleClass(_ name: String) {
        if !isHeadless { gtk_style_context_add_class(gtk_widget_get_style_context(native), name) }
    }

    /// Applies CSS to this widget alone, over the theme's.
    public func applyStyle(_ css: String) {
        if !isHeadless { StyleSheet(for: self).load(css) }
    }

    /// Gives the widget the keyboard.
    open func focus() {
        guard standIn?.takeFocus() == nil else { return }
        // A key may come before the layout that would realize a widget which has only just been shown.
        if gtk_widget_get_realized(gtk_widget_get_toplevel(native)) != 0 {
            gtk_widget_realize(native)
        }
        gtk_widget_grab_focus(native)
    }

    /// Removes the widget for good.
    public func destroy() {
        guard !isDestroyed else { return }
        guard let standIn else { return gtk_widget_destroy(native) }
        standIn.leaveParent()
        markDestroyed()
        standIn.dismantle()
    }

    /// Override it to let go of whatever might hold this widget in turn.
    open func didDestroy() {}

    package func onDestroy(_ action: @escaping () -> Void) {
        standIn?.destroyActions.append(action)
        signals.on("destroy", action)
    }

    /// Calls `action` each time the widget comes on the screen.
    package func onAppear(_ action: @escaping () -> Void) {
        standIn?.appearActions.append(action)
        signals.on("map", after: true, action)
    }

    private func manageLifetime() {
        if gtk_widget_is_toplevel(native) != 0 {
            selfWhileInUse = self
        } else {
            gtk_widget_show(native)
        }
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
            markDestroyed()
            MainLoop.release(self)
            selfWhileInUse = nil
        }
    }

    private func markDestroyed() {
        isDestroyed = true
        didDestroy()
        shortcuts?.removeAll()
    }
}
