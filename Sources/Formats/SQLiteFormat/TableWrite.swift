import RowanEdits
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// The statements that save one table's edits. Each names one row by its whole key, and has to change exactly that.
final class TableWrite {
    /// See `TableSaver.changedKeys`.
    private(set) var keys: [Int: [SQLValue]]

    private let job: SaveJob
    let shape: TableShape
    private let pages: KeyedPages
    private let connection: Connection
    private let name: String
    private let statements: StatementCache
    private let foreignKeys: ForeignKeyGuard
    private var page: (number: Int, rows: [TableSnapshot.Row]) = (-1, [])
    private var corrections: [ColumnID: [ValueRun]] = [:]
    /// How many rows its own statements have changed, not counting triggers and foreign keys.
    private(set) var directChanges = 0
    /// The rows of the table that the statement under way has changed, by itself or through triggers.
    /// Nil between its statements.
    private var changedRowIDs: Set<Int64>?
    private let order: OrderDifference
    /// By place, the records that have a new value in each column.
    private let changedCells: [(column: Int, records: RangeSet<Int>)]
    private let updated: RangeSet<Int>
    private var hasChangedOtherRows = false
    /// Words that went into a column of numbers.
    private var misfits: (count: Int, first: String)?

    private var edits: Edits { job.table.edits }

    init(_ job: SaveJob, saver: TableSaver, connection: Connection, enforcesKeys: Bool) {
        self.job = job
        self.connection = connection
        shape = saver.shape
        pages = saver.pages
        keys = saver.changedKeys
        name = shape.table.name.asIdentifier
        statements = StatementCache(connection)
        foreignKeys = ForeignKeyGuard(
            job, shape: shape, key: pages.key, statements: statements, enforcesKeys: enforcesKeys)
        let edits = job.table.edits
        order = OrderDifference(from: job.saved.rows, to: edits.rows)
        changedCells = edits.editedColumns(since: job.saved).filter { $0.storedPlace != nil }
            .map {
                (column: $0.number, records: edits.changedRecords(inColumn: $0, since: job.saved))
            }
            .filter { !saver.shape.columns[$0.column].isGenerated }
        updated = RangeSet(changedCells.flatMap { $0.records.ranges })
    }

    private var total: Int {
        order.removed.numberCount + updated.numberCount + order.added.numberCount
    }

    /// Called for each change to a row of this table, whichever table's statement has caused it.
    func rowDidChange(_ rowID: Int64) {
        if changedRowIDs?.insert(rowID) == nil { hasChangedOtherRows = true }
    }

    func deleteAndUpdateRows() throws {
        try forEach(in: order.removed.ranges.joined(), of: total, delete)
        try forEach(in: updated.ranges.joined(), of: total) { record in
            try update(
                record,
                columns: changedCells.filter { $0.records.contains(record.number) }.map(\.column))
        }
        try foreignKeys.requireNoOrphans()
    }

    func insertRows() throws {
        // Rows that an undo has brought back go first, before a new one takes their key.
        try forEach(in: order.added.ranges.joined(), of: total, insert)
    }

    /// Adds the new columns, and fills them. Call it once all the rows are there.
    func writeNewColumns() throws {
        let old = job.table.withEdits(job.saved)
        for (id, column) in zip(old.columnIDs, old.columns)
        where id.storedPlace == nil && job.table.column(id)?.name != column.name {
            try connection.run("ALTER TABLE \(name) DROP COLUMN \(column.name.asIdentifier)")
        }
        for (id, column) in zip(job.table.columnIDs, job.table.columns) where id.storedPlace == nil
        {
            let values = edits.values(in: id)
            let typed =
                edits.types[id] != nil
                ? column
                : column.typed(by: values.firstRecords(1000).compactMap { values[$0] }, number: 1)
            let type = typed.type == .decimal ? "REAL" : typed.type.isNumber ? "INTEGER" : "TEXT"
            let isNew = old.column(id)?.name != column.name
            if isNew {
                try connection.run(
                    "ALTER TABLE \(name) ADD COLUMN \(column.name.asIdentifier) \(type)")
            }
            let declared = ColumnShape(
                name: column.name, type: DeclaredType(type, isStrict: false), isGenerated: false,
                allowsNull: true)
            let records = edits.changedRecords(inColumn: id, since: isNew ? Edits() : job.saved)
                .union(order.added.intersection(values.numbers))
            try forEach(in: records.ranges.joined(), of: total + records.numberCount) { record in
                let value = try values[record].map {
                    try self.value(
                        for: $0, as: declared, in: typed, replacing: .null, at: (record, id))
                }
                _ = try changeOneRow(
                    "UPDATE \(shape.conflictClause) \(name) SET \(column.name.asIdentifier) = ? WHERE \(pages.key.matches)",
                    [value ?? .null] + key(of: record), of: record, columns: [])
            }
        }
    }

