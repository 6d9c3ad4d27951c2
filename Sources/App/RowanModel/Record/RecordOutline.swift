import RowKit

/// The rows of the record pane: a presenter's fields, with objects and arrays as branches.
@MainActor
package final class RecordOutline {
    /// Branches start expanded until the outline has about so many rows.
    private static let openRowCount = 60

    package private(set) lazy var source: OutlineDataSource<RecordItem> = OutlineDataSource(
        hasChildren: { $0.children != nil },
        children: { [weak self] in $0.map { $0.children?() ?? [] } ?? self?.items ?? [] })

    package private(set) var items: [RecordItem] = []
    /// The branches that have been shown before, and so are as the user left them.
    private var seen: Set<String> = []

    package init() {}

    package private(set) var hasBranches: Bool = false

    package func show(_ presenter: RecordPresenter?) {
        let next = presenter?.items ?? []
        source.reload {
            items = next
            hasBranches = next.contains { $0.children != nil }
        }
        source.changes.contentDidChange()
        var branches = items.filter { $0.children != nil }[...]
        var present: Set<String> = []
        while let branch = branches.popFirst(), present.count < Self.openRowCount {
            present.insert(branch.id)
            if !seen.contains(branch.id), source.itemCount(inSection: 0) < Self.openRowCount {
                source.expand(branch)
            }
            if source.isExpanded(branch) {
                branches += branch.children?().filter { $0.children != nil } ?? []
            }
        }
        seen = present
    }
}
