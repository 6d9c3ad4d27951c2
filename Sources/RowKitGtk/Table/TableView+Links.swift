import CGtkBridge
import FoundationEssentials
import RowKit
import Translation

extension TableView {
    /// Decides whether a link in a cell opens. With none, every link does.
    public var linkPolicy: (any LinkPolicy)? {
        get { assembly.scene.links.policy }
        set { assembly.scene.links.policy = newValue }
    }

    /// Opens a link that is allowed. The default hands it to the desktop.
    public var openLink: (URL) -> Void {
        get { assembly.scene.links.launch }
        set { assembly.scene.links.launch = newValue }
    }

    func launch(_ url: URL) {
        var error: UnsafeMutablePointer<GError>?
        gtk_show_uri_on_window(
            enclosingWindow, url.absoluteString, gtk_get_current_event_time(), &error)
        guard let error else { return }
        Alert.show(
            tr("Cannot Open the Link"), detail: String(cString: error.pointee.message), over: self)
        g_error_free(error)
    }
}
