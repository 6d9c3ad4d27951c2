import CGtkBridge
import Translation

/// Pages with a tab each.
@MainActor
package final class Notebook: Widget {
    /// Called when the user chooses a page.
    package var onSelect: (Widget) -> Void = { _ in }
    /// Called with the pages in their new order, when the user has dragged a tab.
    package var onReorder: ([Widget]) -> Void = { _ in }

    /// Called before a click reaches anything inside, and when the keyboard comes in.
    package var onEnter: () -> Void = {}
    /// Otherwise the tabs show only while there are several.
    package var alwaysShowsTabs: Bool = false { didSet { changing {} } }

    private var clicks: ObjectReference?
    private var tabs: [(page: Widget, label: Label)] = []
    private var isChanging = false

    package init() {
        super.init(gtk_notebook_new())
        refuseFocus()
        gtk_notebook_set_show_border(object.pointer(), 0)
        gtk_notebook_set_scrollable(object.pointer(), 1)
        signals.onPointer("notify::page") { [weak self] _ in
            guard let self, !isChanging, !isDestroyed else { return }
            pages.dropFirst(max(Int(gtk_notebook_get_current_page(object.pointer())), 0)).first.map(
                onSelect)
        }
        signals.onPointerAndNumber("page-reordered") { [weak self] in
            if let self { onReorder(pages) }
        }
        signals.onPointer("set-focus-child") { [weak self] child in
            if child != nil, self?.isChanging == false { self?.onEnter() }
        }
        let clicks = ObjectReference(
            adopting: UnsafeMutableRawPointer(gtk_gesture_multi_press_new(native)))
        gtk_gesture_single_set_button(clicks.opaque, 0)
        gtk_event_controller_set_propagation_phase(clicks.opaque, GTK_PHASE_CAPTURE)
        clicks.signals.onPointer("begin") { [weak self] _ in self?.onEnter() }
        self.clicks = clicks
    }

    package var pages: [Widget] { tabs.map(\.page).sorted { number(of: $0) < number(of: $1) } }

    /// `onClose` is called for the tab's button, and for a click on it with the middle button.
    package func insert(_ page: Widget, at index: Int, onClose: @escaping () -> Void) {
        let label = Label(fitting: .shortened)
        label.setWidth(minimumCharacters: 14, maximumCharacters: 30)
        // The names of a series of files differ at their ends.
        gtk_label_set_ellipsize(label.object.pointer(), PANGO_ELLIPSIZE_MIDDLE)
        gtk_label_set_xalign(label.object.pointer(), 0.5)
        let close = Button(tr("Close Tab"), icon: "window-close-symbolic", action: onClose)
        close.addStyleClass("flat")
        close.refuseFocus()
        let row = Box(.horizontal, spacing: 6)
        row.add(label, expands: true)
        row.add(close)
        let tab = Widget(gtk_event_box_new())
        gtk_event_box_set_visible_window(tab.object.pointer(), 0)
        gtk_container_add(tab.object.pointer(), row.native)
        tab.signals.onEvent("button-press-event") { event in
            guard event.load(as: GdkEventButton.self).button == GDK_BUTTON_MIDDLE else {
                return false
            }
            onClose()
            return true
        }
        tabs.append((page, label))
        changing {
            gtk_notebook_insert_page(object.pointer(), page.native, tab.native, Int32(index))
            gtk_notebook_set_tab_reorderable(object.pointer(), page.native, 1)
            bridge_notebook_expand_tab(object.pointer(), page.native)
        }
    }

    /// Destroys the page.
    package func remove(_ page: Widget) {
        tabs.removeAll { $0.page === page }
        changing(page.destroy)
    }

    /// Takes a page out whole, for another notebook.
    package func detach(_ page: Widget) {
        tabs.removeAll { $0.page === page }
        changing { gtk_notebook_detach_tab(object.pointer(), page.native) }
    }

    package func select(_ page: Widget) {
        changing { gtk_notebook_set_current_page(object.pointer(), number(of: page)) }
    }

    /// Greys the titles, while commands go to another notebook.
    package func dimTitles(_ isDimmed: Bool) { for tab in tabs { tab.label.isEnabled = !isDimmed } }

    package func setTitle(_ title: String, of page: Widget) {
        guard let label = tabs.first(where: { $0.page === page })?.label, label.text != title else {
            return
        }
        label.text = title
        label.setTooltip(title)
    }

    package override func didDestroy() {
        onSelect = { _ in }
        onReorder = { _ in }
        onEnter = {}
        clicks = nil
        tabs = []
    }

    private func number(of page: Widget) -> Int32 {
        gtk_notebook_page_num(object.pointer(), page.native)
    }

    private func changing(_ change: () -> Void) {
        isChanging = true
        change()
        gtk_notebook_set_show_tabs(object.pointer(), tabs.count > 1 || alwaysShowsTabs ? 1 : 0)
        isChanging = false
    }
}
