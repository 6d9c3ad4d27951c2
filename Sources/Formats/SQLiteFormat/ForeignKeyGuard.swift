import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// Checks the foreign keys of one save, row by row.
///
/// SQLite's own check is deferred so that rows can be written in any order, and then it only counts. A new
/// row that takes a deleted one's key, or an old violation that is mended, would make up for a new one.
final class ForeignKeyGuard {
    /// The rows that refer to one row through one foreign key, just before that row changes.
    struct Children {
        fileprivate let constraint: KeyConstraint
        fileprivate let parentValues: [SQLValue]
        /// For a key to the same table, each child's key and then its reference.
        fileprivate let rows: [[SQLValue]]
    }

    private let job: SaveJob
    private let shape: TableShape
    private let key: TableKey
    private let statements: StatementCache
    /// Whether SQLite has been asked to act on foreign keys in this transaction.
    private let enforcesKeys: Bool
    private let name: String
    private let incoming: [KeyConstraint]
    private let outgoing: [KeyConstraint]
    /// Rows of this table that have lost their parent, and may yet be deleted or given another.
    private var orphans: [(parent: RecordID, children: Children)] = []
    private var references: [(record: RecordID, key: [SQLValue], constraint: KeyConstraint)] = []

    /// Whether a foreign key has changed rows of the table itself.
    private(set) var hasChangedOwnRows = false

    init(
        _ job: SaveJob, shape: TableShape, key: TableKey, statements: StatementCache,
        enforcesKeys: Bool
    ) {
        self.enforcesKeys = enforcesKeys
        self.job = job
        self.shape = shape
        self.key = key
        self.statements = statements
        name = shape.table.name.asIdentifier
        let keys = shape.keys.filter(\.isEnforceable)
        incoming = keys.filter { $0.parent.lowercased() == shape.table.name.lowercased() }
        outgoing = keys.filter { $0.child == shape.table.name }
    }

    /// Call it before a row is deleted, or with the columns that will be set.
    func children(of row: [SQLValue], through columns: [Int]? = nil) throws -> [Children] {
        try incoming.filter { involves($0.parentColumns, columns) }.compactMap { constraint in
            let wanted =
                constraint.isRecursive
                ? key.columns(of: "c") + ", " + list(constraint.childColumns, of: "c") : "1"
            let statement = try statements.statement(
                """
                SELECT \(wanted) FROM \(name) AS p JOIN \(constraint.child.asIdentifier) AS c ON \(constraint.joinCondition)
                WHERE \(key.matches(in: "p")) \(constraint.isRecursive ? "" : "LIMIT 1")
                """, row)
            var rows: [[SQLValue]] = []
            while try statement.step() {
                rows.append((0..<statement.columnCount).map(statement.value))
            }
            if constraint.isRecursive { rows.removeAll { $0.starts(with: row) } }
            return rows.isEmpty
                ? nil
                : Children(
                    constraint: constraint,
                    parentValues: try values(constraint.parentColumns, of: row) ?? [], rows: rows)
        }
    }

    /// `row` is the record's key now, or nil if it has been deleted.
    func didChange(_ record: RecordID, nowAt row: [SQLValue]?, parentOf all: [Children]) throws {
        for children in all {
            let constraint = children.constraint
            if let row, try values(constraint.parentColumns, of: row) == children.parentValues {
                continue
            }
            let acts =
                (row == nil ? constraint.actsOnDelete : constraint.actsOnUpdate)
                && enforcesKeys
            if acts {
                hasChangedOwnRows = hasChangedOwnRows || constraint.isRecursive
                try job.about(
                    record, column: row == nil ? nil : columnID(named: constraint.parentColumns[0])
                ) {
                    try job.request.requireConsent(
                        to: .changesOtherRows,
                        row == nil
                            ? tr(
                                "Deleting a row would also delete or change rows of %s, which no undo brings back",
                                constraint.child)
                            : tr(
                                "Changing a key would also change rows of %s, which no undo brings back",
                                constraint.child))
                }
            } else if constraint.isRecursive {
                orphans.append((record, children))
            } else {
                throw stillReferred(to: record, by: constraint)
            }
        }
    }

    /// Call it after a row has been inserted, or with the columns that were set.
    func didWrite(_ record: RecordID, at row: [SQLValue], columns: [Int]? = nil) {
        references += outgoing.filter { involves($0.childColumns, columns) }.map {
            (record, row, $0)
        }
    }

    /// Call it before any row is inserted, which might take a deleted one's key.
    func requireNoOrphans() throws {
        for (parent, children) in orphans {
            for child in children.rows
            where try values(children.constraint.childColumns, of: Array(child[..<key.length]))
                == Array(child[key.length...])
            {
                throw stillReferred(to: parent, by: children.constraint)
            }
        }
    }

    /// Throws if a row lacks its parent. Call it after all the writes.
    func requireParents() throws {
        for (record, row, constraint) in references {
            let isFilled = constraint.childColumns.map { "c.\($0.asIdentifier) IS NOT NULL" }
                .joined(separator: " AND ")
            let sql = """
                SELECT 1 FROM \(name) AS c WHERE \(key.matches(in: "c")) AND \(isFilled)
                AND NOT EXISTS (SELECT 1 FROM \(constraint.parent.asIdentifier) AS p WHERE \(constraint.joinCondition))
                """
            guard try statements.statement(sql, row).hasRow() else { continue }
            throw DataError.refused(
                tr("A foreign key would lead to no row of %s", constraint.parent)
            )
            .located(in: job.place(of: record, column: columnID(named: constraint.childColumns[0])))
        }
    }

    private func stillReferred(to record: RecordID, by constraint: KeyConstraint) -> DataError {
        DataError.refused(
            tr(
                "Rows of %s still refer to this one, through the foreign key “%s”",
                constraint.child, constraint.childColumns.joined(separator: ", "))
        ).located(in: job.place(of: record, column: columnID(named: constraint.parentColumns[0])))
    }

    /// Nil if there is no such row.
    private func values(_ columns: [String], of row: [SQLValue]) throws -> [SQLValue]? {
        let statement = try statements.statement(
            "SELECT \(list(columns, of: "p")) FROM \(name) AS p WHERE \(key.matches(in: "p"))", row)
        return try statement.step() ? columns.indices.map(statement.value) : nil
    }

    /// A computed column may follow from any other.
    private func involves(_ names: [String], _ columns: [Int]?) -> Bool {
        names.compactMap(index).contains {
            columns?.contains($0) != false || shape.columns[$0].isGenerated
        }
    }

    private func columnID(named name: String) -> ColumnID? {
        index(of: name).map(ColumnID.init(place:))
    }

    private func index(of column: String) -> Int? {
        shape.columns.firstIndex { $0.name.lowercased() == column.lowercased() }
    }

    private func list(_ columns: [String], of alias: String) -> String {
        columns.map { "\(alias).\($0.asIdentifier)" }.joined(separator: ", ")
    }
}
