import RowanSupport
import RowanTables
import Translation

/// One query that only reads, over some tables. Each run uses up a DuckDB.
package struct SQLQuery: Sendable {
    package struct Answer: Sendable {
        package let table: any Table
        /// What the query could not take into account.
        package let findings: [Finding]

        package init(table: any Table, findings: [Finding]) {
            self.table = table
            self.findings = findings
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
        let (columns, findings) = try run(in: database, progress: progress, receive: spool.append) {
            parsed in
            try tables.filter { parsed.tableUses.contains(where: $0.isNamed) }.compactMap { table in

                guard let opened = try table.ref?.open(progress: progress.part(0, 0.2)) else {
                    return nil
                }
                return try QueriedTable(
                    table, holding: opened.table.onlyRecords, hasNulls: opened.source.hasNulls,
                    warnings: opened.source.status.warnings.filter { $0.kind != .otherTables },
                    in: parsed)
            }
        }
        return Answer(table: SpooledTable(spool, schema: Schema(columns)), findings: findings)
    }

    /// `open` gives the tables that the query uses, or refuses it.
    func run(
        in database: DuckDB, progress: WorkProgress, receive: (RecordBatch) throws -> Void,
        open: (ParsedQuery) throws -> [QueriedTable]
    ) throws -> (columns: [Column], findings: [Finding]) {

        let parsed = try ParsedQuery(text, in: database, progress: progress)

        guard !parsed.listsTables else {
            throw SQLError(tr("The tables are %s. DESCRIBE lists the columns of one", knownNames))
        }
        var used = try open(parsed)
        defer { withExtendedLifetime(used) {} }
        database.confine(to: used.flatMap(\.files))
        for table in used { try table.declare(in: database) }
        try findMistakes(in: database, progress: progress)
        for index in used.indices {
            try used[index].stage(progress: progress.part(0.2, 0.7).part(index, of: used.count))
        }
        let adapter = try QueryAdapter(parsed, over: &used, progress: progress.part(0.7, 0.8)) {
            try database.naming(columnsOf: parsed.root, progress: progress)
        }
        let exact = try prepare(
            parsed, adapter: adapter, over: &used, in: database, progress: progress)
        let findings = used.enumerated().flatMap { index, table in
            table.findings(
                calculated: Set(adapter.calculated.filter { $0.table == index }.map(\.index)))
        }
        do {
            return (
                try read(
                    exact, textResults: adapter.textResults,
                    durations: Spelling(ofDurationsFrom: adapter.columns), in: database,
                    progress: progress,
                    receive: receive), findings
            )
        } catch let error as SQLError
            where exact != text || adapter.columns.contains(where: \.isPaired)
        {
            // The places are not those of the user's text.
            guard error.description.contains(PairedCell.valueName),
                let column = adapter.columns.first(where: \.isPaired)
            else { throw SQLError(error.description) }
            throw SQLError.cannotKeep(column)
        }
    }

    /// Throws what is wrong with the query, unless the cells may yet give its columns other types.
    private func findMistakes(in database: DuckDB, progress: WorkProgress) throws {
        guard
            let message = try database.plan(of: text, progress: progress)["error_message"]
                as? String,
            !message.contains(
                /^(No function matches|Cannot (compare|mix|combine)|(Referenced c|C)olumn "*( .*|.* )"+ (in \w+ list )?not found)/
            )
        else { return }
        _ = try explainingMissingTables {
            try database.columns(of: SQLText.subquery(text), progress: progress)
        }
    }

    /// Defines the tables, and returns the text to run on them.
    private func prepare(
        _ parsed: ParsedQuery, adapter: QueryAdapter, over used: inout [QueriedTable],
        in database: DuckDB, progress: WorkProgress
    ) throws -> String {
        let columns = adapter.columns
        func define(hasRows: Bool) throws {
            for (index, table) in used.enumerated() {
                try table.define(
                    columns.filter { $0.id.table == index }, offsetsCount: adapter.offsetsCount,
                    hasRows: hasRows, in: database)
            }
        }
        try define(hasRows: false)
        if adapter.rewritten != nil {
            PairedCell.macros(for: columns.filter(\.isPaired)).forEach(
                database.send)
        }
        let adapted =
            try adapter.rewritten.map { try database.texts(of: [$0], progress: progress)[0] }
            ?? text
        if columns.contains(where: \.isText) {
            try CodeGuard(database: database, progress: progress).check(adapted)
        }
        let exact = try DecimalGuard(database: database, progress: progress).exact(
            adapted, query: adapter.rewritten ?? parsed.root
        ) { limit in
            for index in used.indices { used[index].wholeDigitLimit = limit }
            try define(hasRows: false)
        }
        try define(hasRows: true)
        return exact
    }

    private func read(
        _ text: String, textResults: [Bool], durations: Spelling?, in database: DuckDB,
        progress: WorkProgress,
        receive: (RecordBatch) throws -> Void
    ) throws -> [Column] {
        let source = SQLText.subquery(text)
        let columns = try explainingMissingTables {
            try database.columns(of: source, progress: progress)
        }
        guard columns.count <= Limits.columns else { throw DataError.tooManyColumns }
        let valueTypes = columns.map { PairedCell.valueType(in: $0.type) }
        let areTexts = columns.indices.map {
            valueTypes[$0] != nil && textResults.count == columns.count && textResults[$0]
        }
        let spellings = columns.indices.map {
            !areTexts[$0] && (valueTypes[$0] ?? columns[$0].type).columnType == .duration
                ? durations : nil
        }
        let texts = columns.indices.map { index in
            let text =
                valueTypes[index].map { PairedCell.text(of: "#\(index + 1)", isZoned: $0.isZoned) }
                ?? columns[index].type.text(of: "#\(index + 1)")
            return spellings[index]?.duration(ofText: "(\(text))::VARCHAR") ?? text
        }
        try database.read(
            "SELECT \(texts.joined(separator: ", ")) FROM \(source)",
            with: ReplyParser(blobs: Set(columns.indices.filter { columns[$0].type.isBlob })),
            progress: progress, receive: receive)
        return columns.enumerated().map { index, column in
            if let spelling = spellings[index] {
                var durations = Column(name: column.name, declaredType: .duration)
                durations.spelling = spelling
                return durations
            }
            return valueTypes[index].map {
                Column(name: column.name, declaredType: areTexts[index] ? .text : $0.columnType)
            }
                ?? column.type.column(named: column.name)
        }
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
