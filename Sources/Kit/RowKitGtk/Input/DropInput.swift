import RowKit

/// Follows a drag over the rows, from here or from elsewhere: marks where it would land, scrolls near the
/// edges, and opens an outline's item that it rests on.
@MainActor
final class DropInput {
    private static let edge = 24.0
    private static let openingDelay = Duration.milliseconds(800)

    private let scene: TableScene
    private unowned let rows: Widget
    private var hovering: (drop: Drop, point: Point)?
    private var resting: (position: Int?, since: ContinuousClock.Instant) = (nil, .now)
    private var timer: RepeatingTimer?
    private var state: TableState { scene.state }

    init(scene: TableScene, rows: Widget) {
        self.scene = scene
        self.rows = rows
    }

    /// Takes the drags over a widget. `origin` is where that has its top left corner, on the screen and from that of the rows.
    func listen(to site: DropSite, origin: @escaping () -> Point) {
        func place(_ point: Point) -> Point {
            scene.mirrored(Point(x: point.x + origin().x, y: point.y + origin().y))
        }
        site.onHover = { self.hover($0, at: place($1)) }
        site.onLeave = leave
        site.onDrop = { self.drop($0, at: place($1)) }
    }

    /// Returns whether it could be dropped there.
    @discardableResult
    func hover(_ drop: Drop, at point: Point) -> Bool {
        hovering = (drop, point)
        refresh()
        timer = timer ?? RepeatingTimer(every: 30) { [weak self] in self?.tick() }
        return scene.dropSpot != nil
    }

    func leave() {
        hovering = nil
        timer = nil
        resting.position = nil
        refresh()
    }

    /// Returns whether it was taken.
    @discardableResult
    func drop(_ drop: Drop, at point: Point) -> Bool {
        leave()
        guard let spot = scene.editing?.spot(for: drop, at: point) else { return false }
        scene.editing?.perform(drop, at: spot)
        return true
    }

    /// Call it when the rows have moved under the drag.
    func refresh() {
        let spot = hovering.flatMap { scene.editing?.spot(for: $0.drop, at: $0.point) }
        guard spot != scene.dropSpot else { return }
        scene.dropSpot = spot
        rows.queueDraw()
    }

    private func tick() {
        guard let point = hovering?.point, (0..<state.viewport.width).contains(Int(point.x)) else {
            return
        }
        let bottom = Double(state.viewport.height) - Self.edge
        let distance = Int(point.y < Self.edge ? point.y - Self.edge : max(point.y - bottom, 0))
        if distance != 0 { state.viewport.y += distance }
        let position = state.hit(at: point)?.position
        if position != resting.position {
            resting = (position, .now)
        } else if let position, resting.since.duration(to: .now) > Self.openingDelay,
            case .item = scene.dropSpot,
            let level = state.outline?.level(at: position), level.hasChildren, !level.isExpanded
        {
            state.setExpanded(true, at: position)
        }
        refresh()
    }
}
