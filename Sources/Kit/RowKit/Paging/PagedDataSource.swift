import Translation

/// A list that is fetched a page at a time, as its tables come near each page.
///
/// Rows are placeholders until their page arrives. A fetch that is no longer needed is cancelled, and one
/// that fails is tried again only on ``retry()``.
@MainActor
public final class PagedDataSource<Element>: TableDataSource, SelfContainedSource {
    /// A row, which may not have its element yet.
    public typealias Item = Paged<Element>

    /// Beyond so many loaded rows, those far from any view are let go of.
    private static var rowsKept: Int { 20_000 }

    public let changes: ChangeNotifier = ChangeNotifier()
    public var editor: (any ItemEditor<Paged<Element>>)?
    /// The number of rows. Until the total is known, it includes a page of placeholders at the end.
    public private(set) var count: Int

    private let pageSize: Int
    private let fetch: @MainActor (Range<Int>) async throws -> Page<Element>
    private var contents: [Int: Paged<Element>.Content] = [:]
    /// Rows that stay on show while they are fetched again.
    private var outdated = RangeSet<Int>()
    private var hasFoundEnd = false
    private var era = PagingEra()
    private var demands: [ObjectIdentifier: RangeSet<Int>] = [:]
    private var fetches: [Int: Task<Void, Never>] = [:]

    /// - Parameters:
    ///   - pageSize: How many items to ask for at a time.
    ///   - fetch: Gets the items at some positions. The description of an error is shown to the user.
    public init(
        pageSize: Int = 50,
        fetch: @escaping @MainActor (_ positions: Range<Int>) async throws -> Page<Element>
    ) {
        self.pageSize = max(pageSize, 1)
        self.fetch = fetch
        count = self.pageSize
    }

    deinit { for task in fetches.values { task.cancel() } }

    /// Whether any page is being fetched.
    public var isLoading: Bool { !fetches.isEmpty }

    /// Starts again from nothing, as for a new search. The selection is cleared.
    public func reload() {
        hasFoundEnd = false
        apply(Changeset(removed: RangeSet(0..<count), inserted: RangeSet(0..<pageSize)))
    }

    /// Fetches the rows again as they come near the view. Until then the old ones stay, and so does the selection.
    public func refresh() {
        guard count > 0 else { return reload() }
        apply(Changeset(updated: RangeSet(0..<count)))
        hasFoundEnd = false
    }

    /// Takes up a change that has been made on the server. Inserted and updated rows are fetched, and the
    /// others are kept.
    public func apply(_ changeset: Changeset) {
        // A page that is on its way may be from before the change.
        for task in fetches.values { task.cancel() }
        fetches = [:]
        changes.update {
            let kept = contents.compactMap { position, content in
                changeset.newPosition(of: position).map { ($0, content) }
            }
            contents = Dictionary(uniqueKeysWithValues: kept)
            outdated = changeset.newPositions(of: outdated).union(changeset.updatedRanges)
            demands = demands.mapValues(changeset.newPositions)
            count = count(after: changeset)
            if changeset.movesItems { era = era.close(with: changeset) }
            return changeset
        }
        fetchWhatIsNeeded()
    }

    /// Fetches the pages that failed again.
    public func retry() {
        let failed = contents.filter { if case .failed = $0.value { true } else { false } }.keys
        changes.update {
            for position in failed { contents[position] = nil }
            return Changeset(updated: RangeSet(values: failed))
        }
        fetchWhatIsNeeded()
    }

    public var isLazy: Bool { true }

    public var frozenItems: ((IndexPath) -> Paged<Element>)? {
        { [contents, era] in
            Paged(position: $0.row, content: contents[$0.row] ?? .loading, era: era)
        }
    }

    public func itemCount(inSection section: Int) -> Int { count }

    public func item(at indexPath: IndexPath) -> Paged<Element> {
        Paged(position: indexPath.row, content: contents[indexPath.row] ?? .loading, era: era)
    }

