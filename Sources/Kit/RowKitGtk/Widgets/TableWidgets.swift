import CGtkBridge
import RowKit

/// The parts of a table that need a display. It passes GTK's events to the others, and shows what they decide.
@MainActor
final class TableWidgets {
    let surface: RowSurface
    let scroller: Scroller

    private let scene: TableScene
    private let dragOrigin: DragOrigin
    private let dropSite: DropSite
    private var mirror = AccessibilityMirror()
    private var layoutPass: LayoutPass?
    private var fontGeneration: UInt32?
    private var animationTimer: RepeatingTimer?

    init(scene: TableScene, feed: WindowFeed) {
        self.scene = scene
        surface = RowSurface(scene: scene, feed: feed)
        scroller = Scroller(surface: surface, state: scene.state)
        // The tree view has ideas of its own about drags, so they go through its parent.
        dragOrigin = DragOrigin(scroller)
        dropSite = DropSite(scroller)
        scene.typesetter = Typesetter(for: surface)
    }

    var animatesChanges: Bool { surface.isOnScreen && DesktopSettings.allowsAnimations }

    func connect(to assembly: TableAssembly) {
        layoutPass = LayoutPass(for: surface) { [weak assembly, weak self] in
            if let assembly { self?.layOutIfNeeded(assembly) }
        }
        surface.signals.on("style-updated") { [weak assembly] in assembly?.setNeedsUpdate() }
        surface.signals.onEvent("key-press-event") {
            [weak keys = assembly.keys, native = surface.native] event in
            // The tree view's own bindings must not run. Keys that we leave still reach its parents.
            g_signal_stop_emission_by_name(native, "key-press-event")
            return keys?.handle(KeyPress(event: event)) == true
        }
        let handlers: KeyValuePairs<String, (PointerInput, PointerEvent) -> Void> = [
            "button-press-event": { $0.press($1) }, "button-release-event": { $0.release($1) },
            "motion-notify-event": { $0.move($1) }, "enter-notify-event": { $0.move($1) },
            "leave-notify-event": { $0.leave($1) },
            "grab-broken-event": { pointer, _ in pointer.cancelPress() },
        ]
        for (signal, handle) in handlers {
            surface.signals.onEvent(signal) { [weak pointer = assembly.pointer] event in
                if let pointer { handle(pointer, PointerEvent(event)) }
                return true
            }
        }
        surface.onAppear { [weak pointer = assembly.pointer] in pointer?.shownAt = .now }
        assembly.pointer.handOver = { [weak self] in self?.beginDrag($0) }
        dropSite.onHover = assembly.drops.hover
        dropSite.onLeave = assembly.drops.leave
        dropSite.onDrop = assembly.drops.drop
    }

    func requestLayout() { layoutPass?.request() }

    /// Takes up the desktop's theme and font. Returns whether the font is another.
    func updateLook() -> Bool {
        if case let theme = Theme(of: surface), theme != scene.theme {
            scene.theme = theme
            surface.queueDraw()
        }
        guard fontGeneration != scene.typesetter.generation else { return false }
        scene.typesetter = Typesetter(for: surface)
        fontGeneration = scene.typesetter.generation
        return true
    }

    func update() {
        surface.update()
        scroller.update()
        mirror.update(surface, from: scene)
    }

    func rowsDidChange(_ transition: RowTransition) {
        if transition.motion != nil || !transition.keepsRows { animate(transition.motion) }
        surface.update(transition: transition)
    }

    private func layOutIfNeeded(_ assembly: TableAssembly) {
        // Only now is the size final: a scrolled window tries out several while it places its scrollbars.
        let width = Int(gtk_widget_get_allocated_width(surface.native))
        let height = Int(gtk_widget_get_allocated_height(surface.native))
        let isResized = (width, height) != (scene.state.viewport.width, scene.state.viewport.height)
        if assembly.needsUpdate || isResized, surface.isOnScreen {
            assembly.layOut(width: width, height: height)
        }
    }

    private func animate(_ motion: RowMotion?) {
        // In the middle of another motion, the screen does not show the rows where they were.
        let showsOldRows = scene.animation == nil && motion?.vacated.isEmpty == false
        let animation = motion.map {
            RowAnimation(
                $0, scrollOffset: scene.state.viewport.y,
                lastFrame: showsOldRows ? surface.copyOfScreen() : nil)
        }
        scene.animation = animation
        animationTimer = animation.map { animation in
            RepeatingTimer(every: 10) { [weak self, start = ContinuousClock.now] in
                animation.time = min(start.duration(to: .now) / RowAnimation.duration, 1)
                self?.surface.queueDraw()
                if animation.time == 1 { self?.animate(nil) }
            }
        }
    }

    private func beginDrag(_ drag: RowDrag) {
        let icon = DragIcon.make(
            for: drag, in: scene, scale: Int(gtk_widget_get_scale_factor(surface.native)))
        dragOrigin.begin(drag, icon: icon)
        cairo_surface_destroy(icon)
    }
}
