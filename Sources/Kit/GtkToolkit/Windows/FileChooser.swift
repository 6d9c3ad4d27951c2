import CGtkBridge
import Translation

/// The desktop's dialog for choosing files. It closes when it is let go of.
@MainActor
package final class FileChooser {
    package enum Purpose {
        case openOne, openSeveral, openFolders
        case save(name: String, title: String)
    }

    private let dialog: ObjectReference

    package init(
        _ purpose: Purpose, over widget: Widget, folder: SystemPath?,
        onEnd: @escaping ([SystemPath]) -> Void
    ) {
        let (title, action) =
            switch purpose {
            case .openOne, .openSeveral: (tr("Open"), GTK_FILE_CHOOSER_ACTION_OPEN)
            case .openFolders: (tr("Open"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER)
            case .save(_, let title): (title, GTK_FILE_CHOOSER_ACTION_SAVE)
            }
        dialog = ObjectReference(
            adopting: UnsafeMutableRawPointer(
                gtk_file_chooser_native_new(title, widget.enclosingWindow, action, nil, nil)))
        gtk_native_dialog_set_modal(dialog.pointer(), 1)
        switch purpose {
        case .openOne: break
        case .openSeveral, .openFolders: gtk_file_chooser_set_select_multiple(dialog.opaque, 1)
        case .save(let name, _):
            gtk_file_chooser_set_current_name(dialog.opaque, name)
            gtk_file_chooser_set_do_overwrite_confirmation(dialog.opaque, 1)
        }
        if let folder { gtk_file_chooser_set_current_folder(dialog.opaque, folder) }
        dialog.signals.onInteger("response") { [unowned self] response in
            onEnd(response == GTK_RESPONSE_ACCEPT.rawValue ? chosenFiles : [])
        }
        gtk_native_dialog_show(dialog.pointer())
    }

    private var chosenFiles: [SystemPath] {
        guard let list = gtk_file_chooser_get_filenames(dialog.opaque) else { return [] }
        defer { g_slist_free_full(list, g_free) }
        return sequence(first: list) { $0.pointee.next }
            .map { SystemPath(copying: $0.pointee.data.assumingMemoryBound(to: CChar.self)) }
    }
}
