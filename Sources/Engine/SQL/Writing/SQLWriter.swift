import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Writes one statement about a table. Names are quoted, and values are bound where the dialect can do that.
package struct SQLWriter {
    private static let whiteSpace = Array(Character.spaces.unicodeScalars)

    let dialect: any SQLDialect
    package let table: SQLRelation
    private var values: [String?] = []
    /// Whether the user is to read it, so that its values have to be in its text.
    private let isShown: Bool

    package init(_ table: SQLRelation, in dialect: any SQLDialect, isShown: Bool = false) {
        self.dialect = dialect
        self.table = table
        self.isShown = isShown
    }

    /// Takes the values that have been bound, those in working out `text` included.
    package mutating func statement(_ text: String) -> SQLStatement {
        SQLStatement(text, exchange(&values, with: []))
    }

    /// A cell's text as a value of its column.
    package mutating func value(_ text: String, at place: Int) throws -> String {
        let value = dialect.value(try constant(text), spelled: text, for: table.columns[place])
        return table.columns[place].isComposite ? "coalesce(\(value), \(null(at: place)))" : value
    }

    /// A NULL of a column's type. It does not name the type, which would take a right to the type's schema.
    package func null(at place: Int) -> String {
        "(CAST(NULL AS \(table.reference))).\(name(at: place))"
    }

    package func name(at place: Int) -> String { table.columns[place].expression }

    /// The rows of a query. The cells of columns that it does not show are null.
    package mutating func rows(of query: Query) throws -> SQLStatement {
        let shown = query.columns.map(Set.init)
        let list = table.columns.indices.map {
            shown?.contains(ColumnID(place: $0)) == false ? "NULL" : name(at: $0)
        }
        return statement(try select(list, where: conditions(of: query), orderedAs: query))
    }

    /// Up to `size` rows of a query, in an order that asking again repeats. With a group, two more columns have each row's section
    /// and the size of that. `last` is the key of the row to go on after, in a query that has a `seekingSign`.
    package mutating func page(of query: Query, size: Int?, after last: [String]? = nil) throws
        -> SQLStatement
    {
        var list = table.columns.indices.map(name)
        if let key = try query.group.map(section) {
            list += [key, "count(*) OVER (PARTITION BY \(key))"]
        }
        var conditions = try conditions(of: query)
        if let last, let sign = table.seekingSign(for: query) {
            let names = table.key.map(name).joined(separator: ", ")
            let values = try zip(last, table.key).map { try value($0, at: $1) }
            conditions.append("(\(names)) \(sign) (\(values.joined(separator: ", ")))")
        }
        var ordered = query
        ordered.limit = [size, query.limit].compactMap { $0 }.min()
        if query.isOrdering, table.key.isEmpty {
            ordered.sort += table.columns.indices.filter { table.columns[$0].isOrdered }.map {
                SortColumn(ColumnID(place: $0))
            }
        }
        return statement(try select(list, where: conditions, orderedAs: ordered))
    }

    /// See `RemoteTable.fetchRows`. A last column has each row's place, from 1.
    package mutating func rows(meeting condition: Expression, orRepeating keys: [[ColumnID]]) throws
        -> SQLStatement
    {
        var query = Query()
        query.expression = condition
        let aliases = table.columns.indices.map { "c\($0)" }
        let keys = try keys.map(places).filter { $0.sorted() != table.key.sorted() }
        let list =
            zip(table.columns, aliases).map { "\($0.expression) AS \($1)" }
            + Set(keys.joined()).sorted().map { "\(sortable(at: $0)) AS k\($0)" } + [
                "row_number() OVER (\(clause("ORDER BY", table.key.map(name)))) AS place",
                "(\(try conditions(of: query).joined())) AS meets",
            ]
        // The rows are numbered in a query of their own, since looking for repeats puts them in another order.
        let repeats = keys.map {
            "count(*) OVER (PARTITION BY \($0.map { "k\($0)" }.joined(separator: ", "))) > 1"
        }
        let judged =
            "SELECT *, \((["meets"] + repeats).joined(separator: " OR ")) AS wanted FROM (\(selecting(list))FROM \(table.reference)) AS numbered"
        return statement(
            selecting(aliases + ["place"])
                + "FROM (\(judged)) AS judged\nWHERE wanted ORDER BY place")
    }

    package mutating func distinctValues(in columns: [ColumnID]) throws -> SQLStatement {
        statement(
            "SELECT DISTINCT \(try places(of: columns).map(text).joined(separator: ", "))\nFROM \(table.reference)"
        )
    }

    package mutating func count(of query: Query) throws -> SQLStatement {
        statement("SELECT count(*)\n" + (try source(of: query)))
    }

    /// See `Executor.totals`. The rows also have to pass `conditions`, and the `extraKeys` follow the figures. The totals
    /// in `ownFigures` are given by those expressions.
    package mutating func totals(
        _ pivot: Pivot, among query: Query, limit: Int, where conditions: [String] = [],
        extraKeys: [String] = [], ownFigures: [Total: String] = [:]
    ) throws -> SQLStatement {
        var list = try pivot.keys.map(key)
        var groups = list + extraKeys
        for total in pivot.totals {
            guard let place = try total.column.map(place) else {
                list += ["count(*)", "count(*)"]
                continue
            }
            if let figure = ownFigures[total] {
                list += [
                    figure, total.function == .distinct ? "1" : try self.figure(.count, at: place),
                ]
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
            "SELECT \((list + extraKeys).joined(separator: ", "))\n"
                + (try source(of: query, where: conditions))
                + clause("GROUP BY", groups) + "\nLIMIT \(limit)")
    }

    /// See `Executor.figures`.
    package mutating func figures(of column: ColumnID, among query: Query) throws -> SQLStatement {
        let place = try place(of: column)
        let list = try [.count, .distinct, .min, .max].map { try figure($0, at: place) }
        let sum = try table.columns[place].column.type.isNumber ? figure(.sum, at: place) : "NULL"
        return statement(
            "SELECT count(*), \(list.joined(separator: ", ")), \(sum)\n" + (try source(of: query)))
    }

    /// A view, for the user to go on from. It throws for what SQL cannot say.
    package mutating func text(for query: Query) throws -> String {
        let shown = try query.columns?.map(place)
        return try select(
            shown == Array(table.columns.indices) ? ["*"] : shown?.map(name) ?? ["*"],
            where: conditions(of: query), orderedAs: query)
    }

    /// The totals of the rows that `query` shows, with the columns that `result` has.
    package mutating func text(for result: PivotTable, shownBy query: Query) throws -> String {
        let pivot = result.pivot
        guard pivot.top == nil, pivot.totals.allSatisfy({ $0.show == nil }) else {
            throw DataError.notInSQL(
                tr("A share, a change, a running total or a choice of the largest"))
        }
        var list = try pivot.keys.map(key)
        for place in result.columns.indices.dropFirst(pivot.keys.count) {
            let total = pivot.totals[(place - pivot.keys.count) % pivot.totals.count]
            let across = try result.filters(forRow: 0, depth: 0, place: place).map {
                try condition($0)
            }
            list.append(
                (try total.column.map { try figure(total.function, at: self.place(of: $0)) }
                    ?? "count(*)")
                    + (across.isEmpty ? "" : " FILTER (WHERE \(across.joined(separator: " AND ")))")
            )
        }
        let named = zip(list, result.columns.distinctNames.map(dialect.identifier)).map {
            $0 == $1 ? $0 : "\($0) AS \($1)"
        }
        let numbers = pivot.keys.indices.map { String($0 + 1) }
        return selecting(named) + (try source(of: query)) + clause("GROUP BY", numbers)
            + clause("ORDER BY", numbers)
    }

    mutating func constant(_ text: String) throws -> String {
        guard !text.utf8.contains(0) else {
            throw DataError.refused(tr("A server cannot be sent a text with a zero byte"))
        }
        guard !isShown, let placeholder = dialect.placeholder(values.count + 1) else {
            return text.asStringConstant
        }
        values.append(text)
        return placeholder
    }

    func place(of id: ColumnID) throws -> Int {
        guard let place = table.schema.place(of: id) else {
            throw DataError.noSuchColumn("#\(id.number + 1)")
        }
        return place
    }

    private func places(of ids: [ColumnID]) throws -> [Int] { try ids.map(place) }

    func text(at place: Int) -> String { table.columns[place].text }

    func sortable(at place: Int) -> String {
        table.columns[place].isOrdered ? name(at: place) : text(at: place)
    }

    /// The condition that a cell holds more than white space. It may be null where it is not true.
    package func isFilled(at place: Int) -> String {
        let type = table.columns[place].column.type
        return type.isMeasured || type == .toggle
            ? name(at: place) + " IS NOT NULL"
            : dialect.holdsMore(text(at: place), than: Self.whiteSpace)
    }

    /// Null where the cell is empty.
    private func filled(at place: Int) -> String {
        table.columns[place].column.type.isMeasured
            ? name(at: place) : "CASE WHEN \(isFilled(at: place)) THEN \(text(at: place)) END"
    }

    /// The primary key breaks ties, so that asking again gives the same order.
    private func select(_ list: [String], where conditions: [String], orderedAs query: Query) throws
        -> String
    {
        // In ORDER BY, a name that stands alone would mean a column of the result.
        let names = isShown ? [] : Set(table.columns.indices.map(name))
        var sorted = Set<String>()
        var order: [String] = []
        func add(
            _ expression: String, of id: ColumnID, isDescending: Bool, isNullable: Bool = false
        ) throws {
            guard sorted.insert(expression).inserted else { return }
            // An index that is read backwards gives NULLs first, so it cannot serve NULLS LAST.
            let nulls =
                try table.columns[place(of: id)].isNullable || isNullable ? " NULLS LAST" : ""
            order.append(
                (names.contains(expression) ? table.reference + "." : "") + expression
                    + (isDescending ? " DESC" + nulls : ""))
        }
        if let group = query.group {
            let isPlain = try section(group) == key(group)
            try add(
                section(group), of: group.column, isDescending: query.groupsDescend,
                isNullable: !isPlain)
        }
        for sort in query.sort {
            let column = table.columns[try place(of: sort.column)]
            try add(
                column.isOrdered ? column.collated : column.text, of: sort.column,
                isDescending: sort.isDescending)
        }
        for place in table.key {
            try add(name(at: place), of: ColumnID(place: place), isDescending: false)
        }
        return selecting(list) + "FROM " + table.reference
            + clause("WHERE", conditions, separator: "\n    AND ")
            + clause("ORDER BY", order) + (query.offset > 0 ? "\nOFFSET \(query.offset)" : "")
            + (query.limit.map { "\nLIMIT \($0)" } ?? "")
    }

    private func selecting(_ list: [String]) -> String {
        "SELECT " + list.joined(separator: isShown && list.joined().count >= 80 ? ",\n    " : ", ")
            + "\n"
    }

    private mutating func source(of query: Query, where others: [String] = []) throws -> String {
        let conditions = try conditions(of: query) + others
        guard query.offset > 0 || query.limit != nil else {
            return "FROM " + table.reference + clause("WHERE", conditions, separator: "\n    AND ")
        }
        return "FROM (\(try select(["*"], where: conditions, orderedAs: query))) AS shown"
    }

    private func clause(_ keyword: String, _ items: [String], separator: String = ", ") -> String {
        items.isEmpty ? "" : "\n\(keyword) \(items.joined(separator: separator))"
    }

    /// The blank texts are one section, as they are one row of a pivot.
    private func section(_ group: GroupColumn) throws -> String {
        let place = try place(of: group.column)
        guard table.columns[place].column.type == .text, !isShown else { return try key(group) }
        return "CASE WHEN \(isFilled(at: place)) THEN \(try key(group)) END"
    }

    private func key(_ group: GroupColumn) throws -> String {
        let place = try place(of: group.column)
        let column = table.columns[place].column
        if let width = group.band {
            try requireNumbers(at: place)
            guard width.withBytes(JSONScanner.isNumber) else {
                throw DataError.notInSQL("“\(width.excerpt)”")
            }
            let number = "CAST(\(name(at: place)) AS decimal(36, 12))"
            return "\(number) - mod(mod(\(number), \(width)) + \(width), \(width))"
        }
        guard let period = table.period(of: group) else { return sortable(at: place) }
        guard column.type.isDate || dialect.convertsTexts else {
            throw DataError.refused(
                tr(
                    "The server does not hold %s as dates. Convert it in an SQL tab",
                    column.label(number: place + 1)))
        }
        if isShown, let title = dialect.title(of: period, holding: name(at: place)) { return title }
        // A cast straight to a timestamp may round, and so carry the last instant of a day into the next.
        let day = dialect.day(of: table.columns[place])
        return period == .day
            ? day : "CAST(date_trunc('\(period.rawValue)', CAST(\(day) AS timestamp)) AS date)"
    }

    private func figure(_ function: Total.Function, at place: Int) throws -> String {
        switch function {
        case .min where isShown, .max where isShown:
            return "\(function.rawValue)(\(sortable(at: place)))"
        case .count, .min, .max: return "\(function.rawValue)(\(filled(at: place)))"
        case .distinct: return "count(DISTINCT \(filled(at: place)))"
        case .median:
            guard dialect.hasMedian else { throw DataError.notInSQL(tr("A server's median")) }
            return "median(\(name(at: place)))"
        case .sum, .mean:
            try requireNumbers(at: place)
            return function == .sum
                ? dialect.sum(of: name(at: place), in: table.columns[place])
                : "avg(\(name(at: place)))"
        }
    }

    private func requireNumbers(at place: Int) throws {
        guard case let column = table.columns[place].column, !column.type.isNumber,
            !dialect.convertsTexts
        else { return }
        throw DataError.refused(
            tr(
                "The server does not hold %s as numbers. Convert it in an SQL tab",
                column.label(number: place + 1)))
    }
}
