import RowKit

/// The inside of a headless table, as far as `RowKitTesting` needs it.
@MainActor
package struct HeadlessTable {
    private let assembly: TableAssembly

    package init<Item>(_ table: TableView<Item>) { assembly = table.assembly }

    package var rows: Widget { assembly.rows }
    package var adapter: ModelAdapter { assembly.feed.adapter }
    package var slots: [ColumnSlot] { assembly.scene.slots }
    package var needsLayout: Bool { assembly.needsUpdate }
    package var carried: RowDrag? { assembly.pointer.carried }
    package var selectionSummary: String { assembly.scene.selectionSummary }
    package var editor: (text: String, problem: String?)? {
        assembly.editor.field.map { ($0.text, $0.problem) }
    }

    package var theme: Theme {
        get { assembly.scene.theme }
        nonmutating set { assembly.scene.theme = newValue }
    }

    package var animates: Bool {
        get { assembly.animatesHeadless }
        nonmutating set { assembly.animatesHeadless = newValue }
    }

    /// Nil when nothing is moving. Setting it to nil ends the animation.
    package var animationTime: Double? {
        get { assembly.scene.animation?.time }
        nonmutating set {
            if let newValue {
                assembly.scene.animation?.time = newValue
            } else {
                assembly.scene.animation = nil
            }
        }
    }

    package func layOut(width: Int, height: Int) { assembly.layOut(width: width, height: height) }

    /// Draws each of the adapter's lines that is in view, as the tree view would.
    package func draw(on cairo: OpaquePointer) {
        let scene = assembly.scene
        scene.watcher.track {
            scene.withCanvas(on: cairo) { canvas in
                for row in scene.state.viewport.visibleRows
                where adapter.window.contains(row) && scene.animation == nil {
                    scene.draw(row: row, on: canvas)
                }
            }
            scene.drawOverlays(on: cairo)
        }
    }

    package func press(_ event: PointerEvent) {
        assembly.keys.typeAhead.reset()
        assembly.pointer.press(assembly.scene.mirrored(event))
    }

    package func move(_ event: PointerEvent) {
        assembly.pointer.move(assembly.scene.mirrored(event))
    }
    package func release(_ event: PointerEvent) {
        assembly.pointer.release(assembly.scene.mirrored(event))
    }
    package func leave() { assembly.pointer.leave(PointerEvent(at: Point(x: -1, y: -1))) }
    package func cancelPress() { assembly.pointer.cancelPress() }
    package func pauseTyping() { assembly.keys.typeAhead.reset() }

    package func drop(_ drop: Drop, offeredAs offer: Drop, at point: Point) -> Bool {
        defer { assembly.drops.leave() }
        let point = assembly.scene.mirrored(point)
        return assembly.drops.hover(offer, at: point) && assembly.drops.drop(drop, at: point)
    }

    /// Presses a button on the titles, and lets go of it there or elsewhere.
    package func pressTitle(_ event: PointerEvent, releasingAt end: Point) {
        let release = assembly.scene.mirrored(
            PointerEvent(at: end, button: event.button, modifiers: event.modifiers))
        assembly.header.press(assembly.scene.mirrored(event))
        assembly.header.move(release)
        assembly.header.release(release)
    }

    package func mirrored(_ rect: Rect) -> Rect { assembly.scene.mirrored(rect) }

    package func tooltip(at point: Point) -> String? {
        assembly.scene.tooltip(at: assembly.scene.mirrored(point))?.text
    }

    /// With their frames as they are on the screen.
    package func controls(at position: Int, column: Int) -> [CellControl] {
        let map = assembly.scene.state.rowMap
        let found = map.row(ofPosition: position).map {
            assembly.scene.controls(row: $0, column: map.tile(ofPosition: position) ?? column)
        }
        return (found ?? []).map {
            CellControl(
                $0.name, role: $0.role, frame: mirrored($0.frame), isEnabled: $0.isEnabled,
                action: $0.action)
        }
    }

    package func activate(row: Int, column: Int) {
        assembly.keys.activate(row: row, column: column)
    }
}
