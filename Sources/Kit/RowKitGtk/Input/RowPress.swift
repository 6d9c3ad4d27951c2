import RowKit

/// The primary button held down on the rows. Dragging it selects a range, stretches a rubber band or carries
/// items, and scrolls while it is above or below the rows.
@MainActor
final class RowPress {
    private static let threshold = 6.0

    /// Whether it began on a part of a cell that has an action.
    let hasAction: Bool
    /// The control that it began on.
    var control: PointedControl?
    /// Whether it is the second half of a double click.
    var isRepeat = false
    /// Whether the item was selected before, and no other.
    let wasSelectedAlone: Bool
    private(set) var hasDragged = false
    private(set) var carried: RowDrag?

    private let scene: TableScene
    private unowned let rows: Widget
    private let drops: DropInput
    private let modifiers: Modifiers
    private let mayCarry: Bool
    /// Whether the item was selected together with others, which a drag would take along.
    private let wasAmongSelected: Bool
    /// Nil between the tiles of a grid.
    private var hit: Hit?
    /// From the top of the rows and not of the viewport.
    private let start: Point
    private var location: Point
    /// What a rubber band adds to.
    private let keptPositions: RangeSet<Int>
    private var autoscroll: RepeatingTimer?
    private var state: TableState { scene.state }

    init(
        _ event: PointerEvent, on hit: Hit?, hasAction: Bool, scene: TableScene, rows: Widget,
        drops: DropInput
    ) {
        let state = scene.state
        self.hit = hit
        self.hasAction = hasAction
        self.scene = scene
        self.rows = rows
        self.drops = drops
        modifiers = event.modifiers
        location = event.location
        start = Point(x: location.x, y: location.y + Double(state.viewport.y))
        keptPositions = modifiers.isEmpty ? RangeSet() : state.selection.positions
        let wasSelected =
            hit?.position.map { state.isSelected($0, column: hit?.column ?? -1) } == true
        wasAmongSelected = wasSelected && state.selection.positions.valueCount > 1
        wasSelectedAlone = wasSelected && !wasAmongSelected
        guard let position = hit?.position, let editing = scene.editing, !hasAction,
            modifiers.isEmpty
        else {
            mayCarry = false
            return
        }
        // Where a drag could also select, it carries what was selected already, or what may leave the table.
        let prefersCarrying =
            state.selectionMode != .multiple || scene.isEditing
            || (state.selectsCells
                ? wasSelected && state.reach(ofColumn: hit?.column) == .row
                : wasSelected || editing.letsItemsOut)
        mayCarry = prefersCarrying && (editing.letsItemsOut || editing.canMove(at: position))
    }

    func isOn(_ other: Hit?) -> Bool {
        guard let hit, let other else { return false }
        return hit.row == other.row && (hit.column == other.column || !state.rowMap.isGrid)
    }

    /// Does to the selection what the press itself does.
    func select() {
        guard let hit else { return modifiers.isEmpty ? state.deselectAll() : () }
        let onlyMovesCursor = hasAction || hit.position == nil || mayCarry && wasAmongSelected
        apply(onlyMovesCursor ? .moveCursor : SelectionGesture(modifiers), at: hit)
    }

    /// A press on one of several selected items selects it alone only if no drag follows.
    func finishSelecting() {
        if let hit, mayCarry, wasAmongSelected { apply(.replace, at: hit) }
    }

    /// Returns whether the press can go on.
    func follow(_ transition: RowTransition) -> Bool {
        if let carried { return carried.pressed.position != nil }
        guard let old = hit, scene.band == nil else {
            return state.rowMap.isGrid && (keptPositions.isEmpty || transition.keepsRows)
        }
        guard let row = transition.newRow(old.row), !state.rowMap.isGrid || transition.keepsRows
        else { return false }
        hit = Hit(
            row: row, column: old.column,
            position: state.rowMap.position(ofRow: row, column: old.column ?? 0))
        return true
    }

    func drag(to point: Point) {
        location = point
        let distance = max(
            abs(point.x - start.x), abs(point.y + Double(state.viewport.y) - start.y))
        guard !hasAction, hit == nil || hit?.position != nil,
            hasDragged || distance > Self.threshold
        else { return }
        if mayCarry, !hasDragged, let position = hit?.position {
            carried = scene.editing?.beginDrag(at: position)
        }
        if let carried {
            hasDragged = true
            drops.hover(Drop(carried), at: point)
        } else if state.selectionMode == .multiple, !mayCarry {
            if state.rowMap.isGrid { stretchBand() } else { extendRange() }
            keepScrolling()
        } else if mayCarry {
            hasDragged = true
        }
    }

    func end() {
        autoscroll = nil
        if carried != nil { drops.leave() }
        guard scene.band != nil else { return }
        scene.band = nil
        rows.queueDraw()
    }

    private func apply(_ gesture: SelectionGesture, at hit: Hit) {
        state.apply(
            gesture, atRow: hit.row, column: hit.column, reach: state.reach(ofColumn: hit.column))
    }

    private func extendRange() {
        guard state.selectsCells || !modifiers.contains(.control) else { return }
        let viewport = state.viewport
        let row = viewport.row(atY: Int(location.y - overshoot.y)) ?? state.rowMap.rowCount - 1
        let column =
            viewport.slot(atX: Int(location.x - overshoot.x))?.column ?? viewport.columns.count
        let cell = state.selectsCells ? state.cursorColumns.clamp(column) : state.cursorColumn
        guard row != state.selection.cursorRow || cell != state.cursorColumn else { return }
        hasDragged = true
        state.apply(modifiers.contains(.control) ? .add : .extend, atRow: row, column: cell)
    }

    private func stretchBand() {
        hasDragged = true
        let top = Double(state.viewport.y)
        let end = Point(x: location.x - overshoot.x, y: location.y - overshoot.y + top)
        let band = Rect(
            x: min(start.x, end.x), y: min(start.y, end.y), width: abs(end.x - start.x),
            height: abs(end.y - start.y))
        scene.band = band
        rows.queueDraw()
        let caught = state.positions(touchedBy: band.offset(y: -top))
        let kept = keptPositions.intersection(RangeSet(0..<state.rowMap.itemCount))
        state.proposeBand(
            kept.union(caught),
            cursor: end.y < start.y ? caught.ranges.first?.first : caught.ranges.last?.last)
    }

    private func keepScrolling() {
        guard overshoot.y != 0 || state.selectsCells && overshoot.x != 0 else {
            autoscroll = nil
            return
        }
        autoscroll =
            autoscroll
            ?? RepeatingTimer(every: 30) { [weak self] in
                guard let self else { return }
                if state.selectsCells { state.viewport.x += Int(overshoot.x) }
                state.viewport.y += Int(overshoot.y)
                drag(to: location)
            }
    }

    /// How far the pointer is outside the rows.
    private var overshoot: Point {
        Point(
            x: location.x.rounded(.down)
                - Double((0..<state.viewport.width).clamp(Int(location.x.rounded(.down)))),
            y: location.y.rounded(.down)
                - Double((0..<state.viewport.height).clamp(Int(location.y.rounded(.down)))))
    }
}

extension SelectionGesture {
    /// What a click with these keys held does.
    init(_ modifiers: Modifiers) {
        self =
            switch (modifiers.contains(.control), modifiers.contains(.shift)) {
            case (false, false): .replace
            case (true, false): .toggle
            case (false, true): .extend
            case (true, true): .add
            }
    }
}
