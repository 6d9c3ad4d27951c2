import CGtkBridge

/// A choice among a few titles.
@MainActor
package final class DropDown: Widget {
    private var onChoose: (Int) -> Void = { _ in }

    package init(name: String) {
        super.init(gtk_combo_box_text_new())
        setAccessibleName(name)
        signals.on("changed") { [weak self] in
            guard let self, case let index = Int(gtk_combo_box_get_active(object.pointer())),
                index >= 0
            else { return }
            // The choice may replace these very titles, which GTK does not expect during the signal.
            Task { [onChoose] in onChoose(index) }
        }
    }

    /// Lets it be narrower than its longest title. The menu still shows all of each.
    package func allowShortening() { bridge_combo_box_shorten(object.pointer()) }

    /// Opens its menu under it. Laid over it, a menu near the top of the screen would hide its first titles.
    package func openBelow() { gtk_combo_box_set_wrap_width(object.pointer(), 1) }

    package var title: String? {
        guard let text = gtk_combo_box_text_get_active_text(object.pointer()) else { return nil }
        defer { g_free(text) }
        return String(cString: text)
    }

    package func show(_ titles: [String], chosen: Int?, onChoose: @escaping (Int) -> Void) {
        self.onChoose = { _ in }
        gtk_combo_box_text_remove_all(object.pointer())
        for title in titles { gtk_combo_box_text_append_text(object.pointer(), title) }
        gtk_combo_box_set_active(object.pointer(), Int32(chosen ?? -1))
        self.onChoose = onChoose
    }

    package override func didDestroy() {
        onChoose = { _ in }
    }
}
