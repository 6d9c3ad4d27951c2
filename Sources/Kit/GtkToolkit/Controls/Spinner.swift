import CGtkBridge

@MainActor
package final class Spinner: Widget {
    package init(size: Int) {
        super.init { gtk_spinner_new() }
        guard !isHeadless else { return }
        setMinimumSize(width: size, height: size)
        gtk_spinner_start(object.pointer())
    }
}
