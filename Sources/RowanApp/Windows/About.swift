import CGtkBridge
import RowKitGtk
import Translation

@MainActor
enum About {
    static func show(over window: Window) {
        let dialog = Widget(gtk_about_dialog_new())
        gtk_about_dialog_set_program_name(dialog.object.pointer(), Product.name)
        gtk_about_dialog_set_version(dialog.object.pointer(), Product.version)
        gtk_about_dialog_set_logo_icon_name(dialog.object.pointer(), Product.identifier)
        gtk_about_dialog_set_comments(
            dialog.object.pointer(), tr("Browse and edit the records in plain files"))
        dialog.signals.onInteger("response") { [unowned dialog] _ in dialog.destroy() }
        dialog.makeModal(over: window)
        dialog.isVisible = true
    }
}
