import CGtkBridge

@MainActor
package enum AboutDialog {
    package static func show(
        name: String, version: String, icon: String, summary: String, over window: Window
    ) {
        let dialog = Widget(gtk_about_dialog_new())
        gtk_about_dialog_set_program_name(dialog.object.pointer(), name)
        gtk_about_dialog_set_version(dialog.object.pointer(), version)
        gtk_about_dialog_set_logo_icon_name(dialog.object.pointer(), icon)
        gtk_about_dialog_set_comments(dialog.object.pointer(), summary)
        dialog.signals.onInteger("response") { [unowned dialog] _ in dialog.destroy() }
        dialog.makeModal(over: window)
        dialog.isVisible = true
    }
}
