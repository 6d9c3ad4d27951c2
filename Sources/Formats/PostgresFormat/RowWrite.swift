import FileSupport
import FormatSupport
import ServerSupport
import TableCore
import Translation

/// The statements that save one row. Each names the row by its primary key.
struct RowWrite: Sendable {
    let change: RowChange
    /// The index of its table among those of the save.
    let tableIndex: Int
    /// The row as the server has stored it. Nil for one that is deleted, and until it is written.
    private(set) var after: [Field]?

    private let relation: Relation
    private let server: PostgresServer
    private let job: SaveJob

    init(
        _ change: RowChange, tableIndex: Int, of relation: Relation, on server: PostgresServer,
        for job: SaveJob
    ) {
        self.change = change
        self.tableIndex = tableIndex
        self.relation = relation
        self.server = server
        self.job = job
    }

    private var table: ServerTable { relation.table }

    private var allColumns: String {
        table.columns.map(\.column.name.asIdentifier).joined(separator: ", ")
    }

    /// Such as "public.orders, id 7".
    private var title: String {
        let key = table.key.compactMap { place in
            (change.before?[place] ?? change.cells?[place]).flatMap {
                $0.text.isEmpty ? nil : "\(table.columns[place].column.name) \($0.text.excerpt)"
            }
        }
        return ([table.name] + (key.isEmpty ? [tr("a new row")] : key)).joined(separator: ", ")
    }

    /// Locks the row, and throws unless it is as the user saw it.
    func check(on connection: Connection) throws {
        guard let before = change.before else { return }
        guard let now = try row(keyedLike: before, on: connection, suffix: " FOR UPDATE") else {
            throw DataError.rowChanged(tr("Somebody else has deleted the row %s", title))
        }
        if let place = before.indices.first(where: { before[$0] != now[$0] }) {
            throw DataError.rowChanged(
                tr(
                    "Somebody else has changed the row %s: “%s” is now “%s”", title,
                    table.columns[place].column.name, now[place].text.excerpt))
        }
    }

    mutating func run(on connection: Connection) throws {
        try requireConsentForChildren(on: connection)
        var writer = StatementWriter(table, on: server)
        let cells = (change.cells ?? [:]).sorted { $0.key < $1.key }.filter { place, field in
            !relation.generated.contains(place)
                && (change.before != nil || !relation.numbered.contains(place)
                    || !field.text.isEmpty)
        }
        let names = cells.map { writer.name(at: $0.key) }
        let values = try cells.map {
            try isNull($1, at: $0) ? "NULL" : writer.value(text(toSend: $1, at: $0), at: $0)
        }
        let key = try change.before.map { before in
            try writer.matching(table.key.map { before[$0] }, at: table.key)
        }
        // A row that an undo has brought back keeps its number, even in a column that takes none from outside.
        let overriding = change.record.isStored ? "OVERRIDING SYSTEM VALUE" : ""
        let sql =
            if let key, change.cells == nil {
                "DELETE FROM \(table.reference) WHERE \(key)"
            } else if let key {
                "UPDATE \(table.reference) SET \(zip(names, values).map { "\($0) = \($1)" }.joined(separator: ", ")) WHERE \(key)"
            } else if cells.isEmpty {
                "INSERT INTO \(table.reference) DEFAULT VALUES"
            } else {
                "INSERT INTO \(table.reference) (\(names.joined(separator: ", "))) \(overriding) VALUES (\(values.joined(separator: ", ")))"
            }
        let rows: [[Field]]
        do {
            rows = try connection.rows(writer.statement("\(sql) RETURNING \(allColumns)"))
        } catch let error as DataError {
            throw error.located(in: title)
        }
        // A row that is to go may have gone already, along with its parent.
        guard try rows.count == 1 || change.cells == nil && isStored(on: connection) else {
            throw DataError.refused(
                tr(
                    "The edit would change %s of the database, and not one",
                    rows.count.counting(.rows))
            ).located(in: title)
        }
        guard change.cells != nil else { return }
        after = rows[0]
        for (place, field) in cells {
            try requireConsent(toStore: field, as: rows[0][place], at: place)
        }
    }

