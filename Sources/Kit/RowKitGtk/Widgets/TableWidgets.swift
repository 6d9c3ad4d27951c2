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
    /// While it is set, any change to GTK's selection is of our own making.
    private var isUpdating = false

    init(scene: TableScene, feed: WindowFeed) {
        self.scene = scene
        surface = RowSurface(scene: scene, feed: feed)
        scroller = Scroller(surface: surface, scene: scene)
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
            surface.signals.onEvent(signal) { [weak pointer = assembly.pointer, scene] event in
                if let pointer { handle(pointer, scene.mirrored(PointerEvent(event))) }
                return true
            }
        }
        surface.onAppear { [weak pointer = assembly.pointer] in pointer?.shownAt = .now }
        assembly.pointer.handOver = { [weak self] in self?.beginDrag($0) }
        assembly.drops.listen(to: dropSite) { [unowned scroller, unowned surface] in
            scroller.origin(in: surface)
        }
        surface.provideTooltips { [scene] in
            scene.tooltip(at: scene.mirrored($0)).map { ($0.text, scene.mirrored($0.frame)) }
        }
        answerScreenReaders(with: assembly.keys)
    }

    func updateDirection() {
        for widget in [surface, scroller] {
            widget.setDirection(isRightToLeft: scene.isRightToLeft)
        }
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
        updating {
            surface.update()
            scroller.update()
            mirror.update(surface, from: scene)
        }
    }

    func rowsDidChange(_ transition: RowTransition) {
        if transition.motion != nil || !transition.keepsRows { animate(transition.motion) }
        updating { surface.update(transition: transition) }
    }

    private func updating(_ update: () -> Void) {
        let wasUpdating = exchange(&isUpdating, with: true)
        update()
        isUpdating = wasUpdating
    }

    /// Whether GTK is handling a key, a touch or the like.
    private static var isInEvent: Bool { gtk_get_current_event_device() != nil }

    /// Whatever else activates or selects one of GTK's rows is a screen reader.
    private func answerScreenReaders(with keys: KeyInput) {
        surface.signals.onRowActivation { [weak self, weak keys] line, viewColumn in
            guard let self, !Self.isInEvent, let slot = surface.slot(of: viewColumn),
                let (row, column) = surface.cell(line: line, slot: slot)
            else { return }
            surface.later { keys?.activate(row: row, column: column) }
        }
        surface.signals.onSelectionRequest { [weak self] line, isSelected in
            guard let self, !isUpdating, !surface.isDestroyed else { return true }
            guard !Self.isInEvent, let row = surface.adapter.row(onLine: line) else { return false }
            surface.later { [state = scene.state] in
                if state.isWhollySelected(row: row) == isSelected {
                    state.apply(.toggle, atRow: row, reach: .row)
                }
            }
            return false
        }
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
