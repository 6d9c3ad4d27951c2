import CGtkBridge
import RowKit

/// The primary button held down on a row. Dragging it selects a range or carries the row, and
/// scrolls while it is above or below the rows.
@MainActor
final class RowPress {
    private enum Drag {
        case none, selects, carries
    }

    private static let threshold = 6.0

    var row: Int
    /// False for a press on a header, or on a part of a cell that has an action.
    let isPlain: Bool
    private let scene: TableScene
    private unowned let surface: RowSurface
    private let kind: Drag
    private let start: Point
    private var location: Point
    private var autoscroll: RepeatingTimer?

    private var state: TableState { scene.state }

    init(
        row: Int, at point: Point, scene: TableScene, surface: RowSurface, isPlain: Bool,
        modifiers: Modifiers
    ) {
        self.row = row
        self.isPlain = isPlain
        self.scene = scene
        self.surface = surface
        start = point
        location = point
        let selects = scene.state.selectionMode == .multiple
        // Where a drag could mean either, it carries a row that was selected already.
        let prefersCarrying =
            !selects || scene.isEditing || scene.state.state(ofRow: row).isSelected
        if !isPlain || modifiers.contains(.control) {
            kind = .none
        } else if prefersCarrying, modifiers.isEmpty, scene.editing?.canMove(row: row) == true {
            kind = .carries
        } else {
            kind = selects ? .selects : .none
        }
    }

    func drag(to point: Point) {
        location = point
        guard kind != .none,
            scene.dropGap != nil || abs(point.y - start.y) > Self.threshold
                || state.selection.cursorRow != row
        else { return }
        if overshoot == 0 {
            autoscroll = nil
        } else if autoscroll == nil {
            autoscroll = RepeatingTimer(every: 30) { [unowned self] in
                state.viewport.y += overshoot
                drag(to: location)
            }
        }
        let y = Int(point.y) - overshoot
        let target = state.viewport.row(atY: y) ?? state.rowMap.rowCount - 1
        if kind == .carries {
            let span = state.viewport.rows.span(of: target)
            setDropGap(
                state.viewport.y + y < span.lowerBound + span.count / 2 ? target : target + 1)
        } else if target != state.selection.cursorRow {
            state.apply(.extend, atRow: target)
        }
    }

    func end() {
        autoscroll = nil
        setDropGap(nil)
    }

    /// How far the pointer is above or below the rows.
    private var overshoot: Int {
        Int(location.y) - (0..<state.viewport.height).clamp(Int(location.y))
    }

    private func setDropGap(_ gap: Int?) {
        guard gap != scene.dropGap else { return }
        scene.dropGap = gap
        gtk_widget_queue_draw(surface.native)
    }
}
