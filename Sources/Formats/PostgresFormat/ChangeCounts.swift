import RowanSupport
import Translation

/// Rows that a write has deleted or changed besides its own.
struct OtherChanges: Error {
    /// By the names of their tables.
    var counts: [String: Int]

    var question: DataError {
        let parts = counts.sorted(by: <).map { tr("%s of %s", $1.counting(.rows), $0) }
        return .sideEffect(
            .changesOtherRows,
            tr(
                "A foreign key or a trigger would also delete or change %s",
                parts.joined(separator: ", ")))
    }
}

/// How many rows of each table a transaction has deleted or changed so far, by the server's own statistics.
///
/// They include what foreign keys, triggers and rules have done, at any depth and in rows that the user may not see. No
/// reading of the catalogue or of the rows could foretell all that. A partition counts towards its table.
struct ChangeCounts {
    private var tables: [String: (name: String, count: Int)] = [:]

    /// What was rolled back to a savepoint stays counted.
    init(on connection: Connection) throws {
        let rows = try connection.texts(
            """
            SELECT r.oid, nspname || '.' || relname, sum(changed) FROM (
                SELECT oid, pg_stat_get_xact_tuples_updated(oid) + pg_stat_get_xact_tuples_deleted(oid) AS changed
                FROM pg_catalog.pg_class WHERE relkind = 'r' AND relpersistence <> 't' OFFSET 0) c
                JOIN pg_catalog.pg_class r ON r.oid = CASE WHEN changed > 0 THEN coalesce(CAST(pg_partition_root(c.oid) AS oid), c.oid) END
                JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
            WHERE changed > 0 AND nspname <> 'pg_catalog' GROUP BY 1, 2
            """)
        for row in rows { tables[row[0]] = (row[1], Int(row[2]) ?? 0) }
    }

    /// Nil unless more rows have changed since `earlier` than the save's own. Those are by `rootOID`.
    func excess(since earlier: ChangeCounts, own: [String: Int]) -> OtherChanges? {
        var counts: [String: Int] = [:]
        for (oid, table) in tables {
            let count = table.count - (earlier.tables[oid]?.count ?? 0) - (own[oid] ?? 0)
            if count > 0 { counts[table.name] = count }
        }
        return counts.isEmpty ? nil : OtherChanges(counts: counts)
    }

    /// Throws if the transaction has truncated a table or written to a foreign one. Its locks tell, and the statistics do not.
    static func requireNothingUncounted(on connection: Connection) throws {
        let names = try connection.texts(
            """
            SELECT DISTINCT nspname || '.' || relname
            FROM pg_catalog.pg_locks JOIN pg_catalog.pg_class c ON c.oid = relation JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
            WHERE pid = pg_backend_pid() AND locktype = 'relation' AND relpersistence <> 't'
                AND (relkind = 'r' AND mode = 'AccessExclusiveLock' OR relkind = 'f' AND mode = 'RowExclusiveLock') ORDER BY 1
            """
        ).map { $0[0] }
        guard !names.isEmpty else { return }
        throw DataError.sideEffect(
            .changesOtherRows,
            tr("A trigger may also delete or change rows of %s", names.joined(separator: ", ")))
    }

    /// The question for the user, if the server keeps no statistics and a write to the table may change other rows.
    static func doubt(about relation: Relation, on connection: Connection) throws -> DataError? {
        let answer = try connection.texts(
            """
            WITH tree AS (SELECT CAST($1 AS oid) UNION SELECT CAST(relid AS oid) FROM pg_partition_tree(CAST($1 AS oid)))
            SELECT current_setting('track_counts') = 'off' AND (
                EXISTS (SELECT FROM pg_catalog.pg_rewrite WHERE ev_class IN (TABLE tree))
                OR EXISTS (SELECT FROM pg_catalog.pg_trigger WHERE tgrelid IN (TABLE tree)
                    AND (NOT tgisinternal OR CAST(CAST(tgfoid AS regproc) AS text) ~ 'cascade|setnull|setdefault')))
            """, relation.rootOID)
        guard answer == [["true"]] else { return nil }
        return .sideEffect(
            .changesOtherRows,
            tr(
                "A foreign key or a trigger of %s may also delete or change other rows. The server does not count them, since track_counts is off",
                relation.table.name))
    }
}
