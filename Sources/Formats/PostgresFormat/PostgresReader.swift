import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSQL
import RowanServers
import RowanSupport
import RowanTables
import Synchronization
import Translation

extension Format {
    package static let postgres: Format = .server(
        name: "PostgreSQL", schemes: ["postgresql", "postgres"],
        example: "postgresql://user@host/database"
    ) { try PostgresReader($0, options: $1) }
}

/// Reads one table of a PostgreSQL database, follows its keys and saves its edits.
final class PostgresReader: TransactionalWriter {
    let server: PostgresServer
    /// Nil in a database with no tables.
    let relation: Relation?
    let pages: ServerReader
    /// A commit whose answer never came.
    let doubtfulCommit = Mutex<Commit?>(nil)
    private let relations = Mutex<[String: Relation]>([:])

    /// With no table named, it opens the first.
    init(_ address: ServerAddress, options: ReadOptions) throws {
        let server = PostgresServer(address)
        let names = try server.tableNames()
        self.server = server
        relation = try (options.table ?? (options.needsTable ? names.first : nil)).map {
            try Relation(named: $0, on: server)
        }
        pages = try ServerReader(
            relation?.table, on: server,
            summary: FormatSummary(identifier: "postgresql", title: "PostgreSQL"),
            tableNames: names
                + [relation?.table.name].compactMap { $0 }.filter { !names.contains($0) })
    }

    var summary: FormatSummary { pages.summary }
    var tracker: LoadTracker { pages.tracker }
    var declaresTypes: Bool { true }
    var abilities: EditAbilities {
        relation?.abilities ?? .readOnly(because: tr("The database has no tables"))
    }

    func start() throws { try pages.start() }
    func tableNames() throws -> [String]? { try pages.tableNames() }
    func count(past row: Int, progress: WorkProgress) throws {
        try pages.count(past: row, progress: progress)
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try pages.read(rows, columns: columns)
    }

    func capability<Capability>(_ type: Capability.Type) -> Capability? {
        self as? Capability ?? pages.capability(type)
    }

    static func save(together jobs: [SaveJob]) throws -> [SaveReceipt] {
        try Transaction(jobs).run()
    }

    private func relation(named name: String) throws -> Relation {
        if let known = relations.withLock({ $0[name] }) { return known }
        let found = try Relation(named: name, on: server)
        relations.withLock { $0[name] = found }
        return found
    }
}

extension PostgresReader: TableListing {
    func columns(of table: String) throws -> [ListedColumn] {
        try relation(named: table).listedColumns
    }

    func rowCount(of table: String) -> Int? { nil }
}

extension PostgresReader: KeyFollowing {
    func follow(_ key: ForeignKey, from record: Record) throws -> Record {
        let parent = try relation(named: key.table)
        guard let fields = try find(in: parent, by: key, key.columns.map { record.fields[$0] })
        else {
            throw DataError.noSuchRecord(table: key.table)
        }
        return Record(columns: parent.table.columns.map(\.column), fields: fields)
    }

    /// One statement asks for many, since each costs a trip to the server.
    func names(by key: ForeignKey, of values: [[Field]]) throws -> [String?] {
        let parent = try relation(named: key.table)
        let asked = values.filter { !$0.contains { $0.text.isEmpty } }
        guard let name = Self.nameExpression(of: parent), !asked.isEmpty else {
            return values.map { _ in nil }
        }
        var writer = SQLWriter(parent.table, in: server)
        let list = try asked.map {
            "(SELECT \(name) FROM \(parent.table.reference) WHERE \(try writer.matching($0, at: parent.places(of: key.targets))))"
        }
        let names =
            try server.start(writer.statement("SELECT " + list.joined(separator: ", "))).rows()
            .first ?? []
        let found = Dictionary(zip(asked, names.map(\.text))) { first, _ in first }
        return values.map { found[$0].flatMap { $0.isEmpty ? nil : $0 } }
    }

    /// An exact match comes first, and then the names that start with the text.
    func choices(for key: ForeignKey, containing text: String, limit: Int) throws -> [KeyChoice] {
        let parent = try relation(named: key.table)
        let target = "CAST(\((key.targets.first ?? "").asIdentifier) AS text)"
        let name = Self.nameExpression(of: parent)
        let label = "lower(\(name ?? target))"
        return try server.texts(
            """
            SELECT \(target), \(name ?? "''") FROM \(parent.table.reference) WHERE \(target) = $1 OR strpos(\(label), lower($1)) > 0
            ORDER BY \(target) <> $1 AND \(label) <> lower($1), strpos(\(label), lower($1)) <> 1, \(label) LIMIT \(limit)
            """, text
        ).map { row in KeyChoice(key: row[0], name: name.map { _ in row[1] }) }
    }

    func references(to record: Record, of table: String) throws -> [Reference] {
        let parent = try relation(named: table)
        guard record.fields.count == parent.listedColumns.count else {
            throw DataError.changedOnServer
        }
        return try parent.references.compactMap { link in
            try parent.counting(link, to: record.fields, on: server).map {
                Reference(
                    table: link.child, columns: link.childColumns,
                    values: parent.places(of: link.parentColumns).map { record.fields[$0].text },
                    count: try server.start($0).countedRows())
            }
        }
    }

    private func find(in parent: Relation, by key: ForeignKey, _ values: [Field]) throws -> [Field]?
    {
        var writer = SQLWriter(parent.table, in: server)
        let condition = try writer.matching(values, at: parent.places(of: key.targets))
        return try server.start(
            writer.statement("SELECT * FROM \(parent.table.reference) WHERE \(condition)")
        ).rows().first
    }

    private static func nameExpression(of relation: Relation) -> String? {
        let bareName = String(relation.table.name.drop { $0 != "." }.dropFirst())
        let parts = relation.listedColumns.namingColumns(ofTable: bareName).map(\.name.asIdentifier)
        return parts.isEmpty ? nil : "left(concat_ws(' ', \(parts.joined(separator: ", "))), 200)"
    }
}
