/// Learns which items come into view and leave it.
@MainActor
public protocol DisplayDelegate<Item>: AnyObject {
    associatedtype Item

    /// Called before an item is first drawn, and again if it is updated while in view.
    func willDisplay(_ item: Item)
    /// Each `willDisplay` is matched by one of these.
    func didEndDisplaying(_ item: Item)
}

extension DisplayDelegate {
    public func willDisplay(_ item: Item) {}
    public func didEndDisplaying(_ item: Item) {}
}

/// A display delegate made of closures.
@MainActor
public final class DisplayHandler<Item>: DisplayDelegate {
    private let onAppear: (Item) -> Void
    private let onDisappear: (Item) -> Void

    /// The closures are called as the delegate's methods are.
    public init(
        willDisplay: @escaping (Item) -> Void = { _ in },
        didEndDisplaying: @escaping (Item) -> Void = { _ in }
    ) {
        onAppear = willDisplay
        onDisappear = didEndDisplaying
    }

    public func willDisplay(_ item: Item) { onAppear(item) }
    public func didEndDisplaying(_ item: Item) { onDisappear(item) }
}

/// Tells a display delegate of each change to the items in view.
@MainActor
final class DisplayReporter<Item> {
    var delegate: (any DisplayDelegate<Item>)? {
        didSet { shown = [] }
    }

    /// The position is nil for an item that has gone or has been updated.
    private var shown: [(position: Int?, item: Item)] = []

    func follow(_ relocate: Relocation<Item>, updated: RangeSet<Int>) {
        shown = shown.map { position, item in
            (
                position.flatMap { relocate($0, item) }.flatMap { updated.contains($0) ? nil : $0 },
                item
            )
        }
    }

    func report(_ visible: RangeSet<Int>, item: (Int) -> Item) {
        guard let delegate else { return }
        let gone = shown.filter { $0.position.map(visible.contains) != true }
        shown.removeAll { $0.position.map(visible.contains) != true }
        let new = visible.subtracting(RangeSet(values: shown.compactMap(\.position))).ranges
            .joined().map {
                (position: Int?($0), item: item($0))
            }
        shown += new
        for entry in gone { delegate.didEndDisplaying(entry.item) }
        for entry in new { delegate.willDisplay(entry.item) }
    }
}