    public func indexPath(of item: Paged<Element>) -> IndexPath? {
        item.era.follow(item.position, to: era).flatMap { $0 < count ? IndexPath(row: $0) : nil }
    }

    /// While the end is not known, a change may lie beyond the rows so far, and placeholders must remain to lead on.
    private func count(after changeset: Changeset) -> Int {
        var total = count - changeset.removedRanges.intersection(RangeSet(0..<count)).valueCount
        for range in changeset.insertedRanges.ranges where range.lowerBound <= total {
            total += range.count
        }
        return hasFoundEnd ? total : max(total, (contents.keys.max() ?? -1) + 1 + pageSize)
    }

    private var demand: RangeSet<Int> {
        demands.values.reduce(RangeSet()) { $0.union($1) }.intersection(RangeSet(0..<count))
    }

    private func isMissing(_ position: Int) -> Bool {
        contents[position] == nil || outdated.contains(position)
    }

    private func fetchWhatIsNeeded() {
        let pages = Set(demand.ranges.joined().filter(isMissing).map { $0 / pageSize })
        for page in fetches.keys where !pages.contains(page) {
            fetches.removeValue(forKey: page)?.cancel()
        }
        for page in pages.sorted() where fetches[page] == nil {
            let whole = page * pageSize..<(page + 1) * pageSize
            // A server may give fewer items than it is asked for, and is then asked for the rest.
            let positions = whole.drop { !isMissing($0) }
            fetches[page] = Task { [weak self, fetch] in
                guard !Task.isCancelled else { return }
                do {
                    let result = try await fetch(positions)
                    if !Task.isCancelled { self?.receive(result, for: positions) }
                } catch {
                    if !Task.isCancelled { self?.fail(positions, because: error.shownMessage) }
                }
            }
        }
    }

    private func receive(_ page: Page<Element>, for positions: Range<Int>) {
        let end = positions.lowerBound + page.items.count
        if page.items.isEmpty, page.totalCount ?? 0 > end {
            return fail(positions, because: tr("No items came, though more were promised"))
        }
        let isLast = page.items.count < positions.count
        let total =
            page.totalCount ?? (isLast ? end : hasFoundEnd ? count : max(count, end + pageSize))
        hasFoundEnd = hasFoundEnd || page.totalCount != nil || isLast
        store(page.items.map { .loaded($0) }, from: positions.lowerBound, total: max(total, 0))
    }

    private func fail(_ positions: Range<Int>, because message: String) {
        let failure = Paged<Element>.Content.failed(message: message) { [weak self] in self?.retry()
        }
        store(
            positions.map { isMissing($0) ? failure : contents[$0] ?? failure },
            from: positions.lowerBound, total: count)
    }

    private func store(_ new: [Paged<Element>.Content], from start: Int, total: Int) {
        fetches[start / pageSize] = nil
        changes.update {
            let stored = (start..<start + new.count).clamped(to: 0..<total)
            let common = min(count, total)
            let changeset = Changeset(
                removed: RangeSet(common..<count), inserted: RangeSet(common..<total),
                updated: RangeSet(stored.clamped(to: 0..<common)))
            if total < count || contents.count > Self.rowsKept {
                keepOnlyRows(nearDemandAndBefore: total)
            }
            for (position, content) in zip(stored, new) { contents[position] = content }
            outdated.remove(contentsOf: stored)
            count = total
            return changeset
        }
        fetchWhatIsNeeded()
    }

    private func keepOnlyRows(nearDemandAndBefore end: Int) {
        let reach = Self.rowsKept / 4
        let near = RangeSet(demand.ranges.map { $0.lowerBound - reach..<$0.upperBound + reach })
        contents = contents.filter { $0.key < end && near.contains($0.key) }
    }
}

extension PagedDataSource: DemandDrivenSource {
    func setDemand(_ positions: RangeSet<Int>, of table: ObjectIdentifier) {
        guard positions != demands[table] ?? RangeSet() else { return }
        demands[table] = positions.isEmpty ? nil : positions
        fetchWhatIsNeeded()
    }
}
