import Translation

/// The statements of one save. Each names one row by its whole key, and has to change exactly that.
final class TableTransaction {
    /// See `TableSaver`.
    private(set) var keys: [Int: [SQLValue]]

    private let job: SaveJob
    private let shape: TableShape
    private let pages: KeyedPages
    private let connection: Connection
    private let name: String
    private var statements: [String: Statement] = [:]
    private var page: (number: Int, rows: [TablePast.Row]) = (-1, [])
    private var corrections: [Int: [ValueRun]] = [:]
    private var directChanges = 0

    private var edits: Edits { job.table.edits }

    init(
        _ job: SaveJob, shape: TableShape, pages: KeyedPages, keys: [Int: [SQLValue]],
        connection: Connection
    ) {
        (self.job, self.shape, self.pages, self.keys, self.connection) = (
            job, shape, pages, keys, connection
        )
        name = shape.table.name.asIdentifier
    }

    func run() throws -> SaveReceipt {
        let order = OrderDifference(from: job.saved.rows, to: edits.rows)
        let changed = edits.editedColumns(since: job.saved).filter {
            !shape.columns[$0].isGenerated
        }
        .map { (column: $0, records: edits.changedRecords(inColumn: $0, since: job.saved)) }
        let updated = RangeSet(changed.flatMap { $0.records.ranges })
        let total = order.removed.numberCount + updated.numberCount + order.added.numberCount

        try forEach(in: order.removed.ranges.joined(), of: total, delete)
        try forEach(in: updated.ranges.joined(), of: total) { record in
            try update(
                record, columns: changed.filter { $0.records.contains(record.number) }.map(\.column)
            )
        }
        // Rows that come back go first, before a new one takes their number.
        try forEach(in: order.added.ranges.joined(), of: total, insert)

        defer { statements = [:] }
        var receipt = SaveReceipt(
            corrections: corrections.mapValues {
                $0.sorted { $0.numbers.lowerBound < $1.numbers.lowerBound }
            })
        if connection.totalChanges > directChanges {
            receipt.needsReopening =
                try connection.texts("SELECT count(*) FROM \(name)")[0][0]
                != String(job.table.rowCount)
        }
        if !keys.isEmpty, !receipt.needsReopening { receipt.fileOrder = try fileOrder() }
        return receipt
    }

    /// A row that wants a unique value which another has yet to give up is tried again after the rest.
    private func forEach(
        in numbers: some Sequence<Int>, of total: Int, _ change: (RecordID) throws -> Void
    ) throws {
        var (blocked, failure) = ([Int](), (any Error)?.none)
        for number in numbers {
            try job.progress.report(total + 3 * directChanges, of: 4 * total)
            do {
                try job.about(RecordID(number: number)) { try change(RecordID(number: number)) }
            } catch RecordsError.database(let message)
                where message.hasPrefix("UNIQUE") && connection.isInTransaction
            {
                blocked.append(number)
                failure = failure ?? RecordsError.database(message)
            }
        }
        guard let failure else { return }
        guard blocked.count < numbers.count(where: { _ in true }) else { throw failure }
        try forEach(in: blocked.reversed() as [Int], of: total, change)
    }

    private func delete(_ record: RecordID) throws {
        // It may have gone along with a row of the same table.
        if job.request.acceptsSideEffects, shape.dependants.contains(shape.table.name),
            try !statement("SELECT 1 FROM \(name) WHERE \(pages.key.matches)", key(of: record))
                .step()
        {
            keys[record.number] = nil
            return
        }
        let before = connection.totalChanges
        _ = try changeOneRow("DELETE FROM \(name) WHERE \(pages.key.matches)", key(of: record))
        keys[record.number] = nil
        guard
            connection.totalChanges == before + 1 || shape.dependants.isEmpty
                || job.request.acceptsSideEffects
        else {
            throw RecordsError.sideEffect(
                tr(
                    "Deleting a row would also delete or change rows of %s, which no undo brings back",
                    shape.dependants.joined(separator: ", "))
            )
        }
    }

    private func update(_ record: RecordID, columns: [Int]) throws {
        let settings = columns.map { "\(shape.columns[$0].name.asIdentifier) = ?" }.joined(
            separator: ", ")
        let key = try changeOneRow(
            "UPDATE \(shape.conflictClause) \(name) SET \(settings) WHERE \(pages.key.matches)",
            columns.map { try value(of: record, column: $0) } + key(of: record))
        if try keys[record.number] != nil || key != original(of: record)?.key {
            keys[record.number] = key
        }
        try readBack(record, key: key)
    }

