/// Learns which items will soon be needed: those in view, and a screenful on either side.
///
/// While the scrollbar is being dragged, nothing is asked for until it comes to rest.
@MainActor
public protocol PrefetchDelegate: AnyObject {
    /// The positions count from 0 across all sections. None is named again unless it has been cancelled, or
    /// the source has been reloaded.
    func prefetch(_ positions: RangeSet<Int>)
    /// These are no longer near the view. Their loading may have finished long ago.
    func cancelPrefetching(_ positions: RangeSet<Int>)
}

extension PrefetchDelegate {
    public func cancelPrefetching(_ positions: RangeSet<Int>) {}
}

/// A source that loads what its tables need by itself.
@MainActor
protocol DemandDrivenSource: AnyObject {
    func refresh()
    func setDemand(_ positions: RangeSet<Int>, of table: ObjectIdentifier)
}

/// Turns what is near the view into requests and cancellations.
@MainActor
final class Prefetcher {
    /// How long the scrollbar has to be still, to count as resting.
    private static let rest = Duration.milliseconds(200)

    var delegate: (any PrefetchDelegate)? {
        didSet { requested = RangeSet() }
    }

    weak var source: (any DemandDrivenSource)? {
        willSet {
            if newValue !== source { source?.setDemand(RangeSet(), of: ObjectIdentifier(self)) }
        }
    }

    private var requested = RangeSet<Int>()
    private var wanted = RangeSet<Int>()
    private var waiting: Task<Void, Never>?

    deinit { waiting?.cancel() }

    /// Without a changeset, nothing is known of the earlier requests.
    func follow(_ changeset: Changeset?) {
        requested = changeset?.newPositions(of: requested) ?? RangeSet()
        wanted = requested
    }

    /// Call it at each step of a drag of the scrollbar.
    func waitForRest() {
        guard delegate != nil || source != nil else { return }
        waiting?.cancel()
        waiting = Task { [weak self] in
            guard (try? await Task.sleep(for: Self.rest)) != nil, !Task.isCancelled, let self else {
                return
            }
            waiting = nil
            update(to: wanted)
        }
    }

    func update(to positions: RangeSet<Int>) {
        wanted = positions
        let old = requested
        let new = waiting == nil ? positions : positions.intersection(old)
        requested = new
        source?.setDemand(new, of: ObjectIdentifier(self))
        if case let dropped = old.subtracting(new), !dropped.isEmpty {
            delegate?.cancelPrefetching(dropped)
        }
        if case let added = new.subtracting(old), !added.isEmpty { delegate?.prefetch(added) }
    }
}
