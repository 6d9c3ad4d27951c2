import FileSupport
import TableCore
import Translation

/// Writes one statement about a table. Names are quoted, and values are bound where the server can do that.
package struct StatementWriter {
    let server: any Server
    let table: ServerTable
    private var values: [String?] = []
    /// Whether the user is to read it, so that its values have to be in its text.
    private let isShown: Bool

    package init(_ table: ServerTable, on server: any Server, isShown: Bool = false) {
        self.server = server
        self.table = table
        self.isShown = isShown
    }

    /// Takes the values that have been bound, those in working out `text` included.
    package mutating func statement(_ text: String) -> ServerStatement {
        ServerStatement(text, exchange(&values, with: []))
    }

    /// A cell's text as a value of its column.
    package mutating func value(_ text: String, at place: Int) throws -> String {
        server.value(try constant(text), spelled: text, for: table.columns[place])
    }

    package func name(at place: Int) -> String { table.columns[place].column.name.asIdentifier }

    /// The rows of a query. With a group, two more columns have each row's section and the size of that. `last` is the
    /// key of the row to go on after.
    mutating func rows(of query: Query, after last: [String]? = nil, countsSections: Bool = false)
        throws -> ServerStatement
    {
        let shown = query.columns.map(Set.init)
        var list = table.columns.indices.map {
            shown?.contains(ColumnID(place: $0)) == false ? "NULL" : name(at: $0)
        }
        if countsSections, let key = try query.group.map(key) {
            list += [key, "count(*) OVER (PARTITION BY \(key))"]
        }
        var conditions = try conditions(of: query)
        if let last {
            let values = try zip(last, table.key).map { try value($0, at: $1) }
            conditions.append(
                "(\(table.key.map(name).joined(separator: ", "))) > (\(values.joined(separator: ", ")))"
            )
        }
        return statement(try select(list, where: conditions, orderedAs: query))
    }

    mutating func count(of query: Query) throws -> ServerStatement {
        statement("SELECT count(*)\n" + (try source(of: query)))
    }

    /// See `RemoteTable.totals`.
    mutating func totals(_ pivot: Pivot, among query: Query, limit: Int) throws -> ServerStatement {
        var list = try pivot.keys.map(key)
        var groups = list
        for total in pivot.totals {
            guard let place = try total.column.map(place) else {
                list += ["count(*)", "count(*)"]
                continue
            }
            let isListed = total.function == .median || total.function == .distinct
            if total.function == .median, !table.columns[place].column.type.isMeasured {
                try requireNumbers(at: place)
            }
            if [.min, .max].contains(total.function), table.columns[place].hasOwnOrder {
                throw DataError.refused(
                    tr(
                        "Only the server knows the order of %s. Ask for its minimum or maximum in an SQL tab",
                        table.columns[place].column.label(number: place + 1)))
            }
            if isListed { groups.append(sortable(at: place)) }
            let figure =
                try isListed
                ? sortable(at: place)
                : figure(total.function == .mean ? .sum : total.function, at: place)
            list += [figure, try self.figure(.count, at: place)]
        }
        return statement(
            "SELECT \(list.joined(separator: ", "))\n" + (try source(of: query))
                + clause("GROUP BY", groups) + "\nLIMIT \(limit)")
    }

    /// See `RemoteTable.figures`.
    mutating func figures(of column: ColumnID, among query: Query) throws -> ServerStatement {
        let place = try place(of: column)
        let list = try [.count, .distinct, .min, .max].map { try figure($0, at: place) }
        let sum = try table.columns[place].column.type.isNumber ? figure(.sum, at: place) : "NULL"
        return statement(
            "SELECT count(*), \(list.joined(separator: ", ")), \(sum)\n" + (try source(of: query)))
    }

    /// See `RemoteTable.sql`. The key that goes across becomes one more that goes down.
    mutating func text(for query: Query, totalledBy pivot: Pivot?) throws -> String {
        guard let pivot else {
            return try select(
                query.columns?.map { name(at: try place(of: $0)) } ?? ["*"],
                where: conditions(of: query), orderedAs: query)
        }
        let keys = try pivot.allKeys.map(key)
        let figures = try pivot.totals.map { total in
            try total.column.map { try figure(total.function, at: place(of: $0)) } ?? "count(*)"
        }
        return "SELECT \((keys + figures).joined(separator: ", "))\n" + (try source(of: query))
            + clause("GROUP BY", keys) + clause("ORDER BY", keys)
    }

    mutating func constant(_ text: String) throws -> String {
        guard !text.utf8.contains(0) else {
            throw DataError.refused(tr("A server cannot be sent a text with a zero byte"))
        }
        guard !isShown, let placeholder = server.placeholder(values.count + 1) else {
            return text.asStringConstant
        }
        values.append(text)
        return placeholder
    }

    func place(of id: ColumnID) throws -> Int {
        guard let place = id.storedPlace, place < table.columns.count else {
            throw DataError.noSuchColumn("#\(id.number + 1)")
        }
        return place
    }

    func text(at place: Int) -> String {
        server.text(of: name(at: place), in: table.columns[place])
    }

    func sortable(at place: Int) -> String {
        table.columns[place].isOrdered ? name(at: place) : text(at: place)
    }

    /// Null where the cell is empty or blank.
    func filled(at place: Int) -> String {
        let column = table.columns[place]
        return column.column.type.isMeasured
            ? name(at: place)
            : "CASE WHEN trim(\(text(at: place))) <> '' THEN \(text(at: place)) END"
    }

    /// The primary key breaks ties, so that asking again gives the same order.
    private func select(_ list: [String], where conditions: [String], orderedAs query: Query) throws
        -> String
    {
        // In ORDER BY, a name that stands alone would mean a column of the result.
        let names = isShown ? [] : Set(table.columns.indices.map(name))
        func term(_ expression: String, isDescending: Bool) -> String {
            (names.contains(expression) ? table.reference + "." : "") + expression
                + (isDescending ? " DESC NULLS LAST" : "")
        }
        let order =
            try (query.group.map { [term(try key($0), isDescending: query.groupsDescend)] } ?? [])
            + query.sort.map {
                term(sortable(at: try place(of: $0.column)), isDescending: $0.isDescending)
            }
            + table.key.map { term(name(at: $0), isDescending: false) }
        return "SELECT \(list.joined(separator: ", "))\nFROM \(table.reference)"
            + clause("WHERE", conditions, separator: "\n    AND ")
            + clause("ORDER BY", order) + (query.offset > 0 ? "\nOFFSET \(query.offset)" : "")
            + (query.limit.map { "\nLIMIT \($0)" } ?? "")
    }

    private mutating func source(of query: Query) throws -> String {
        let conditions = try conditions(of: query)
        guard query.offset > 0 || query.limit != nil else {
            return "FROM " + table.reference + clause("WHERE", conditions, separator: "\n    AND ")
        }
        return "FROM (\(try select(["*"], where: conditions, orderedAs: query))) AS shown"
    }

    private func clause(_ keyword: String, _ items: [String], separator: String = ", ") -> String {
        items.isEmpty ? "" : "\n\(keyword) \(items.joined(separator: separator))"
    }

    /// A period is given by its first day.
    private func key(_ group: GroupColumn) throws -> String {
        let place = try place(of: group.column)
        let column = table.columns[place].column
        guard let period = table.period(of: group) else { return sortable(at: place) }
        guard column.type.isDate else {
            throw DataError.refused(
                tr(
                    "The server does not hold %s as dates. Convert it in an SQL tab",
                    column.label(number: place + 1)))
        }
        return
            "CAST(date_trunc('\(period.rawValue)', CAST(\(name(at: place)) AS timestamp)) AS date)"
    }

    private func figure(_ function: Total.Function, at place: Int) throws -> String {
        switch function {
        case .min where isShown, .max where isShown:
            return "\(function.rawValue)(\(sortable(at: place)))"
        case .count, .min, .max: return "\(function.rawValue)(\(filled(at: place)))"
        case .distinct: return "count(DISTINCT \(filled(at: place)))"
        case .median:
            throw DataError.refused(tr("%s cannot be written as SQL", tr("A server's median")))
        case .sum, .mean:
            try requireNumbers(at: place)
            return function == .sum
                ? server.sum(of: name(at: place), in: table.columns[place])
                : "avg(\(name(at: place)))"
        }
    }

    private func requireNumbers(at place: Int) throws {
        guard case let column = table.columns[place].column, !column.type.isNumber else { return }
        throw DataError.refused(
            tr(
                "The server does not hold %s as numbers. Convert it in an SQL tab",
                column.label(number: place + 1)))
    }
}

extension ServerTable {
    /// Times are gathered by day, unless another period is asked for.
    func period(of group: GroupColumn) -> GroupColumn.Period? {
        group.period
            ?? (group.column.storedPlace.map { columns[$0].column.type } == .datetime ? .day : nil)
    }
}