    private func insert(_ record: RecordID) throws {
        let columns = shape.columns.indices.filter {
            !shape.columns[$0].isGenerated
                && (record.storedRow != nil || edits.value(of: record, column: $0) != nil)
        }
        var names = columns.map { shape.columns[$0].name.asIdentifier }
        var values = try columns.map { try value(of: record, column: $0) }
        if record.isStored, shape.table.hasRowID, shape.serialColumn == nil,
            let key = try original(of: record)?.key,
            try !statement("SELECT 1 FROM \(name) WHERE \(pages.key.matches)", key).step()
        {
            names.append(pages.key.columns)
            values += key
        }
        let content =
            names.isEmpty
            ? "DEFAULT VALUES"
            : "(\(names.joined(separator: ", "))) VALUES (\(names.map { _ in "?" }.joined(separator: ", ")))"
        let key = try changeOneRow("INSERT \(shape.conflictClause) INTO \(name) \(content)", values)
        keys[record.number] = key
        try readBack(record, key: key)
    }

    /// Returns the row's key.
    private func changeOneRow(_ sql: String, _ values: [SQLValue]) throws -> [SQLValue] {
        let statement = try statement("\(sql) RETURNING \(pages.key.columns)", values)
        var changed: [[SQLValue]] = []
        while try statement.step() { changed.append(pages.key.values(at: statement)) }
        guard changed.count == 1 else {
            throw RecordsError.refused(
                tr(
                    "The edit would change %s of the database, and not one",
                    changed.count.counting(.rows))
            )
        }
        directChanges += 1
        return changed[0]
    }

    /// Defaults, triggers and the columns' types all have their say in what is stored.
    private func readBack(_ record: RecordID, key: [SQLValue]) throws {
        let statement = try statement("SELECT * FROM \(name) WHERE \(pages.key.matches)", key)
        guard try statement.step() else { return }
        let old = try original(of: record)?.values
        for column in shape.columns.indices {
            let (now, stored) = (statement.value(column).field, old?[column].field ?? Field(""))
            guard now != edits.value(of: record, column: column) ?? stored else { continue }
            corrections[column, default: []].append(ValueRun(record, now == stored ? nil : now))
        }
    }

    private func value(of record: RecordID, column: Int) throws -> SQLValue {
        let old = try original(of: record)?.values[column] ?? .null
        guard let field = edits.value(of: record, column: column), field != old.field else {
            return old
        }
        return shape.value(
            of: field, column: column, type: job.table.stored.columns[column].type, replacing: old)
    }

    private func key(of record: RecordID) throws -> [SQLValue] {
        try keys[record.number] ?? original(of: record)?.key ?? []
    }

    private func original(of record: RecordID) throws -> TablePast.Row? {
        guard let row = record.storedRow else { return nil }
        if page.number != pages.page(of: row) {
            page = (pages.page(of: row), try pages.rows(ofPage: pages.page(of: row)))
        }
        return page.rows[row % pages.rowsPerPage]
    }

    /// Where the rows with new keys have gone. They are looked for from the end, where most are.
    private func fileOrder() throws -> IdentityOrder {
        var wanted = Dictionary(keys.map { ($1, $0) }) { first, _ in first }
        let statement = try statement(
            "SELECT \(pages.key.columns) FROM \(name) \(pages.key.order(isReversed: true))", [])
        var (placements, position) = ([IdentityOrder.Placement](), job.table.rowCount)
        while !wanted.isEmpty, position > 0, try statement.step() {
            position -= 1
            if position.isMultiple(of: 4096) { try job.progress.checkCancellation() }
            guard let number = wanted.removeValue(forKey: pages.key.values(at: statement)) else {
                continue
            }
            placements.append(.init(position: position, numbers: number..<number + 1))
        }
        var order = edits.rows
        _ = order.remove(RangeSet(placements.map(\.numbers)))
        order.insert(placements.reversed())
        return order
    }

    private func statement(_ sql: String, _ values: [SQLValue]) throws -> Statement {
        let statement = try statements[sql] ?? connection.prepare(sql)
        statements[sql] = statement
        statement.restart(with: values)
        return statement
    }
}
