import FileSupport
import TableCore
import Translation

/// One query that only reads, over some tables. Each run uses up a DuckDB.
package struct SQLQuery: Sendable {
    package struct Answer: Sendable {
        package let table: any Table
        /// What the query could not take into account.
        package let notes: [String]

        package init(table: any Table, notes: [String]) {
            self.table = table
            self.notes = notes
        }
    }

    private let text: String
    private let tables: [SQLTable]

    /// Of tables with the same name, the first counts.
    package init(_ text: String, over tables: [SQLTable]) {
        var seen = Set<String>()
        self.text = text
        self.tables = tables.filter { seen.insert($0.quotedReference.lowercased()).inserted }
    }

    /// It throws an `SQLError` for what is wrong with the query.
    package func run(in database: DuckDB, progress: WorkProgress) throws -> Answer {
        let spool = try BatchSpool()
        let (columns, notes) = try run(
            in: database, progress: progress, check: { _ in }, receive: spool.append)
        return Answer(table: SpooledTable(spool, schema: Schema(columns)), notes: notes)
    }

    /// `check` may refuse the query before any table is opened.
    func run(
        in database: DuckDB, progress: WorkProgress, check: (ParsedQuery) throws -> Void,
        receive: (RecordBatch) throws -> Void
    ) throws -> (columns: [Column], notes: [String]) {

        let parsed = try ParsedQuery(text, in: database, progress: progress)
        try check(parsed)
        guard !parsed.listsTables else {
            throw SQLError(tr("The tables are %s. DESCRIBE lists the columns of one", knownNames))
        }
        let used = try tables.compactMap {
            try QueriedTable($0, in: parsed, progress: progress.part(0, 0.2))
        }
        defer { withExtendedLifetime(used) {} }
        database.confine(to: used.map(\.file))
        for table in used { try table.declare(in: database) }
        let source = SQLText.subquery(text)
        let declared = try explainingMissingTables {
            try database.columns(of: source, progress: progress)
        }

        let notes = try used.enumerated().flatMap { index, table in
            let share = 0.5 / Double(used.count)
            return try table.stage(
                in: database,
                progress: progress.part(
                    0.2 + Double(index) * share, 0.2 + Double(index + 1) * share))
        }
        // The rows have settled how many digits the numbers have.
        let columns =
            try used.contains(where: \.needsStaging)
            ? database.columns(of: source, progress: progress) : declared
        guard columns.count <= Limits.columns else { throw DataError.tooManyColumns }
        let texts = columns.indices.map { columns[$0].type.text(of: "#\($0 + 1)") }
        try database.read(
            "SELECT \(texts.joined(separator: ", ")) FROM \(source)",
            with: ReplyParser(blobs: Set(columns.indices.filter { columns[$0].type.isBlob })),
            progress: progress, receive: receive)
        return (columns.map { $0.type.column(named: $0.name) }, notes)
    }

    private var knownNames: String { tables.prefix(40).map(\.reference).joined(separator: ", ") }

    /// DuckDB knows only the tables that the query names, so its own suggestions are of no use.
    private func explainingMissingTables<Result>(_ work: () throws -> Result) throws -> Result {
        do { return try work() } catch let error as SQLError {
            guard
                let name = error.description.firstMatch(
                    of: /^Table with name "?(.*?)"? does not exist|^Cannot access file "(.*?)"/)
            else { throw error }

            let missing = name.1 ?? name.2 ?? ""
            throw SQLError(
                tables.isEmpty
                    ? tr("There is no table “%s”", missing)
                    : tr("There is no table “%s”; there are %s", missing, knownNames),
                at: error.place)
        }
    }
}
