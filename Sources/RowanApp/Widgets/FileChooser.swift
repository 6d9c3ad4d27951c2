import CGtkBridge
import Records
import RowKitGtk

/// The desktop's dialog for choosing files to open. It closes when it is let go of.
@MainActor
final class FileChooser {
    private let dialog: ObjectReference

    init(
        parent: Window, folder: FileLocation?, choosesFolders: Bool,
        onEnd: @escaping ([FileLocation]) -> Void
    ) {
        dialog = ObjectReference(
            adopting: UnsafeMutableRawPointer(
                gtk_file_chooser_native_new(
                    "Open", parent.object.pointer(),
                    choosesFolders
                        ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN, nil,
                    nil)))
        gtk_native_dialog_set_modal(dialog.pointer(), 1)
        gtk_file_chooser_set_select_multiple(dialog.opaque, 1)
        _ = folder?.resolved?.withCString { gtk_file_chooser_set_current_folder(dialog.opaque, $0) }
        dialog.signals.onInteger("response") { [unowned self] response in
            onEnd(response == GTK_RESPONSE_ACCEPT.rawValue ? chosenFiles : [])
        }
        gtk_native_dialog_show(dialog.pointer())
    }

    private var chosenFiles: [FileLocation] {
        guard let list = gtk_file_chooser_get_filenames(dialog.opaque) else { return [] }
        defer { g_slist_free_full(list, g_free) }
        return sequence(first: list) { $0.pointee.next }
            .map { FileLocation(cString: $0.pointee.data.assumingMemoryBound(to: CChar.self)) }
    }
}