    mutating func readBack(on connection: Connection) throws {
        if let written = after { after = try row(keyedLike: written, on: connection) ?? written }
    }

    /// Whether the server has the row as this write left it.
    func isStored(on connection: Connection) throws -> Bool {
        try (after ?? change.before).map { try row(keyedLike: $0, on: connection) == after }
            ?? false
    }

    private func row(keyedLike fields: [Field], on connection: Connection, suffix: String = "")
        throws -> [Field]?
    {
        var writer = StatementWriter(table, on: server)
        let key = try writer.matching(table.key.map { fields[$0] }, at: table.key)
        return try connection.rows(
            writer.statement("SELECT \(allColumns) FROM \(table.reference) WHERE \(key)\(suffix)")
        ).first
    }

    /// Only text and bytes can be empty.
    private func isNull(_ field: Field, at place: Int) -> Bool {
        field.kind == .null
            || field.text.isEmpty
                && ![.text, .otherText, .bytes].contains(
                    PostgresType(rawValue: table.columns[place].typeName))
    }

    private func requireConsentForChildren(on connection: Connection) throws {
        guard let before = change.before, !job.request.consents.contains(.changesOtherRows) else {
            return
        }
        for link in relation.references {
            let acts = change.cells.map {
                link.acts.onUpdate
                    && relation.places(of: link.parentColumns).contains(where: $0.keys.contains)
            }
            guard acts ?? link.acts.onDelete,
                let counting = try relation.counting(link, to: before, on: server),
                case let count = try ResultStream(counting, on: connection).countedRows(),
                count > 0
            else { continue }
            throw DataError.sideEffect(
                .changesOtherRows,
                tr(
                    "A foreign key would also delete or change %s of %s", count.counting(.rows),
                    link.child)
            ).located(in: title)
        }
    }

    /// A server may read the day and the month the other way round, so a date goes as ISO.
    private func text(toSend field: Field, at place: Int) throws -> String {
        guard field.text.prefixMatch(of: /\d{4,}-/) == nil,
            case .date(let date) = value(of: field, at: place)
        else { return field.text }
        let iso = date.isoDayAndTime
        if case .date(let other) = table.columns[place].column.type.value(
            of: field.text, spelling: Spelling(dateOrder: .monthFirst)),
            case .date(let usual) = table.columns[place].column.value(of: field.text),
            other != usual
        {
            try requireConsent(toStore: field.text, as: iso)
        }
        return iso
    }

    /// The server rounds numbers and times, and drops a time or a zone that its column lacks, without a word.
    private func requireConsent(toStore typed: Field, as stored: Field, at place: Int) throws {
        guard typed.text != stored.text else { return }
        let reader = CellReader(table.columns[place].column)
        let isSame =
            switch (value(of: typed, at: place), value(of: stored, at: place)) {
            case (.date(let wanted), .date(let got)) where !wanted.hasZone:
                wanted.isoDay == got.isoDay && wanted.nanoseconds ?? 0 == got.nanoseconds ?? 0
            case (nil, _): true
            default: typed.text.withBytes(reader.key) == stored.text.withBytes(reader.key)
            }
        if !isSame { try requireConsent(toStore: typed.text, as: stored.text) }
    }

    private func requireConsent(toStore typed: String, as stored: String) throws {
        try job.request.requireConsent(
            to: .altersValue,
            tr("The column would store “%s” as %s (%s)", typed.excerpt, stored.excerpt, title))
    }

    /// By the server's type, and the spelling that the user has chosen.
    private func value(of field: Field, at place: Int) -> TypedValue? {
        table.columns[place].column.type.value(
            of: field.text, spelling: job.table.columns[place].spelling)
    }
}
