import CGtkBridge

/// An application window with a header bar. It stays alive until it is closed.
@MainActor
open class Window: Widget {
    /// The bar at the top, which takes buttons.
    public let headerBar: HeaderBar = HeaderBar()
    /// Called once, when the window has closed.
    public var onClose: () -> Void = {}
    /// Asked when the user closes the window. False keeps it open.
    public var shouldClose: () -> Bool = { true }

    /// Makes a window, which shows once it is presented.
    public init(
        application: Application, title: String, width: Int = 480, height: Int = 600,
        content: Widget? = nil
    ) {
        self.title = title
        super.init(gtk_application_window_new(application.object.pointer()))
        gtk_window_set_titlebar(object.pointer(), headerBar.native)
        gtk_window_set_title(object.pointer(), title)
        gtk_window_set_default_size(object.pointer(), Int32(width), Int32(height))
        if let content { gtk_container_add(object.pointer(), content.native) }
        signals.onEvent("delete-event") { [unowned self] _ in !shouldClose() }
    }

    /// What the header bar says.
    public var title: String {
        didSet { gtk_window_set_title(object.pointer(), title) }
    }

    /// Shows the window, and brings it to the front.
    public func present() {
        gtk_window_present(object.pointer())
    }

    /// Asks the window to close, as its close button does.
    public func close() {
        gtk_window_close(object.pointer())
    }

    open override func didDestroy() {
        onClose()
        onClose = {}
        shouldClose = { true }
    }

    /// Adds the action `win.name`, whose keys, such as `"<Control>o"`, work anywhere in the window.
    public func addAction(_ name: String, keys: [String] = [], _ perform: @escaping () -> Void) {
        let action = ObjectReference(
            adopting: UnsafeMutableRawPointer(g_simple_action_new(name, nil)))
        let connection = action.signals.onPointer("activate") { _ in perform() }
        g_action_map_add_action(object.opaque, action.opaque)
        signals.on("destroy") { action.signals.disconnect(connection) }

        let strings = keys.map { UnsafePointer(g_strdup($0)) }
        defer { for string in strings { g_free(UnsafeMutablePointer(mutating: string)) } }
        gtk_application_set_accels_for_action(
            gtk_window_get_application(object.pointer()), "win.\(name)", strings + [nil])
    }
}

/// The bar at the top of a window.
@MainActor
public final class HeaderBar: Widget {
    init() {
        super.init(gtk_header_bar_new())
        gtk_header_bar_set_show_close_button(object.pointer(), 1)
    }

    /// Nil removes the line under the title.
    public func setSubtitle(_ subtitle: String?) {
        guard subtitle != gtk_header_bar_get_subtitle(object.pointer()).map(String.init(cString:))
        else { return }
        gtk_header_bar_set_subtitle(object.pointer(), subtitle)
    }

    /// Each widget goes after the ones added earlier.
    public func addToStart(_ widget: Widget) {
        gtk_header_bar_pack_start(object.pointer(), widget.native)
    }

    /// Each widget goes before the ones added earlier.
    public func addToEnd(_ widget: Widget) {
        gtk_header_bar_pack_end(object.pointer(), widget.native)
    }
}