    func requireParents() throws { try foreignKeys.requireParents() }

    /// `hasIndirectChanges` is whether a trigger or a foreign key has changed any row of the database.
    func finish(hasIndirectChanges: Bool) throws -> SaveReceipt {
        defer { statements.removeAll() }
        var receipt = SaveReceipt()
        receipt.corrections = corrections.mapValues {
            $0.sorted { $0.numbers.lowerBound < $1.numbers.lowerBound }
        }
        if hasIndirectChanges {
            // Without row ids there is no telling which rows a trigger has changed.
            receipt.needsReopening =
                try hasChangedOtherRows || foreignKeys.hasChangedOwnRows || !shape.table.hasRowID
                || connection.texts("SELECT count(*) FROM \(name)")[0][0]
                    != String(job.table.rowCount)
        }
        if !edits.columns.isUnchanged || !job.saved.columns.isUnchanged {
            receipt.needsReopening = true
        }
        if let (count, first) = misfits {
            receipt.warnings.append(
                Finding(
                    .misfit,
                    trn(
                        "%s value in a column of numbers is stored as text: %s",
                        "%s values in columns of numbers are stored as text, such as %s",
                        count: count,
                        count.grouped, first)))
        }
        if !keys.isEmpty, !receipt.needsReopening { receipt.fileOrder = try fileOrder() }
        return receipt
    }

    /// A row that wants a unique value which another has yet to give up is tried again after the rest.
    private func forEach(
        in numbers: some Sequence<Int>, of total: Int, _ change: (RecordID) throws -> Void
    ) throws {
        var blocked = [Int]()
        var failure = (any Error)?.none
        for number in numbers {
            try job.progress.report(total + 3 * directChanges, of: 4 * total)
            do {
                try change(RecordID(number: number))
            } catch DataError.rejected(_, let message)
                where message.hasPrefix("UNIQUE") && connection.isInTransaction
            {
                blocked.append(number)
                failure = failure ?? DataError.sqlite(message)
            }
        }
        guard let failure else { return }
        guard blocked.count < numbers.count(where: { _ in true }) else { throw failure }
        try forEach(in: blocked.reversed() as [Int], of: total, change)
    }

    private func delete(_ record: RecordID) throws {
        let key = try key(of: record)
        defer { keys[record.number] = nil }
        // It may have gone along with a row of the same table.
        if foreignKeys.hasChangedOwnRows, try !hasRow(key) { return }
        let children = try foreignKeys.children(of: key)
        _ = try changeOneRow(
            "DELETE FROM \(name) WHERE \(pages.key.matches)", key, of: record, columns: [])
        try foreignKeys.didChange(record, nowAt: nil, parentOf: children)
    }

    private func update(_ record: RecordID, columns: [Int]) throws {
        let settings = columns.map { "\(shape.columns[$0].name.asIdentifier) = ?" }.joined(
            separator: ", ")
        let oldKey = try key(of: record)
        let children = try foreignKeys.children(of: oldKey, through: columns)
        let key = try changeOneRow(
            "UPDATE \(shape.conflictClause) \(name) SET \(settings) WHERE \(pages.key.matches)",
            columns.map { try value(of: record, column: $0) } + oldKey, of: record, columns: columns
        )
        try foreignKeys.didChange(record, nowAt: key, parentOf: children)
        foreignKeys.didWrite(record, at: key, columns: columns)
        if try keys[record.number] != nil || key != original(of: record)?.key {
            keys[record.number] = key
        }
        try readBack(record, key: key)
    }

    private func insert(_ record: RecordID) throws {
        let columns = shape.columns.indices.filter {
            !shape.columns[$0].isGenerated
                && (record.storedRow != nil
                    || edits.value(of: record, column: ColumnID(place: $0)) != nil)
        }
        var names = columns.map { shape.columns[$0].name.asIdentifier }
        var values = try columns.map { try value(of: record, column: $0) }
        if record.isStored, shape.table.hasRowID, shape.serialColumn == nil,
            names.count < connection.columnLimit,
            let key = try original(of: record)?.key, try !hasRow(key)
        {
            names.append(pages.key.columns)
            values += key
        }
        let content =
            names.isEmpty
            ? "DEFAULT VALUES"
            : "(\(names.joined(separator: ", "))) VALUES (\(names.map { _ in "?" }.joined(separator: ", ")))"
        let key = try changeOneRow(
            "INSERT \(shape.conflictClause) INTO \(name) \(content)", values, of: record,
            columns: columns)
        foreignKeys.didWrite(record, at: key)
        keys[record.number] = key
        try readBack(record, key: key)
    }

    private func hasRow(_ key: [SQLValue]) throws -> Bool {
        try statements.statement("SELECT 1 FROM \(name) WHERE \(pages.key.matches)", key).hasRow()
    }

