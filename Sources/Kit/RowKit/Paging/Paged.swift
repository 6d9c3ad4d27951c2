/// Some neighbouring items, as a server returns them.
public struct Page<Element> {
    public var items: [Element]
    /// How many items there are in all. If that is not known, a short page marks the end.
    public var totalCount: Int?

    public init(_ items: [Element], totalCount: Int? = nil) {
        self.items = items
        self.totalCount = totalCount
    }
}

extension Page: Sendable where Element: Sendable {}

/// One row of a ``PagedDataSource``: its value, or a placeholder for that. Its identity is its position.
public struct Paged<Element> {
    public enum Content {
        case loading
        case loaded(Element)
        case failed(message: String, retry: @MainActor () -> Void)
    }

    public let position: Int
    public let content: Content

    /// Nil until the row has been loaded.
    public var value: Element? {
        if case .loaded(let value) = content { value } else { nil }
    }
}
