import RowanFormatKit
import RowanSQL
import RowanServers
import RowanSupport
import RowanTables
import Translation

/// What a save does to one row, and what has become of the row.
struct RowWrite: Sendable {
    /// Rows of one shape can share a statement.
    enum Shape: Hashable {
        case delete
        /// Only the columns that were edited are set, since privileges and triggers go by those.
        case update(places: [Int])
        /// A row that an undo has brought back keeps its number, even in a column that takes none from outside.
        case insert(keepsNumbers: Bool)
    }

    let change: RowChange
    /// The cells to send, by place.
    let cells: [Int: Field]
    /// The row as the server has stored it. Nil for one that is deleted, and until it is written.
    var after: [Field]?
    /// Where the server has stored it, which every further update changes.
    var location = ""

    private let table: SQLRelation

    init(_ change: RowChange, of relation: Relation, for job: SaveJob) throws {
        self.change = change
        table = relation.table
        var cells: [Int: Field] = [:]
        for (place, field) in change.cells ?? [:] where !relation.generated.contains(place) {
            let column = table.columns[place]
            if field.kind == .null || field.text.isEmpty && !column.postgresType.canBeEmpty {
                if change.before != nil || !relation.numbered.contains(place) {
                    cells[place] = .null
                }
            } else {
                let spelling = job.table.columns[place].spelling
                cells[place] =
                    Self.isoDate(in: field, of: column, spelling).map { Field($0) } ?? field
            }
        }
        self.cells = cells
        try requireConsentForAmbiguousDates(of: job)
    }

    var shape: Shape {
        change.cells == nil
            ? .delete
            : change.before == nil
                ? .insert(keepsNumbers: change.record.isStored)
                : .update(places: cells.keys.sorted())
    }

    /// Such as "public.orders, id 7".
    var title: String {
        let key = table.key.compactMap { place in
            (change.before?[place] ?? change.cells?[place]).flatMap {
                $0.text.isEmpty ? nil : "\(table.columns[place].column.name) \($0.text.excerpt)"
            }
        }
        return ([table.name] + (key.isEmpty ? [tr("a new row")] : key)).joined(separator: ", ")
    }

    /// Throws unless the row, as the server has it now, is as the user saw it.
    func requireUnchanged(_ now: [Field]?) throws {
        guard let before = change.before else { return }
        guard let now else {
            throw DataError.rowChanged(
                tr("Somebody else has deleted the row %s, or you may not change it", title))
        }
        if let place = before.indices.first(where: { before[$0] != now[$0] }) {
            throw DataError.rowChanged(
                tr(
                    "Somebody else has changed the row %s: “%s” is now “%s”", title,
                    table.columns[place].column.name, now[place].text.excerpt))
        }
    }

    func requireConsent(toStore typed: String, as stored: String, of job: SaveJob) throws {
        try job.request.requireConsent(
            to: .altersValue,
            tr("The column would store “%s” as %s (%s)", typed.excerpt, stored.excerpt, title))
    }

    /// A server may read the day and the month the other way round, so a date goes as ISO. Nil if it needs no change.
    private static func isoDate(in field: Field, of column: SQLColumn, _ spelling: Spelling)
        -> String?
    {
        guard column.column.type.isDate, !field.text.startsWithYear,
            case .date(let date) = column.column.type.value(of: field.text, spelling: spelling)
        else { return nil }
        return date.isoDayAndTime
    }

    /// A date is in doubt if it could be read two ways, or has no day.
    private func requireConsentForAmbiguousDates(of job: SaveJob) throws {
        for (place, sent) in cells.sorted(by: { $0.key < $1.key }) {
            let column = table.columns[place].column
            guard let typed = change.cells?[place]?.text, typed != sent.text,
                case .date(let usual) = column.value(of: typed)
            else { continue }
            let other = column.type.value(of: typed, spelling: Spelling(dateOrder: .monthFirst))
            if !usual.hasDay || other ?? .date(usual) != .date(usual) {
                try requireConsent(toStore: typed, as: sent.text, of: job)
            }
        }
    }
}

extension SQLColumn {
    var postgresType: PostgresType { PostgresType(rawValue: typeName) ?? .other }
}

extension String {
    /// Whether it starts as an ISO date does, so that no setting changes how it is read.
    var startsWithYear: Bool {
        let year = utf8.prefix(while: \.isDigit)
        return year.count >= 4 && utf8.dropFirst(year.count).first == UInt8(ascii: "-")
    }
}