    /// Returns the row's key. `columns` are those that the statement sets.
    private func changeOneRow(
        _ sql: String, _ values: [SQLValue], of record: RecordID, columns: [Int]
    ) throws -> [SQLValue] {
        var changed: [[SQLValue]] = []
        changedRowIDs = []
        defer { changedRowIDs = nil }
        do {
            let statement = try statements.statement(
                "\(sql) RETURNING \(pages.key.columns)", values)
            while try statement.step() { changed.append(pages.key.values(at: statement)) }
        } catch let error as DataError {
            let blamed = column(blamedBy: "\(error)", among: columns).map(ColumnID.init(place:))
            throw error.located(in: job.place(of: record, column: blamed))
        }
        guard changed.count == 1 else {
            throw DataError.refused(
                tr(
                    "The edit would change %s of the database, and not one",
                    changed.count.counting(.rows))
            ).located(in: job.place(of: record, column: nil))
        }
        directChanges += 1
        if changedRowIDs?.count ?? 0 > 1 { hasChangedOtherRows = true }
        return changed[0]
    }

    /// The column that SQLite's message is about, as far as that can be told. It names those of most
    /// constraints, but of a named check or a trigger only its own words.
    private func column(blamedBy message: String, among columns: [Int]) -> Int? {
        let detail = message.split(separator: ": ").last ?? ""
        func isNamed(_ column: Int) -> Bool {
            detail.ranges(of: shape.columns[column].name).contains { range in
                ![detail[..<range.lowerBound].last, detail[range.upperBound...].first].contains {
                    $0?.isLetter == true || $0?.isNumber == true
                }
            }
        }
        return columns.first(where: isNamed) ?? shape.columns.indices.first(where: isNamed)
            ?? (columns.count == 1 ? columns[0] : nil)
    }

    /// Defaults, triggers and the columns' types all have their say in what is stored.
    private func readBack(_ record: RecordID, key: [SQLValue]) throws {
        let statement = try statements.statement(
            "SELECT * FROM \(name) WHERE \(pages.key.matches)", key)
        guard try statement.step() else { return }
        let old = try original(of: record)?.values
        for column in shape.columns.indices {
            let now = statement.value(column).field
            let stored = old?[column].field ?? Field("")
            guard now != edits.value(of: record, column: ColumnID(place: column)) ?? stored else {
                continue
            }
            corrections[ColumnID(place: column), default: []].append(
                ValueRun(record, now == stored ? nil : now))
        }
    }

    private func value(of record: RecordID, column: Int) throws -> SQLValue {
        let old = try original(of: record)?.values[column] ?? .null
        let id = ColumnID(place: column)
        guard let field = edits.value(of: record, column: id) else { return old }
        let declared = shape.columns[column]
        if field.kind == .text, let notation = job.notations[id]?[record], notation != .absent {
            return try job.about(record, column: id) {
                try declared.exactValue(of: field.text, isNumber: notation == .bare)
            }
        }
        guard field != old.field else { return old }
        return try value(
            for: field, as: declared, in: job.table.stored.columns[column], replacing: old,
            at: (record, id))
    }

    private func value(
        for field: Field, as declared: ColumnShape, in column: Column, replacing old: SQLValue,
        at cell: (record: RecordID, column: ColumnID)
    ) throws -> SQLValue {
        let binding = declared.binding(for: field, in: column, replacing: old)
        if binding.isDamaged {
            try job.about(cell.record, column: cell.column) {
                try job.request.requireConsent(
                    to: .altersValue,
                    binding.value.isNumber
                        ? tr(
                            "The column would store “%s” as the number %s", field.text.excerpt,
                            binding.value.field.text)
                        : tr(
                            "“%s” is not hexadecimal, so text would take the place of binary data",
                            field.text.excerpt))
            }
        }
        if declared.type.isNumber, case .text = binding.value {
            misfits = (
                (misfits?.count ?? 0) + 1,
                misfits?.first
                    ?? "“\(field.text.excerpt)” (\(job.place(of: cell.record, column: cell.column)))"
            )
        }
        return binding.value
    }

    private func key(of record: RecordID) throws -> [SQLValue] {
        try keys[record.number] ?? original(of: record)?.key ?? []
    }

    private func original(of record: RecordID) throws -> TableSnapshot.Row? {
        guard let row = record.storedRow else { return nil }
        if page.number != pages.page(of: row) {
            page = (pages.page(of: row), try pages.rows(ofPage: pages.page(of: row)))
        }
        return page.rows[row % pages.rowsPerPage]
    }

    /// Where the rows with new keys have gone. They are looked for from the end, where most are.
    private func fileOrder() throws -> IdentityOrder {
        var wanted = Dictionary(keys.map { ($1, $0) }) { first, _ in first }
        let statement = try statements.statement(
            "SELECT \(pages.key.columns) FROM \(name) \(pages.key.order(isReversed: true))", [])
        var placements = [IdentityOrder.Placement]()
        var position = job.table.rowCount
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
}
