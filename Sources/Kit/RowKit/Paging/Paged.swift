/// Some neighbouring items, as a server returns them.
public struct Page<Element> {
    /// The items, from the first position that was asked for.
    public var items: [Element]
    /// How many items there are in all. If that is not known, a short page marks the end.
    public var totalCount: Int?

    /// Leave the total out if it is not known.
    public init(_ items: [Element], totalCount: Int? = nil) {
        self.items = items
        self.totalCount = totalCount
    }
}

extension Page: Sendable where Element: Sendable {}

/// One row of a ``PagedDataSource``: its value, or a placeholder for that. Its identity is its place in
/// that source, which it keeps through the changes that are applied there.
public struct Paged<Element> {
    /// How far a row is with loading.
    public enum Content {
        case loading
        case loaded(Element)
        case failed(message: String, retry: @MainActor () -> Void)
    }

    /// Its place in the source, from 0.
    public let position: Int
    /// Its value, or why it has none.
    public let content: Content
    /// The state of the source in which `position` holds.
    let era: PagingEra

    /// Nil until the row has been loaded.
    public var value: Element? {
        if case .loaded(let value) = content { value } else { nil }
    }
}

/// The time between two changes that move a paged source's rows. A row that is kept holds its era, and through
/// that the changes since.
final class PagingEra {
    private(set) var end: (changeset: Changeset, next: PagingEra)?

    func close(with changeset: Changeset) -> PagingEra {
        let next = PagingEra()
        end = (changeset, next)
        return next
    }

    /// Nil if the row has gone, or is of another source.
    func follow(_ position: Int, to present: PagingEra) -> Int? {
        var era = self
        var position = position
        while let (changeset, next) = era.end {
            guard let moved = changeset.newPosition(of: position) else { return nil }
            position = moved
            era = next
        }
        return era === present ? position : nil
    }
}

/// A row of a paged source, whatever its element.
package protocol PagedRow {
    var isLoaded: Bool { get }
    var hasFailed: Bool { get }
}

extension Paged: PagedRow {
    package var isLoaded: Bool { value != nil }
    package var hasFailed: Bool { if case .failed = content { true } else { false } }
}
