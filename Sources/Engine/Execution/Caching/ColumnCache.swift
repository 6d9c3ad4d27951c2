import RowanSupport
import RowanTables
import Synchronization

/// Keeps the columns of one source that queries have used. All sources share one budget, within which
/// the columns that were used last stay.
package final class ColumnCache: Sendable {
    private struct Entry {
        let owner: ObjectIdentifier
        let id: ColumnID
        /// Nil for one that has proved unfit to keep.
        let column: CachedColumn?
    }

    /// The newest is last.
    private static let entries = Mutex<[Entry]>([])
    private static let columnBudget = Limits.cachedBytes / 2
    private static let mostEntries = 1000

    package init() {}

    deinit {
        let owner = ObjectIdentifier(self)
        // A source may be closed on the main thread, and giving back much memory takes a while.
        let dropped = Self.entries.withLock { entries in
            defer { entries.removeAll { $0.owner == owner } }
            return entries.filter { $0.owner == owner }
        }
        if !dropped.isEmpty { WorkPool.submit(.background, progress: nil) { _ = dropped } }
    }

    /// Reads the column if it must, unless `rows` are so few that reading them alone is quicker.
    fileprivate func column(
        _ id: ColumnID, of table: any VersionedTable, toRead rows: RowList?, progress: WorkProgress
    )
        throws -> CachedColumn?
    {
        let owner = ObjectIdentifier(self)
        let entry = Self.entries.withLock { $0.last { $0.owner == owner && $0.id == id } }
        let budget = Self.columnBudget - 4 * table.rowCount
        guard budget > 0, entry == nil || entry?.column != nil else { return nil }
        var column: CachedColumn?
        do {
            column = try entry?.column?.updated(to: table, budget: budget, progress: progress)
            if column == nil {
                guard let rows, rows.count >= table.rowCount / 256 else { return nil }
                column = try CachedColumn(id, of: table, budget: budget, progress: progress)
            }
        } catch is OverBudget {
        }
        keep(Entry(owner: owner, id: id, column: column))
        return column
    }

    fileprivate func has(_ id: ColumnID) -> Bool {
        let owner = ObjectIdentifier(self)
        return Self.entries.withLock {
            $0.contains { $0.owner == owner && $0.id == id && $0.column != nil }
        }
    }

    private func keep(_ entry: Entry) {
        Self.entries.withLock { entries in
            entries.removeAll { $0.owner == entry.owner && $0.id == entry.id }
            entries.append(entry)
            var total = entries.reduce(0) { $0 + ($1.column?.byteCount ?? 0) }
            while entries.count > 1, total > Limits.cachedBytes || entries.count > Self.mostEntries
            {
                total -= entries.removeFirst().column?.byteCount ?? 0
            }
        }
    }
}

extension Table {
    /// Nil if the table has no cache.
    func uncached(among ids: Set<ColumnID>) -> Set<ColumnID>? {
        capability(ColumnCache.self).map { cache in ids.filter { !cache.has($0) } }
    }

    /// Nil if the table has no cache, or the column is not to be in it. With no `rows`, it is not read in.
    func cachedColumn(_ id: ColumnID, toRead rows: RowList?, progress: WorkProgress) throws
        -> CachedColumn?
    {
        guard extent.isExact, let versioned = self as? any VersionedTable else { return nil }
        return try capability(ColumnCache.self)?.column(
            id, of: versioned, toRead: rows, progress: progress)
    }
}
