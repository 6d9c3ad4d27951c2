import CGtkBridge

/// A widget with others lying over it.
@MainActor
package final class Overlay: Widget {
    package init(over content: Widget, _ covers: [Widget] = []) {
        super.init { gtk_overlay_new() }
        if standIn?.add(content) == nil { gtk_container_add(object.pointer(), content.native) }
        covers.forEach(add)
    }

    /// Has clicks go to the content, unless they are on a control of the cover.
    package func letPointerThrough(_ cover: Widget) {
        if !isHeadless { gtk_overlay_set_overlay_pass_through(object.pointer(), cover.native, 1) }
    }

    package func add(_ cover: Widget) {
        if standIn?.add(cover) == nil { gtk_overlay_add_overlay(object.pointer(), cover.native) }
    }
}
